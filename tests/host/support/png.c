/* A Lua module for tests: decode(path) gives the width, the height and the RGBA bytes. */
#include <lauxlib.h>
#include <lua.h>
#include <stb/stb_image.h>

static int decode(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    int width = 0, height = 0, channels = 0;
    stbi_uc *pixels = stbi_load(path, &width, &height, &channels, 4);
    if (!pixels) return luaL_error(L, "cannot read %s: %s", path, stbi_failure_reason());
    lua_pushinteger(L, width);
    lua_pushinteger(L, height);
    lua_pushlstring(L, (const char *)pixels, (size_t)width * (size_t)height * 4);
    stbi_image_free(pixels);
    return 3;
}

__attribute__((visibility("default"))) int luaopen_test_png(lua_State *L);
int luaopen_test_png(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"decode", decode}, {NULL, NULL}};
    luaL_newlib(L, FUNCTIONS);
    return 1;
}
