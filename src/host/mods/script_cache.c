#include "host/mods/script_cache.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "core/list.h"
#include "host/mods/address_map.h"

typedef TY_LIST(char) bytecode;

static ty_address_map compiled; /* sizes and bytes by script, for the life of the process */

static int append(lua_State *L, const void *bytes, size_t size, void *data) {
    (void)L;
    bytecode *code = data;
    if (!TY_RESERVE(*code, code->count + size)) return 1;
    memcpy(code->items + code->count, bytes, size);
    code->count += size;
    return 0;
}

int ty_load_cached_script(lua_State *L, const ty_embedded_file *script, const char *chunk_name) {
    const ty_address_entry *entry = ty_address_find(&compiled, script);
    if (entry) return luaL_loadbufferx(L, entry->owner, entry->number, chunk_name, "b");
    int status = luaL_loadbufferx(L, script->data, script->size, chunk_name, "t");
    bytecode code = {0};
    if (status != LUA_OK || lua_dump(L, append, &code, false) != 0 ||
        !ty_address_add(&compiled, (ty_address_entry){script, code.count, code.items}))
        free(code.items);
    return status;
}
