#include "host/mods/questions.h"

#include <string.h>

static bool is_key(lua_State *L, int index, const char *name) {
    return lua_type(L, index) == LUA_TSTRING && strcmp(lua_tostring(L, index), name) == 0;
}

/* Through `__index` lies the class of a shared table, which was not given. */
static void check_key(lua_State *L, int key, const ty_ref *ref) {
    if (!ty_is_game(ref->home) || lua_type(L, key) != LUA_TSTRING) return;
    const char *name = lua_tostring(L, key);
    if (strncmp(name, "__", 2) == 0) ty_error(L, "a mod may not use the key '%s' of the game's", name);
    if (strcmp(ref->name, "world") == 0 && (strcmp(name, "step") == 0 || strcmp(name, "clear") == 0))
        ty_error(L, "world:%s: only the game may do this, not a mod", name);
}

/* What a service makes is the mod's. What the game's own code makes is the game's, whoever asked. */
static void call(lua_State *L, int function, const ty_ref *ref, const ty_party *caller) {
    int arguments = lua_gettop(L) - function;
    bool is_service = ref->kind == TY_REF_SERVICE;
    if (!ty_is_game(ref->home) || (!is_service && !ref->home->context->owner->account)) {
        lua_call(L, arguments, LUA_MULTRET);
        return;
    }
    if (is_service)
        lua_rawgeti(L, LUA_REGISTRYINDEX, caller->game_owner_slot);
    else
        ty_push_root_owner(L);
    lua_insert(L, function);
    ty_call_as(L, function, arguments, LUA_MULTRET);
    lua_remove(L, function);
}

static ty_packing get(lua_State *L, int object, const ty_ref *ref) {
    check_key(L, object + 1, ref);
    bool writes_through = ref->kind == TY_REF_SHARED || is_key(L, object + 1, "data");
    lua_settop(L, object + 1);
    lua_gettable(L, object);
    return writes_through ? TY_PACK_SHARED : TY_PACK_METHODS;
}

static void set(lua_State *L, int object, const ty_ref *ref) {
    check_key(L, object + 1, ref);
    if (ref->kind == TY_REF_OBJECT && !ref->class)
        ty_error(L, "cannot set %s: only its owner may change that", ty_describe(L, object + 1));
    lua_settop(L, object + 2);
    lua_settable(L, object);
}

static void start_pairs(lua_State *L, int object) {
    lua_settop(L, object);
    if (luaL_getmetafield(L, object, "__pairs") == LUA_TNIL)
        ty_error(L, "a %s cannot be gone through with pairs", ty_type_name(L, object));
    lua_pushvalue(L, object);
    lua_call(L, 1, 3);
}

ty_packing ty_answer(lua_State *L, int first, const ty_ref *ref, ty_question question,
                     const ty_party *caller) {
    ty_packing packing = TY_PACK_COPIES;
    switch (question) {
    case TY_ASK_CALL:
        call(L, first, ref, caller);
        return ref->kind == TY_REF_SERVICE ? TY_PACK_SERVICE : TY_PACK_COPIES;
    case TY_ASK_GET: packing = get(L, first, ref); break;
    case TY_ASK_SET: set(L, first, ref); break;
    case TY_ASK_NEXT:
        if (!lua_next(L, first)) lua_pushnil(L);
        packing = TY_PACK_SHARED;
        break;
    case TY_ASK_LENGTH: lua_settop(L, first), lua_len(L, first); break;
    case TY_ASK_LESS: {
        bool is_less = lua_compare(L, first, first + 1, LUA_OPLT);
        lua_settop(L, first), lua_pushboolean(L, is_less);
        break;
    }
    case TY_ASK_TEXT: lua_settop(L, first), luaL_tolstring(L, first, NULL); break;
    case TY_ASK_PAIRS: start_pairs(L, first); break;
    }
    lua_remove(L, first);
    return packing;
}
