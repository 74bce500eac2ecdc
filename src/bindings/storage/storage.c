#include "bindings/storage/storage.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "bindings/context.h"
#include "bindings/loop.h"
#include "bindings/storage/codec.h"
#include "bindings/storage/slots.h"
#include "core/save/frame.h"

static const char NEWER[] = "it is from a newer version of Tycho";

static const char *push_folder_of_id(lua_State *L) {
    ty_push_config(L, "id");
    const char *id = lua_tostring(L, -1), *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (!id) return NULL;
    if (data && data[0] == '/')
        lua_pushfstring(L, "%s/tycho/%s", data, id);
    else if (home && home[0])
        lua_pushfstring(L, "%s/.local/share/tycho/%s", home, id);
    else
        lua_pushnil(L);
    lua_remove(L, -2);
    return lua_tostring(L, -1);
}

const char *ty_push_data_folder(lua_State *L) {
    const ty_storage_service *service = ty_context_of(L)->services.storage;
    if (!service || !service->folder) return push_folder_of_id(L);
    return lua_pushstring(L, service->folder[0] ? service->folder : NULL);
}

static const char *check_folder(lua_State *L) {
    const char *folder = ty_push_data_folder(L);
    if (!folder)
        ty_fail(L, "saves need a folder: the game must call tycho.config{id = \"my-game\"} with HOME set, or "
                   "run with --save-dir");
    return folder;
}

/* The slot is argument 1. Returns why its name will not do, or NULL. */
static const char *check_slot(lua_State *L, const char **name) {
    if (lua_type(L, 1) != LUA_TSTRING && !lua_isinteger(L, 1)) ty_arg_error(L, 1, "name or integer");
    size_t size;
    *name = lua_tolstring(L, 1, &size);
    const char *problem = ty_slot_name_problem(*name, size);
    return problem ? lua_pushfstring(L, "the name will not do, as %s", problem) : NULL;
}

static const char *reason_of(int error) {
    switch (error) {
    case 0: return NULL;
    case ENOENT: return "there is no such save";
    case ELOOP: return "it is a symbolic link";
    case EPROTONOSUPPORT: return NEWER;
    case EDQUOT: return "it would pass the limit of stored data";
    default: return strerror(error);
    }
}

/* Returns true, or nil and a message. */
static int conclude(lua_State *L, const char *verb, const char *reason) {
    if (!reason) return ty_push_boolean(L, true);
    const char *slot = ty_describe(L, 1);
    lua_pushnil(L);
    lua_pushfstring(L, "cannot %s %s: %s", verb, slot, reason);
    return 2;
}

static int storage_save(lua_State *L) {
    if (lua_isnoneornil(L, 2)) ty_arg_error(L, 2, "value");
    const char *name, *reason = check_slot(L, &name), *folder = check_folder(L);
    if (reason) return conclude(L, "save", reason);
    size_t size;
    const uint8_t *bytes = ty_save_encode(L, 2, &size);
    const ty_storage_service *service = ty_context_of(L)->services.storage;
    return conclude(L, "save",
                    reason_of(ty_slot_write(folder, name, bytes, size, service ? service->quota : 0)));
}

/* Pushes the value of one of a slot's files and returns NULL, or returns the reason. */
static const char *push_saved(lua_State *L, const char *folder, const char *name, const char *ending) {
    size_t room = 0, size = 0;
    uint8_t *bytes = NULL;
    do { /* again if another copy of the game has just saved more */
        room = size;
        bytes = lua_newuserdatauv(L, room, 0);
        int error = ty_slot_read(folder, name, ending, bytes, room, &size);
        if (error) return error == EFBIG ? "it is larger than the limit of 256 MiB" : reason_of(error);
        if (size > room) lua_pop(L, 1);
    } while (size > room);
    ty_save_health health = ty_save_inspect(bytes, size);
    if (health == TY_SAVE_NEWER) return NEWER;
    return health == TY_SAVE_WHOLE && ty_save_decode(L, bytes, size) ? NULL : "it is damaged";
}

static int storage_load(lua_State *L) {
    lua_settop(L, 1);
    const char *name, *reason = check_slot(L, &name), *folder = check_folder(L);
    if (reason) return conclude(L, "load", reason);
    reason = push_saved(L, folder, name, TY_SAVE_ENDING);
    if (!reason) return 1;
    if (reason == NEWER) return conclude(L, "load", reason);
    reason = lua_pushstring(L, reason); /* strerror may reuse its buffer */
    if (push_saved(L, folder, name, TY_PREVIOUS_ENDING)) return conclude(L, "load", reason);
    lua_pushfstring(L, "cannot load the latest \"%s\": %s; this is the last good one", name, reason);
    return 2;
}

static int storage_delete(lua_State *L) {
    const char *name, *reason = check_slot(L, &name), *folder = check_folder(L);
    return conclude(L, "delete", reason ? reason : reason_of(ty_slot_delete(folder, name)));
}

static int storage_list(lua_State *L) {
    const char *folder = check_folder(L);
    size_t room = 0, size = 1024;
    char *names = NULL;
    while (size > room) {
        names = lua_newuserdatauv(L, room = size, 0);
        int error = ty_slot_list(folder, names, room, &size);
        if (error) return lua_pushnil(L), lua_pushfstring(L, "cannot list the saves: %s", strerror(error)), 2;
        if (size > room) lua_pop(L, 1);
    }
    lua_newtable(L);
    lua_Integer count = 0;
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        lua_pushstring(L, name);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

int ty_open_storage(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"save", storage_save},
        {"load", storage_load},
        {"delete", storage_delete},
        {"list", storage_list},
        {0},
    };
    luaL_newlib(L, functions);
    return 1;
}
