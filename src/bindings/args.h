/* One reader for each type of argument. None converts between strings and numbers. */
#pragma once

#include <math.h>
#include <stdbool.h>

#include "bindings/errors.h"

static inline double ty_check_number(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TNUMBER) ty_arg_error(L, index, "number");
    return lua_tonumber(L, index);
}

static inline double ty_check_finite(lua_State *L, int index) {
    double x = ty_check_number(L, index);
    if (!isfinite(x)) ty_arg_error(L, index, "finite number");
    return x;
}

static inline double ty_opt_finite(lua_State *L, int index, double otherwise) {
    return lua_isnoneornil(L, index) ? otherwise : ty_check_finite(L, index);
}

/* Finite, and above 0. */
double ty_check_positive(lua_State *L, int index);

/* Finite, and 0 or more. */
double ty_check_not_negative(lua_State *L, int index);

/* The ends are included. */
double ty_check_range(lua_State *L, int index, double low, double high);
lua_Integer ty_check_integer(lua_State *L, int index, lua_Integer low, lua_Integer high);

bool ty_check_boolean(lua_State *L, int index);

/* With no `size` to report, a string that holds a zero byte is refused. */
const char *ty_check_string(lua_State *L, int index, size_t *size);

/* What a mod has for another's table is empty. Under this key its metatable has the contents, or a function
 * that fetches them. To read such a table raw, first have it replaced by those, as the readers here do. */
extern const char TY_VIEW_KEY;
void ty_look_through(lua_State *L, int index);

/* For LUA_TTABLE, LUA_TFUNCTION and so on. */
void ty_check_type(lua_State *L, int index, int type);

/* The position of the string in a list that ends with NULL. */
int ty_check_choice(lua_State *L, int index, const char *const choices[]);

/* Options come in one table:
 *
 *     ty_check_options(L, 2, "audio.play", (const char *const[]){"volume", "loop", NULL});
 *     if (ty_option(L, 2, "volume")) options.volume = ty_check_not_negative(L, TY_OPTION);
 */
enum { TY_OPTION = -1 };

/* Raises unless the argument is nil or a table with only these keys. */
void ty_check_options(lua_State *L, int index, const char *function, const char *const keys[]);

/* If the option is set, pushes its name and its value, which may stay on the stack. Make sure with
 * lua_settop that a missing table is nil before pushing anything. */
bool ty_option(lua_State *L, int table, const char *key);

static inline int ty_push_number(lua_State *L, double x) { return lua_pushnumber(L, x), 1; }
static inline int ty_push_integer(lua_State *L, lua_Integer n) { return lua_pushinteger(L, n), 1; }
static inline int ty_push_boolean(lua_State *L, bool b) { return lua_pushboolean(L, b), 1; }
static inline int ty_push_string(lua_State *L, const char *text) { return lua_pushstring(L, text), 1; }

/* Pushes a new table with weak keys ("k") or values ("v"). */
void ty_push_weak_table(lua_State *L, const char *mode);
