#include "host/traceback.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <string.h>

#include "bindings/modules.h"
#include "core/prefix.h"

#define HEADING "\nstack traceback:"

/* Lines start at their newline. A C function is the user's business only if the user's code called it. */
static bool is_internal(const char *line) {
    while (line && (ty_starts_with(line, "\n\t[C]") || ty_starts_with(line, "\n\t(...tail")))
        line = strchr(line + 1, '\n');
    return !line || (line[1] == '\t' && ty_starts_with(line + 2, &TY_SCRIPT_PREFIX[1]));
}

static void push_without_internals(lua_State *L, const char *text) {
    const char *heading = strstr(text, HEADING);
    luaL_Buffer kept;
    luaL_buffinit(L, &kept);
    luaL_addlstring(&kept, text, (size_t)(heading - text));
    bool any = false;
    for (const char *line = strchr(heading + 1, '\n'); line; line = strchr(line + 1, '\n')) {
        if (is_internal(line)) continue;
        if (!any) luaL_addstring(&kept, HEADING);
        luaL_addlstring(&kept, line, 1 + strcspn(line + 1, "\n"));
        any = true;
    }
    luaL_pushresult(&kept);
}

static const char *error_text(lua_State *L) {
    if (lua_isstring(L, 1)) return lua_tostring(L, 1);
    if (luaL_callmeta(L, 1, "__tostring") && lua_isstring(L, -1)) return lua_tostring(L, -1);
    return lua_pushfstring(L, "the error is a %s value, not a message", luaL_typename(L, 1));
}

/* An error from a task comes with the traceback of its own coroutine. */
int ty_traceback(lua_State *L) {
    const char *text = error_text(L);
    if (!strstr(text, HEADING)) {
        luaL_traceback(L, L, text, 1);
        text = lua_tostring(L, -1);
    }
    push_without_internals(L, text);
    return 1;
}
