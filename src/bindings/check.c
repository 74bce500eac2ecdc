#include "bindings/check.h"

#include <string.h>

#include "bindings/args.h"
#include "bindings/values.h"

/* The checks of a value take (function name, argument's number or name, value), and return the value. */
enum { FUNCTION = 1, ARGUMENT, VALUE, DETAIL };

static _Noreturn void refuse(lua_State *L, const char *expected) {
    lua_settop(L, DETAIL);
    const char *function = ty_check_string(L, FUNCTION, NULL), *got = ty_describe(L, VALUE);
    if (lua_isinteger(L, ARGUMENT))
        ty_error(L, "bad argument #%I to '%s' (%s expected, got %s)", lua_tointeger(L, ARGUMENT), function,
                 expected, got);
    ty_error(L, "bad '%s' for '%s' (%s expected, got %s)", ty_check_string(L, ARGUMENT, NULL), function,
             expected, got);
}

static int accept(lua_State *L) { return lua_settop(L, VALUE), 1; }

static int check_refuse(lua_State *L) { refuse(L, ty_check_string(L, DETAIL, NULL)); }

/* The types are written as the error gives them: "vec2 or vec3". */
static int check_type(lua_State *L) {
    const char *types = ty_check_string(L, DETAIL, NULL), *type = ty_type_name(L, VALUE);
    size_t size = strlen(type);
    for (const char *word = types; *word; word += strspn(word, ", ")) {
        size_t length = strcspn(word, ", ");
        if (length == size && memcmp(word, type, size) == 0) return accept(L);
        word += length;
    }
    refuse(L, types);
}

static int check_number(lua_State *L) {
    bool bounded = !lua_isnoneornil(L, DETAIL);
    double least = bounded ? ty_check_number(L, DETAIL) : -INFINITY;
    double x = lua_type(L, VALUE) == LUA_TNUMBER ? lua_tonumber(L, VALUE) : NAN;
    if (isfinite(x) && x >= least) return accept(L);
    if (!bounded) refuse(L, "finite number");
    lua_pushfstring(L, "finite number of %s or more", ty_describe(L, DETAIL));
    lua_replace(L, DETAIL);
    return check_refuse(L);
}

static int check_point(lua_State *L) {
    ty_vec3 point;
    if (!ty_to_point(L, VALUE, &point) || !ty_vec3_is_finite(point)) refuse(L, "finite vec2 or vec3");
    return ty_kind_of(L, VALUE) == TY_VEC3 ? accept(L) : ty_push_vec3(L, point);
}

/* (what, key, table): the table's value for the key. */
static int check_key(lua_State *L) {
    const char *what = ty_check_string(L, 1, NULL);
    ty_check_type(L, 3, LUA_TTABLE);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, 3) == LUA_TNIL) ty_unknown_error(L, what, 2, 3);
    return 1;
}

/* (function name, options or nil, list of keys): the options, or an empty table. */
static int check_options(lua_State *L) {
    enum { MOST_KEYS = 64 };
    const char *function = ty_check_string(L, 1, NULL), *keys[MOST_KEYS + 1] = {0};
    ty_check_type(L, 3, LUA_TTABLE);
    luaL_checkstack(L, MOST_KEYS, NULL);
    if (lua_rawlen(L, 3) > MOST_KEYS) ty_fail(L, "at most %d keys", MOST_KEYS);
    for (int i = 0; i < MOST_KEYS && lua_rawgeti(L, 3, i + 1) != LUA_TNIL; i++)
        keys[i] = ty_check_string(L, -1, NULL);
    if (lua_isnil(L, 2)) return lua_newtable(L), 1;
    if (!lua_istable(L, 2)) ty_error(L, "%s: table of options expected, got %s", function, ty_describe(L, 2));
    ty_check_options(L, 2, function, keys);
    return lua_settop(L, 2), 1;
}

static int check_fail(lua_State *L) { ty_error(L, "%s", ty_check_string(L, 1, NULL)); }

/* (coroutine, error): the error with the coroutine's traceback, if it is a string. */
static int check_traceback(lua_State *L) {
    ty_check_type(L, 1, LUA_TTHREAD);
    lua_settop(L, 2);
    if (lua_type(L, 2) == LUA_TSTRING) luaL_traceback(L, lua_tothread(L, 1), lua_tostring(L, 2), 0);
    return 1;
}

int ty_open_check(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"type", check_type}, {"number", check_number},       {"point", check_point},
        {"key", check_key},   {"options", check_options},     {"refuse", check_refuse},
        {"fail", check_fail}, {"traceback", check_traceback}, {0},
    };
    luaL_newlib(L, functions);
    return 1;
}
