#include "host/loop.h"

#include <math.h>

#include "bindings/loop.h"
#include "host/clock.h"
#include "host/game.h"
#include "host/interrupt.h"

/* Seconds. After a stall no more than MOST_CATCH_UP is made good, and no frame ticks for longer. */
static const double MOST_CATCH_UP = 0.25;
static const double IDLE_PERIOD = 0.02;

static bool call_predicate(lua_State *L, const char *name) {
    ty_call_loop(L, name, 0, 1);
    return lua_toboolean(L, -1);
}

static int read_wishes(lua_State *L) {
    ty_host *host = ty_host_of(L);
    ty_game_wishes *game = &host->loop.game;
    game->busy = call_predicate(L, "busy");
    game->draws = !host->options->no_draw && call_predicate(L, "draws");
    ty_push_loop_field(L, "time");
    lua_getfield(L, -1, "dt");
    lua_getfield(L, -2, "scale");
    game->dt = lua_tonumber(L, -2);
    game->scale = lua_tonumber(L, -1);
    ty_push_loop_field(L, "quit_status");
    if (!lua_isnil(L, -1)) ty_host_quit(host, (int)lua_tointeger(L, -1));
    return 0;
}

static int step(lua_State *L) {
    ty_sound_system_join(ty_host_of(L)->sound, L);
    ty_call_loop(L, "step", 0, 0);
    return read_wishes(L);
}

static void check_frames(ty_host *host) {
    ty_number_option frames = host->options->frames;
    if (frames.given && host->loop.ticks >= frames.value && !host->error) ty_host_quit(host, TY_EXIT_OK);
}

static void tick(ty_host *host) {
    host->loop.ticks++;
    ty_game_call(host, step);
    host->view.collection_seconds += ty_collector_pace(&host->collector, host->L);
    if (!ty_display_is_open(host->display) && host->input.keys[TY_KEY_F3].pressed) /* from a replay */
        ty_view_toggle_overlay(&host->view);
    check_frames(host);
}

static bool is_running(const ty_host *host) {
    const ty_loop *loop = &host->loop;
    return !host->done && !host->error && (!loop->paused || loop->line_waits) && loop->game.busy;
}

static bool has_key_press(const ty_input *input) {
    for (size_t i = 0; i < input->queue.count; i++)
        if (input->queue.items[i].kind == TY_INPUT_DOWN) return true;
    return false;
}

static void run_due_ticks(ty_host *host, double now) {
    ty_loop *loop = &host->loop;
    loop->owed += fmin(now - loop->last_frame, MOST_CATCH_UP) * loop->game.scale / loop->game.dt;
    /* A game that has stopped time must still hear the key that starts it again. */
    if (loop->game.scale == 0 && has_key_press(&host->input)) loop->owed++;
    for (double scale = loop->game.scale; loop->owed >= 1 && is_running(host);) {
        loop->owed--;
        tick(host);
        if (ty_clock_now() > now + MOST_CATCH_UP || loop->game.scale < scale || ty_interrupt_pending()) break;
    }
    loop->owed = isfinite(loop->owed) ? fmod(loop->owed, 1) : 0;
}

static double frame_period(const ty_host *host) {
    const ty_loop *loop = &host->loop;
    bool is_drawn = loop->game.draws && !host->error;
    if (host->options->headless) return is_running(host) ? 0 : IDLE_PERIOD;
    if (!is_running(host) && !is_drawn) return IDLE_PERIOD;
    if (!is_drawn || host->view.has_no_screen)
        return ty_clamp(loop->game.dt / loop->game.scale, 0.004, IDLE_PERIOD);
    /* A little fast, so that where vertical sync works it is that which sets the pace. */
    return host->view.vsync ? 1.0 / (ty_display_refresh_rate(host->display) + 1) : 0;
}

static void run_ticks(ty_host *host, double now) {
    ty_loop *loop = &host->loop;
    if (!loop->started) loop->owed = 1, loop->last_frame = now;
    loop->started = true;
    if (host->options->headless && is_running(host))
        tick(host);
    else if (is_running(host))
        run_due_ticks(host, now);
    loop->last_frame = now;
}

void ty_loop_frame(ty_host *host) {
    ty_loop *loop = &host->loop;
    ty_reload_poll(host);
    if (!host->L) return;
    ty_mods_poll(host);
    if (!loop->started || !is_running(host) || host->has_prompt) ty_game_try(host, read_wishes, NULL);
    check_frames(host);
    ty_view_poll(host);

    double now = ty_clock_now();
    run_ticks(host, now);
    ty_sound_system_poll(host->sound);
    ty_view_show(host);
    if (loop->game.draws && !host->error) ty_game_try(host, read_wishes, NULL);
    loop->next_frame = fmax(loop->next_frame + frame_period(host), now);
}

void ty_loop_after_line(ty_host *host) {
    host->view.was_closed = false;
    ty_game_try(host, read_wishes, NULL);
    if (host->reload.restart_wanted) ty_reload_poll(host);
}

/* Once edits have restarted a game, one that leaves it nothing to do is taken for work in progress. */
static bool is_finished(const ty_host *host) {
    bool is_being_edited = host->reload.has_restarted && ty_display_is_open(host->display);
    return !host->loop.game.busy && !host->error && !is_being_edited;
}

void ty_loop_run(ty_host *host) {
    while (!host->done) {
        ty_loop_frame(host);
        if (is_finished(host)) ty_host_quit(host, TY_EXIT_OK);
        if (!host->done && !ty_interrupt_pending()) ty_clock_wait(host->loop.next_frame, -1);
        int number = ty_interrupt_take();
        if (number) ty_host_quit(host, TY_EXIT_SIGNAL + number);
    }
}
