#include "host/loop.h"

#include <math.h>

#include "bindings/errors.h"
#include "bindings/loop.h"
#include "bindings/modules.h"
#include "host/clock.h"
#include "host/game.h"
#include "host/interrupt.h"
#include "host/repeatable.h"
#include "host/report.h"

/* Seconds. After a stall no more than MOST_CATCH_UP is made good, and no frame ticks for longer. */
static const double MOST_CATCH_UP = 0.25;
static const double STILL_PERIOD = 0.25, IDLE_PERIOD = 0.025;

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

static bool setting_is_true(lua_State *L, const char *name) {
    lua_getfield(L, 1, name);
    return lua_toboolean(L, -1);
}

static int configure_display(lua_State *L) {
    static const char *const SCALINGS[] = {
        [TY_SCALING_RESIZE] = "resize", [TY_SCALING_FIT] = "fit", [TY_SCALING_PIXEL] = "pixel", NULL};
    ty_host *host = ty_host_of(L);
    ty_push_loop_field(L, "settings");
    lua_getfield(L, 1, "title");
    lua_getfield(L, 1, "width");
    lua_getfield(L, 1, "height");
    lua_getfield(L, 1, "scaling");
    ty_display_options options = {
        .title = lua_tostring(L, 2),
        .width = (int)lua_tointeger(L, 3),
        .height = (int)lua_tointeger(L, 4),
        .scaling = (ty_scaling)luaL_checkoption(L, 5, NULL, SCALINGS),
        .resizable = setting_is_true(L, "resizable"),
        .fullscreen = setting_is_true(L, "fullscreen"),
        .vsync = setting_is_true(L, "vsync"),
    };
    host->loop.vsync = options.vsync;
    ty_display_configure(host->display, &options);
    return 0;
}

/* Upvalue: the loop's own config. The screen follows at once, so that gfx.size is right on the next line. */
static int config_and_apply(lua_State *L) {
    lua_settop(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, 1, 1);
    lua_pushcfunction(L, configure_display);
    lua_call(L, 0, 0);
    return 1;
}

void ty_loop_open(lua_State *L) {
    ty_push_tycho(L);
    lua_getfield(L, -1, "config");
    lua_pushcclosure(L, config_and_apply, 1);
    lua_setfield(L, -2, "config");
    lua_pop(L, 1);
    lua_pushcfunction(L, configure_display);
    lua_call(L, 0, 0);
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
    ty_collector_pace(&host->collector, host->L);
    check_frames(host);
}

static bool is_running(const ty_host *host) {
    return !host->done && !host->error && !host->loop.paused && host->loop.game.busy;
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

static int draw_game(lua_State *L) {
    ty_host *host = ty_host_of(L);
    lua_pushnumber(L, host->options->headless || host->done || host->loop.paused ? 1 : host->loop.owed);
    ty_call_loop(L, "draw", 1, 0);
    return read_wishes(L);
}

static void check_display(ty_host *host, bool ok) {
    if (ok) return;
    ty_report("%s", ty_display_error(host->display));
    host->done = true;
    host->status = TY_EXIT_ERROR;
}

static bool shows_caption(const ty_host *host) {
    bool is_seen =
        ty_display_is_open(host->display) || (host->options->headless && host->options->screenshot);
    return is_seen && !host->options->no_draw && ty_sound_system_has_caption(host->sound);
}

static int draw_caption(lua_State *L) {
    ty_sound_system_draw_caption(ty_host_of(L)->sound, L);
    return 0;
}

static void draw(ty_host *host) {
    ty_display_begin(host->display);
    if (host->loop.game.draws) {
        ty_swap_random_stream(host->L);
        ty_game_call(host, draw_game);
        ty_swap_random_stream(host->L);
    }
    if (host->error) return;
    if (!ty_display_end(host->display)) {
        ty_game_fail(host, ty_display_error(host->display));
        return;
    }
    if (shows_caption(host)) ty_game_call(host, draw_caption);
    check_display(host, ty_display_present(host->display));
}

static bool is_still_due(ty_loop *loop, double now) {
    if (now < loop->next_still) return false;
    loop->next_still = now + STILL_PERIOD;
    return true;
}

static bool has_screen(ty_host *host) {
    if (host->options->headless || host->loop.has_no_screen) return false;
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
    if (!host->loop.game.busy || host->error) return false;
    if (host->options->game || host->loop.game.draws) return true;
    return ty_game_try(host, check_input_is_used, &listens) && listens;
}

static void open_window_if_wanted(ty_host *host) {
    if (host->options->headless || host->loop.has_no_screen || ty_display_is_open(host->display)) return;
    if (host->done || !wants_window(host)) return;
    if (has_screen(host)) {
        check_display(host, ty_display_open(host->display));
        return;
    }
    ty_report("there is no display, so the game runs without a window");
    ty_display_make_headless(host->display);
    host->loop.has_no_screen = true;
}

/* While a replay has events left, the player's own count for nothing. */
static void poll_devices(ty_host *host) {
    if (!ty_display_is_open(host->display)) return;
    size_t queued = host->input.queue.count;
    ty_requests requests = ty_devices_poll(&host->devices, &host->input);
    if (host->replay.next < host->replay.count) host->input.queue.count = queued;
    if (requests.close || (requests.escape && host->error && !host->has_prompt))
        ty_host_quit(host, host->error ? TY_EXIT_ERROR : TY_EXIT_OK);
}

/* An error stays in the window for someone to read, unless this is a plain script or an unattended run. */
static bool error_stays(ty_host *host) {
    if (host->has_prompt) return true;
    bool is_game = host->options->game && (!host->files.script || host->loop.game.draws);
    if (host->options->frames.given || host->done || ty_interrupt_pending()) return false;
    return ty_display_is_open(host->display) || (is_game && has_screen(host));
}

static void show_error(ty_host *host, double now) {
    bool stays = error_stays(host);
    bool is_seen = ty_display_is_open(host->display) || (stays && !host->has_prompt);
    host->input.mouse_captured = false;
    if (!stays && !is_seen) ty_display_make_headless(host->display);
    if ((is_seen || host->options->screenshot) && is_still_due(&host->loop, now))
        check_display(host, ty_display_show_error(host->display, host->error));
    if (stays || ty_interrupt_pending()) return;
    host->done = true;
    host->status = TY_EXIT_ERROR;
}

static double frame_period(const ty_host *host) {
    const ty_loop *loop = &host->loop;
    bool is_drawn = loop->game.draws && !host->error;
    if (host->options->headless) return is_running(host) ? 0 : IDLE_PERIOD;
    if (!is_running(host) && !is_drawn) return IDLE_PERIOD;
    if (!is_drawn || loop->has_no_screen)
        return ty_clamp(loop->game.dt / loop->game.scale, 0.004, IDLE_PERIOD);
    /* A little fast, so that where vertical sync works it is that which sets the pace. */
    return loop->vsync ? 1.0 / (ty_display_refresh_rate(host->display) + 1) : 0;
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
    if (!loop->started || !is_running(host) || host->has_prompt) ty_game_try(host, read_wishes, NULL);
    check_frames(host);
    open_window_if_wanted(host);
    poll_devices(host);

    double now = ty_clock_now();
    run_ticks(host, now);
    ty_sound_system_poll(host->sound);
    bool is_blank = !loop->game.draws && ty_display_is_open(host->display);
    if (!host->error && (loop->game.draws || shows_caption(host) || (is_blank && is_still_due(loop, now))))
        draw(host);
    if (host->error) show_error(host, now);
    loop->next_frame = fmax(loop->next_frame + frame_period(host), now);
}

void ty_loop_run(ty_host *host) {
    while (!host->done) {
        ty_loop_frame(host);
        if (!host->loop.game.busy && !host->error) ty_host_quit(host, TY_EXIT_OK);
        if (!host->done && !ty_interrupt_pending()) ty_clock_wait(host->loop.next_frame, -1);
        int number = ty_interrupt_take();
        if (number) ty_host_quit(host, TY_EXIT_SIGNAL + number);
    }
}
