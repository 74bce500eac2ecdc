#include "bindings/audio/listener.h"

#include "bindings/audio/audio.h"
#include "bindings/values.h"

ty_falloff ty_check_falloff(lua_State *L, int options) {
    ty_falloff falloff = ty_falloff_defaults();
    if (ty_option(L, options, "min_distance")) falloff.min_distance = ty_check_positive(L, TY_OPTION);
    if (ty_option(L, options, "rolloff")) falloff.rolloff = ty_check_not_negative(L, TY_OPTION);
    if (ty_option(L, options, "max_distance")) {
        falloff.max_distance = ty_check_number(L, TY_OPTION);
        if (!(falloff.max_distance > 0)) ty_arg_error(L, TY_OPTION, "positive number");
    }
    return falloff;
}

static void set_number(lua_State *L, const char *key, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

static int listener_hear(lua_State *L) {
    lua_settop(L, 5);
    ty_vec3 position = ty_check_point(L, 1);
    double yaw = ty_check_finite(L, 2), pitch = ty_opt_finite(L, 3, 0);
    ty_vec3 source = ty_check_point(L, 4);
    ty_check_options(L, 5, "listener.hear", (const char *const[]){TY_FALLOFF_KEYS, NULL});
    ty_falloff falloff = ty_check_falloff(L, 5);

    ty_listener listener = ty_listener_at(position, yaw, pitch);
    ty_hearing heard = ty_hear(&listener, source, &falloff);
    lua_createtable(L, 0, 4);
    set_number(L, "left", heard.left);
    set_number(L, "right", heard.right);
    set_number(L, "gain", heard.gain);
    set_number(L, "cutoff", ty_dullness_cutoff(heard.dullness));
    return 1;
}

int ty_open_listener(lua_State *L) {
    static const luaL_Reg functions[] = {{"hear", listener_hear}, {0}};
    luaL_newlib(L, functions);
    return 1;
}
