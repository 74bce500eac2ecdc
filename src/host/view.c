#include "host/view.h"

#include <stdarg.h>
#include <stdio.h>

#include "bindings/loop.h"
#include "bindings/modules.h"
#include "host/clock.h"
#include "host/game.h"
#include "host/interrupt.h"
#include "host/repeatable.h"
#include "host/report.h"

static const double STILL_PERIOD = 0.1, NOTICE_SECONDS = 2.5;

static bool setting_is_true(lua_State *L, int settings, const char *name) {
    lua_getfield(L, settings, name);
    return lua_toboolean(L, -1);
}

void ty_view_configure(lua_State *L) {
    static const char *const SCALINGS[] = {
        [TY_SCALING_RESIZE] = "resize", [TY_SCALING_FIT] = "fit", [TY_SCALING_PIXEL] = "pixel", NULL};
    ty_host *host = ty_host_of(L);
    ty_push_loop_field(L, "settings");
    int settings = lua_gettop(L);
    lua_getfield(L, settings, "title");
    lua_getfield(L, settings, "width");
    lua_getfield(L, settings, "height");
    lua_getfield(L, settings, "scaling");
    ty_display_options options = {
        .title = lua_tostring(L, settings + 1),
        .width = (int)lua_tointeger(L, settings + 2),
        .height = (int)lua_tointeger(L, settings + 3),
        .scaling = (ty_scaling)luaL_checkoption(L, settings + 4, NULL, SCALINGS),
        .resizable = setting_is_true(L, settings, "resizable"),
        .fullscreen = setting_is_true(L, settings, "fullscreen"),
        .vsync = setting_is_true(L, settings, "vsync"),
    };
    host->view.vsync = options.vsync;
    ty_display_configure(host->display, &options);
    lua_settop(L, settings - 1);
}

/* Upvalue: the loop's own config. The screen follows at once, so that gfx.size is right on the next line. */
static int config_and_apply(lua_State *L) {
    lua_settop(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, 1, 1);
    ty_view_configure(L);
    ty_mods_read(L);
    return 1;
}

void ty_view_open(lua_State *L) {
    ty_push_tycho(L);
    lua_getfield(L, -1, "config");
    lua_pushcclosure(L, config_and_apply, 1);
    lua_setfield(L, -2, "config");
    lua_pop(L, 1);
}

void ty_view_notice(ty_host *host, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(host->view.notice, sizeof host->view.notice, format, arguments);
    va_end(arguments);
    host->view.notice_until = ty_clock_now() + NOTICE_SECONDS;
    ty_report("%s", host->view.notice);
}

void ty_view_toggle_overlay(ty_view *view) {
    view->has_overlay = view->overlay_is_fresh = !view->has_overlay;
}

static void check_display(ty_host *host, bool ok) {
    if (ok) return;
    ty_report("%s", ty_display_error(host->display));
    host->done = true;
    host->status = TY_EXIT_ERROR;
}

static bool has_screen(const ty_host *host) {
    if (host->options->headless || host->view.has_no_screen) return false;
    return ty_display_is_open(host->display) || ty_display_has_screen();
}

static int check_input_is_used(lua_State *L) {
    bool *used = lua_touserdata(L, 1);
    *used = ty_push_if_loaded(L, "tycho.input") || ty_has_handlers(L, "key") || ty_has_handlers(L, "text");
    return 0;
}

/* A game needs one for its keys, at least. A line of code gets one only if it draws or listens. */
static bool wants_window(ty_host *host) {
    bool listens = false;
    if (!host->loop.game.busy || host->view.was_closed) return false;
    if (host->options->game || host->loop.game.draws) return true;
    return ty_game_try(host, check_input_is_used, &listens) && listens;
}

static void open_window(ty_host *host) {
    if (has_screen(host)) {
        check_display(host, ty_display_open(host->display));
        return;
    }
    ty_report("there is no display, so the game runs without a window");
    ty_display_make_headless(host->display);
    host->view.has_no_screen = true;
}

static bool is_bare_prompt(const ty_host *host) { return host->has_prompt && !host->options->game; }

static void update_window(ty_host *host) {
    ty_view *view = &host->view;
    if (host->options->headless || view->has_no_screen || host->done) return;
    if (!ty_display_is_open(host->display)) {
        if (!host->error && wants_window(host)) open_window(host);
    } else if (is_bare_prompt(host) && view->is_hidden == wants_window(host)) {
        view->is_hidden = !view->is_hidden;
        ty_display_hide(host->display, view->is_hidden);
    }
}

static int emit_close(lua_State *L) { return ty_emit(L, "close", 0), 0; }

static void close_window(ty_host *host) {
    host->view.was_closed = is_bare_prompt(host);
    if (host->view.was_closed)
        ty_game_try(host, emit_close, NULL);
    else
        ty_host_quit(host, host->error ? TY_EXIT_ERROR : TY_EXIT_OK);
}

/* While a replay has events left, the player's own count for nothing. */
void ty_view_poll(ty_host *host) {
    update_window(host);
    if (!ty_display_is_open(host->display)) return;
    size_t queued = host->input.queue.count;
    ty_requests requests = ty_devices_poll(&host->devices, &host->input);
    if (ty_replays_is_playing(&host->replays)) host->input.queue.count = queued;
    if (requests.overlay) ty_view_toggle_overlay(&host->view);
    if (requests.close || (requests.escape && host->error && !host->has_prompt)) close_window(host);
}

static int draw_game(lua_State *L) {
    ty_host *host = ty_host_of(L);
    lua_pushnumber(L, host->options->headless || host->done || host->loop.paused ? 1 : host->loop.owed);
    ty_call_loop(L, "draw", 1, 0);
    return 0;
}

static bool shows_caption(const ty_host *host) {
    bool is_seen =
        ty_display_is_open(host->display) || (host->options->headless && host->options->screenshot);
    return is_seen && !host->options->no_draw && ty_sound_system_has_caption(host->sound);
}

static int draw_caption(lua_State *L) { return ty_sound_system_draw_caption(ty_host_of(L)->sound, L), 0; }

static int reset_overlay(lua_State *L) { return ty_call_script(L, "overlay", "reset", 0, 0), 0; }

static int draw_overlay(lua_State *L) {
    ty_host *host = ty_host_of(L);
    lua_pushnumber(L, ty_clock_now() - *(double *)lua_touserdata(L, 1));
    lua_pushnumber(L, host->view.collection_seconds);
    lua_pushnumber(L, (lua_gc(L, LUA_GCCOUNT) * 1024.0 + (double)ty_context_of(L)->held) / 1e6);
    ty_call_script(L, "overlay", "frame", 3, 1);
    ty_display_overlay(host->display, lua_tostring(L, -1));
    return 0;
}

static void draw_banner(ty_host *host, double start) {
    ty_view *view = &host->view;
    if (view->notice[0] && start < view->notice_until && !host->done)
        ty_display_overlay(host->display, view->notice);
    else if (view->has_overlay)
        view->has_overlay = ty_game_try(host, draw_overlay, &start);
    else if (host->loop.paused && !host->done)
        ty_display_overlay(host->display, "paused");
    view->collection_seconds = 0;
}

static void draw(ty_host *host) {
    if (host->view.overlay_is_fresh) ty_game_try(host, reset_overlay, NULL);
    host->view.overlay_is_fresh = false;
    double start = ty_clock_now();
    ty_display_begin(host->display);
    if (host->loop.game.draws) {
        ty_swap_random_stream(host->L);
        ty_mods_set_drawing(&host->mods, true);
        ty_game_call(host, draw_game);
        ty_mods_set_drawing(&host->mods, false);
        ty_swap_random_stream(host->L);
    }
    if (!host->error && !ty_display_end(host->display)) ty_game_fail(host, ty_display_error(host->display));
    if (host->error) return;
    if (shows_caption(host)) ty_game_call(host, draw_caption);
    draw_banner(host, start);
    check_display(host, ty_display_present(host->display));
}

static bool is_still_due(ty_view *view) {
    double now = ty_clock_now();
    if (now < view->next_still) return false;
    view->next_still = now + STILL_PERIOD;
    return true;
}

/* An error stays in the window for someone to read, unless this is a plain script or an unattended run. */
static bool error_stays(const ty_host *host) {
    if (host->has_prompt) return true;
    bool is_game = host->options->game && (!host->files.script || host->loop.game.draws);
    if (host->options->frames.given || host->done || ty_interrupt_pending()) return false;
    return ty_display_is_open(host->display) || (is_game && has_screen(host));
}

static void show_error(ty_host *host) {
    bool stays = error_stays(host), is_open = ty_display_is_open(host->display);
    bool is_seen = is_open || (stays && !host->has_prompt);
    host->input.mouse_captured = false;
    if (!stays && !is_open) ty_display_make_headless(host->display);
    if (stays ? is_seen && is_still_due(&host->view) : host->options->screenshot != NULL)
        check_display(host, ty_display_show_error(host->display, host->error));
    if (stays || ty_interrupt_pending()) return;
    host->done = true;
    host->status = TY_EXIT_ERROR;
}

void ty_view_show(ty_host *host) {
    bool is_open = ty_display_is_open(host->display);
    bool is_unseen =
        host->view.is_hidden || (!is_open && !host->options->headless && !host->view.has_no_screen);
    if (is_unseen && host->done && !is_open) ty_display_make_headless(host->display);
    bool has_picture = host->loop.game.draws || host->view.has_overlay || shows_caption(host);
    if (!host->error && (!is_unseen || host->done) && (has_picture || (is_open && is_still_due(&host->view))))
        draw(host);
    if (host->error) show_error(host);
}
