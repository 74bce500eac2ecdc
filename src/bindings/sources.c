#include "bindings/sources.h"

static void add_files(lua_State *L, const ty_embedded_file *file) {
    for (; file->name; file++) {
        lua_pushlstring(L, file->data, file->size);
        lua_setfield(L, -2, file->name);
    }
}

int ty_open_sources(lua_State *L) {
    lua_newtable(L);
    add_files(L, ty_scripts);
    add_files(L, ty_type_stubs);
    return 1;
}
