/* Any bytes behind a save's header make a value or are refused. A value saves again, whole, and loads. */
#include <lualib.h>
#include <string.h>

#include "bindings/context.h"
#include "bindings/storage/codec.h"
#include "core/save/frame.h"
#include "fuzz.h"

static int save_and_load(lua_State *L) {
    size_t size;
    const uint8_t *file = ty_save_encode(L, 1, &size);
    require(ty_save_inspect(file, size) == TY_SAVE_WHOLE && ty_save_decode(L, file, size));
    require(lua_type(L, -1) == lua_type(L, 1));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static lua_State *L;
    if (!L) L = luaL_newstate(), luaL_openlibs(L), ty_open(L, NULL);
    (void)ty_save_inspect(data, size);
    uint8_t *file = calloc(1, TY_SAVE_HEADER_SIZE + size);
    memcpy(file + TY_SAVE_HEADER_SIZE, data, size);
    lua_settop(L, 0);
    lua_pushcfunction(L, save_and_load);
    if (ty_save_decode(L, file, TY_SAVE_HEADER_SIZE + size) && lua_pcall(L, 1, 0, 0) != LUA_OK)
        require(strstr(lua_tostring(L, -1), "200 levels") !=
                NULL); /* another walk of a graph can be deeper */
    free(file);
    return 0;
}
