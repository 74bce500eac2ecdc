#include "host/prompt/prompt.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "host/game.h"
#include "host/interrupt.h"
#include "host/prompt/editor.h"
#include "host/prompt/history.h"
#include "host/prompt/terminal.h"
#include "host/report.h"

typedef struct {
    ty_host *host;
    ty_reader reader;
    ty_editor editor; /* only with a terminal */
    ty_line line;
    ty_line entry; /* the lines of one chunk, for the history */
    bool wants_more;
} prompt;

static int feed_line(lua_State *L) {
    prompt *p = lua_touserdata(L, 1);
    p->wants_more = false;
    lua_pushlstring(L, p->line.count ? p->line.items : "", p->line.count);
    ty_call_script(L, "prompt", "feed", 1, 1);
    p->wants_more = lua_toboolean(L, -1);
    return 0;
}

static int check_waiting(lua_State *L) {
    ty_call_script(L, "prompt", "is_waiting", 0, 1);
    ty_host_of(L)->loop.line_waits = lua_toboolean(L, -1);
    return 0;
}

static int cancel_line(lua_State *L) { return ty_call_script(L, "prompt", "cancel", 0, 0), 0; }
static int finish_input(lua_State *L) { return ty_call_script(L, "prompt", "finish", 0, 0), 0; }

static bool line_waits(ty_host *host) {
    host->loop.line_waits = false;
    if (!host->done) ty_game_try(host, check_waiting, NULL);
    return host->loop.line_waits;
}

/* Ticks run for a line that waits, even in a game that is paused or has stopped on an error. */
static void wait_for_line(ty_host *host) {
    if (!line_waits(host)) return;
    host->loop.paused |= host->error != NULL;
    ty_game_clear_error(host);
    while (line_waits(host)) {
        int outcome = ty_reader_idle(host);
        if (outcome == TY_READ_CANCEL) ty_report("interrupted");
        if (!host->done && (outcome == TY_READ_CANCEL || host->error)) ty_game_try(host, cancel_line, NULL);
    }
}

static void remember(prompt *p) {
    if (!ty_terminal_is_open() || p->line.count == 0) return;
    if (p->entry.count > 0) ty_line_append(&p->entry, "\n", 1);
    ty_line_append(&p->entry, p->line.items, p->line.count);
}

static void end_entry(prompt *p) {
    if (p->entry.count > 0) ty_history_add(p->editor.history, p->entry.items);
    p->entry.count = 0;
}

static void run_line(prompt *p) {
    ty_host *host = p->host;
    remember(p);
    /* With no game to hold still, each line is a fresh try. */
    if (!host->options->game) ty_game_clear_error(host);
    ty_game_try(host, feed_line, p);
    if (ty_interrupt_take() == SIGTERM) ty_host_quit(host, TY_EXIT_SIGNAL + SIGTERM);
    if (!p->wants_more) end_entry(p);
    ty_loop_after_line(host);
    wait_for_line(host);
}

static int read_line(prompt *p) {
    p->line.count = 0;
    if (!ty_terminal_is_open()) return ty_reader_line(&p->reader, &p->line);
    return ty_editor_line(&p->editor, p->wants_more ? ">> " : "> ", &p->line);
}

static void read_lines(prompt *p) {
    for (int outcome = 0; !p->host->done && (outcome = read_line(p)) != TY_READ_END;) {
        if (outcome == 0) {
            run_line(p);
            continue;
        }
        p->wants_more = false;
        end_entry(p);
        ty_game_try(p->host, cancel_line, NULL);
    }
}

static void greet(const ty_host *host) {
    puts("Tycho " TYCHO_VERSION ". help() lists what there is; Ctrl-D leaves.");
    if (host->options->game) puts("The game runs on while you type: pause, step, resume, restart.");
}

/* Piped lines may set a run up that --frames then ends. Otherwise one last frame, for a screenshot. */
static void finish(ty_host *host) {
    if (host->done) return;
    ty_game_try(host, finish_input, NULL);
    host->has_prompt = host->loop.paused = false;
    if (host->options->frames.given && !ty_terminal_is_open()) ty_loop_run(host);
    if (host->done) return;
    ty_host_quit(host, TY_EXIT_OK);
    if (host->options->screenshot) ty_loop_frame(host);
}

void ty_prompt_run(ty_host *host) {
    prompt p = {.host = host, .reader = {.host = host}};
    if (ty_terminal_is_open()) greet(host);
    if (ty_terminal_is_open() && !ty_editor_open(&p.editor, &p.reader)) {
        ty_report("there is not enough memory");
        ty_host_quit(host, TY_EXIT_ERROR);
    }
    read_lines(&p);
    ty_editor_close(&p.editor);
    free(p.line.items);
    free(p.entry.items);
    finish(host);
}
