#include "host/native.h"

#include "bindings/args.h"
#include "host/clock.h"
#include "host/game.h"
#include "host/prompt/terminal.h"
#include "host/reload/replace.h"
#include "host/traceback.h"

static int now(lua_State *L) { return ty_push_number(L, ty_clock_now()); }
static int has_color(lua_State *L) { return ty_push_boolean(L, ty_terminal_has_color()); }
static int has_overlay(lua_State *L) { return ty_push_boolean(L, ty_host_of(L)->view.has_overlay); }

static int notice(lua_State *L) {
    ty_view_notice(ty_host_of(L), "%s", ty_check_string(L, 1, NULL));
    return 0;
}

static int set_paused(lua_State *L) {
    ty_host *host = ty_host_of(L);
    host->loop.paused = ty_check_boolean(L, 1);
    ty_game_clear_error(host);
    return 0;
}

static int restart(lua_State *L) {
    ty_host_of(L)->reload.restart_wanted = true;
    return 0;
}

static int toggle_overlay(lua_State *L) {
    ty_view_toggle_overlay(&ty_host_of(L)->view);
    return 0;
}

int ty_open_native(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"now", now},
        {"notice", notice},
        {"traceback", ty_traceback},
        {"has_color", has_color},
        {"has_overlay", has_overlay},
        {"toggle_overlay", toggle_overlay},
        {"set_paused", set_paused},
        {"restart", restart},
        {"replace_functions", ty_replace_functions},
        {0},
    };
    luaL_newlib(L, FUNCTIONS);
    return 1;
}
