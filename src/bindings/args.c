#include "bindings/args.h"

#include <stdio.h>
#include <string.h>

double ty_check_positive(lua_State *L, int index) {
    double x = ty_check_finite(L, index);
    if (x <= 0) ty_arg_error(L, index, "positive number");
    return x;
}

double ty_check_not_negative(lua_State *L, int index) {
    double x = ty_check_finite(L, index);
    if (x < 0) ty_arg_error(L, index, "number of 0 or more");
    return x;
}

double ty_check_range(lua_State *L, int index, double low, double high) {
    double x = ty_check_number(L, index);
    if (x >= low && x <= high) return x;
    char expected[80];
    snprintf(expected, sizeof expected, "number from %.14g to %.14g", low, high);
    ty_arg_error(L, index, expected);
}

lua_Integer ty_check_integer(lua_State *L, int index, lua_Integer low, lua_Integer high) {
    int is_whole = 0;
    lua_Integer n = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &is_whole) : 0;
    if (is_whole && n >= low && n <= high) return n;
    char expected[80] = "whole number";
    if (high < LUA_MAXINTEGER)
        snprintf(expected, sizeof expected, "whole number from %lld to %lld", low, high);
    else if (low > LUA_MININTEGER)
        snprintf(expected, sizeof expected, "whole number of %lld or more", low);
    ty_arg_error(L, index, expected);
}

const char TY_VIEW_KEY;

void ty_look_through(lua_State *L, int index) {
    if (!lua_getmetatable(L, index)) return;
    if (index < 0) index = lua_absindex(L, index - 1);
    if (lua_rawgetp(L, -1, &TY_VIEW_KEY) == LUA_TFUNCTION) lua_pushvalue(L, index), lua_call(L, 1, 1);
    if (lua_istable(L, -1)) lua_copy(L, -1, index);
    lua_pop(L, 2);
}

void ty_check_type(lua_State *L, int index, int type) {
    if (lua_type(L, index) != type) ty_arg_error(L, index, lua_typename(L, type));
    if (type == LUA_TTABLE) ty_look_through(L, index);
}

bool ty_check_boolean(lua_State *L, int index) {
    ty_check_type(L, index, LUA_TBOOLEAN);
    return lua_toboolean(L, index);
}

const char *ty_check_string(lua_State *L, int index, size_t *size) {
    ty_check_type(L, index, LUA_TSTRING);
    const char *text = lua_tolstring(L, index, size);
    if (!size && strlen(text) != lua_rawlen(L, index)) ty_arg_error(L, index, "string without zero bytes");
    return text;
}

/* -1 if the value is not in the list. */
static int find_choice(lua_State *L, int index, const char *const choices[]) {
    if (lua_type(L, index) != LUA_TSTRING) return -1;
    size_t size;
    const char *text = lua_tolstring(L, index, &size);
    for (int i = 0; choices[i]; i++)
        if (choices[i][0] == text[0] && strcmp(choices[i], text) == 0) return strlen(text) == size ? i : -1;
    return -1;
}

int ty_check_choice(lua_State *L, int index, const char *const choices[]) {
    int found = find_choice(L, index, choices);
    if (found >= 0) return found;
    char expected[512] = "";
    for (size_t i = 0, used = 0; choices[i] && used < sizeof expected; i++) {
        const char *joint = i == 0 ? "" : choices[i + 1] ? ", " : " or ";
        used += (size_t)snprintf(expected + used, sizeof expected - used, "%s\"%s\"", joint, choices[i]);
    }
    ty_arg_error(L, index, expected);
}

void ty_check_options(lua_State *L, int index, const char *function, const char *const keys[]) {
    if (lua_isnoneornil(L, index)) return;
    if (!lua_istable(L, index)) ty_arg_error(L, index, "table of options");
    index = lua_absindex(L, index);
    luaL_checkstack(L, 6, NULL);
    ty_look_through(L, index);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (find_choice(L, -2, keys) >= 0) continue;
        lua_newtable(L);
        for (int i = 0; keys[i]; i++) lua_pushboolean(L, true), lua_setfield(L, -2, keys[i]);
        const char *what = lua_pushfstring(L, "%s option", function);
        ty_unknown_error(L, what, -4, -2);
    }
}

bool ty_option(lua_State *L, int table, const char *key) {
    if (!lua_istable(L, table)) return false;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (lua_getfield(L, table, key) == LUA_TNIL) return lua_pop(L, 1), false;
    lua_pushstring(L, key);
    lua_insert(L, -2);
    return true;
}

void ty_push_weak_table(lua_State *L, const char *mode) {
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}
