#include "bindings/errors.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "bindings/math/math.h"
#include "bindings/modules.h"
#include "core/utf8.h"

enum { ROOM = 12, LONGEST_QUOTE = 40, LONGEST_NAME = 40 };

/* Pushes "file:line: " of the nearest caller that is not part of Tycho. */
static void push_position(lua_State *L) {
    lua_Debug frame;
    for (int level = 1; level < 100 && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline > 0 && strncmp(frame.source, TY_SCRIPT_PREFIX, strlen(TY_SCRIPT_PREFIX)) != 0) {
            lua_pushfstring(L, "%s:%d: ", frame.short_src, frame.currentline);
            return;
        }
    }
    lua_pushliteral(L, "");
}

void ty_error(lua_State *L, const char *format, ...) {
    luaL_checkstack(L, ROOM, NULL);
    push_position(L);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_concat(L, 2);
    lua_error(L);
    abort(); /* not reached */
}

/* Pushes the dotted name under which the table on top holds the function, or pushes nothing. */
static bool find_name(lua_State *L, int function, int depth) {
    if (depth == 0 || !lua_istable(L, -1)) return false;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) continue;
        if (lua_rawequal(L, -1, function)) {
            lua_pop(L, 1);
            return true;
        }
        if (find_name(L, function, depth - 1)) {
            lua_pushfstring(L, "%s.%s", lua_tostring(L, -3), lua_tostring(L, -1));
            lua_replace(L, -4);
            lua_pop(L, 2);
            return true;
        }
    }
    return false;
}

/* The running C function, and how it was called. */
typedef struct {
    const char *name;
    bool is_method, is_field;
} call;

/* Whether the function at `function` is how fields of the first argument are read or written. */
static bool is_field_access(lua_State *L, int function) {
    int top = lua_gettop(L);
    bool found = lua_type(L, 1) == LUA_TUSERDATA && lua_type(L, 2) == LUA_TSTRING &&
                 ((luaL_getmetafield(L, 1, "__index") && lua_rawequal(L, -1, function)) ||
                  (luaL_getmetafield(L, 1, "__newindex") && lua_rawequal(L, -1, function)));
    lua_settop(L, top);
    return found;
}

/* Lua knows no name for a function that was called from C, as those that a mod calls in the game are. */
static call running_call(lua_State *L) {
    lua_Debug frame;
    luaL_checkstack(L, ROOM, NULL);
    if (!lua_getstack(L, 0, &frame)) return (call){"tycho", false, false};
    lua_getinfo(L, "nf", &frame);
    const char *name = frame.name ? frame.name : "?";
    bool is_method = strcmp(frame.namewhat, "method") == 0;
    int function = lua_gettop(L);
    if (is_field_access(L, function))
        return (call){lua_pushfstring(L, "%s.%s", ty_type_name(L, 1), lua_tostring(L, 2)), false, true};
    if (!frame.name && luaL_getmetafield(L, 1, "__members") && find_name(L, function, 1))
        name = lua_tostring(L, -1), is_method = true;
    ty_push_tycho(L);
    if (find_name(L, function, 2))
        name = lua_tostring(L, -1);
    else if (is_method)
        name = lua_pushfstring(L, "%s:%s", ty_type_name(L, 1), name);
    return (call){name, is_method, false};
}

void ty_fail(lua_State *L, const char *format, ...) {
    const char *name = running_call(L).name;
    va_list arguments;
    va_start(arguments, format);
    const char *message = lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    ty_error(L, "%s: %s", name, message);
}

void ty_arg_error(lua_State *L, int index, const char *expected) {
    bool is_option = index < 0;
    index = lua_absindex(L, index);
    const char *got = ty_describe(L, index);
    const char *detail = lua_pushfstring(L, "%s expected, got %s", expected, got);
    call running = running_call(L);
    if (running.is_field) ty_error(L, "bad value for %s (%s)", running.name, detail);
    if (is_option && index > 1 && lua_type(L, index - 1) == LUA_TSTRING)
        ty_error(L, "bad option '%s' to '%s' (%s)", lua_tostring(L, index - 1), running.name, detail);
    if (is_option || (running.is_method && index == 1)) ty_error(L, "%s: %s", running.name, detail);
    ty_error(L, "bad argument #%d to '%s' (%s)", index - running.is_method, running.name, detail);
}

/* Edits from one name to the other, ignoring case, with a swap of neighbours as one. */
static int edit_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, LONGEST_NAME), columns = (int)strnlen(b, LONGEST_NAME);
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i && j) {
                best = cost[i - 1][j - 1] +
                       (tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]));
                if (cost[i - 1][j] < best) best = cost[i - 1][j] + 1;
                if (cost[i][j - 1] < best) best = cost[i][j - 1] + 1;
                bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
                if (swapped && cost[i - 2][j - 2] < best) best = cost[i - 2][j - 2] + 1;
            }
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

/* Ties go by the alphabet, as the order of a table's keys can differ between runs. */
static const char *nearest_key(lua_State *L, const char *name, int known) {
    const char *nearest = NULL;
    int least = 0;
    for (lua_pushnil(L); lua_next(L, known); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) continue;
        const char *key = lua_tostring(L, -2);
        int distance = edit_distance(name, key);
        if (!nearest || distance < least || (distance == least && strcmp(key, nearest) < 0))
            nearest = key, least = distance;
    }
    return nearest;
}

void ty_unknown_error(lua_State *L, const char *what, int index, int known) {
    index = lua_absindex(L, index), known = lua_absindex(L, known);
    luaL_checkstack(L, ROOM, NULL);
    if (lua_type(L, index) != LUA_TSTRING) ty_error(L, "unknown %s: %s", what, ty_describe(L, index));
    const char *name = lua_tostring(L, index), *nearest = nearest_key(L, name, known);
    if (!nearest) ty_error(L, "unknown %s '%s'", what, name);
    ty_error(L, "unknown %s '%s'; did you mean '%s'?", what, name, nearest);
}

int ty_check_status(lua_State *L, ty_status status) {
    static const char *const causes[] = {
        [TY_NO_MEMORY] = "not enough memory",
        [TY_INVALID] = "an argument is not valid",
        [TY_STALE] = "the object is gone",
        [TY_LIMIT] = "past a limit",
    };
    if (status != TY_OK) ty_fail(L, "%s", causes[status]);
    return 0;
}

const char *ty_type_name(lua_State *L, int index) {
    const char *name = luaL_typename(L, index);
    int found = lua_type(L, index) == LUA_TUSERDATA ? luaL_getmetafield(L, index, "__name") : LUA_TNIL;
    if (found == LUA_TSTRING) name = lua_tostring(L, -1);
    if (found != LUA_TNIL) lua_pop(L, 1);
    return name;
}

static const char *quote(lua_State *L, int index) {
    size_t size;
    const char *text = lua_tolstring(L, index, &size);
    char shown[LONGEST_QUOTE + 1] = "";
    size_t kept = ty_utf8_prefix(text, size, LONGEST_QUOTE);
    for (size_t i = 0; i < kept; i++) shown[i] = iscntrl((unsigned char)text[i]) ? '?' : text[i];
    return lua_pushfstring(L, "\"%s%s\"", shown, kept < size ? "..." : "");
}

const char *ty_describe(lua_State *L, int index) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, ROOM, NULL);
    switch (lua_type(L, index)) {
    case LUA_TSTRING: return quote(L, index);
    case LUA_TBOOLEAN: return lua_pushstring(L, lua_toboolean(L, index) ? "true" : "false");
    case LUA_TNUMBER:
        if (isnan(lua_tonumber(L, index))) return lua_pushliteral(L, "nan");
        lua_pushvalue(L, index);
        return lua_tostring(L, -1);
    default:
        return ty_kind_of(L, index) ? ty_push_value_text(L, index)
                                    : lua_pushstring(L, ty_type_name(L, index));
    }
}
