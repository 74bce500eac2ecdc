#include "bindings/owner.h"

#include "bindings/object.h"

enum { CHILDREN = 1, PARENT, NAME }; /* user values */
enum { DEEPEST = 200 };

static const ty_class OWNER;
static const char ROOT_KEY, CURRENT_KEY;

void ty_own(ty_owner *owner, ty_owned *owned, void (*release)(ty_owned *)) {
    ty_disown(owned);
    *owned = (ty_owned){.previous = owner->holdings.previous, .next = &owner->holdings, .release = release};
    owned->previous->next = owned->next->previous = owned;
}

static void uncount(ty_owned *owned) {
    if (!owned->account) return;
    owned->account->counts[owned->use]--;
    owned->account->bytes -= owned->bytes;
    owned->account = NULL;
}

void ty_count(const ty_owner *owner, ty_owned *owned, ty_use use, size_t bytes) {
    uncount(owned);
    ty_account *account = owned->account = owner->account;
    if (!account) return;
    owned->use = use;
    owned->bytes = bytes < UINT32_MAX ? (uint32_t)bytes : UINT32_MAX;
    account->counts[use]++;
    account->bytes += owned->bytes;
    account->counted(account);
}

void ty_disown(ty_owned *owned) {
    if (!owned->next) return;
    uncount(owned);
    owned->previous->next = owned->next;
    owned->next->previous = owned->previous;
    owned->previous = owned->next = NULL;
}

void ty_owner_drop(ty_owner *owner) {
    owner->dropped = true;
    ty_disown(&owner->link);
    while (owner->holdings.previous != &owner->holdings) {
        ty_owned *newest = owner->holdings.previous;
        ty_disown(newest);
        newest->release(newest);
    }
}

static void release_child(ty_owned *link) { ty_owner_drop(TY_HOLDER(link, ty_owner, link)); }

ty_owner *ty_current_owner(lua_State *L) {
    ty_owner *owner = ty_context_of(L)->owner;
    while (owner->dropped && owner->parent) owner = owner->parent;
    return owner;
}

void ty_push_root_owner(lua_State *L) { lua_rawgetp(L, LUA_REGISTRYINDEX, &ROOT_KEY); }

static ty_owner *check_owner(lua_State *L, int index) { return ty_check_object(L, index, &OWNER); }

static ty_owner *push_empty_owner(lua_State *L, const char *name) {
    ty_owner *owner = ty_new_object(L, &OWNER);
    owner->holdings.previous = owner->holdings.next = &owner->holdings;
    lua_newtable(L);
    lua_setiuservalue(L, -2, CHILDREN);
    lua_pushstring(L, name);
    lua_setiuservalue(L, -2, NAME);
    return owner;
}

static void keep_child(lua_State *L, int parent, int child, bool keep) {
    lua_getiuservalue(L, parent, CHILDREN);
    lua_pushvalue(L, child);
    if (keep)
        lua_pushboolean(L, true);
    else
        lua_pushnil(L);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

ty_owner *ty_push_new_owner(lua_State *L, int parent, const char *name) {
    parent = lua_absindex(L, parent);
    ty_owner *above = check_owner(L, parent), *owner = push_empty_owner(L, name);
    if (above->dropped) ty_fail(L, "the owner has been dropped");
    if (above->depth == DEEPEST) ty_fail(L, "owners nest at most %d deep", DEEPEST);
    keep_child(L, parent, lua_gettop(L), true);
    lua_pushvalue(L, parent);
    lua_setiuservalue(L, -2, PARENT);
    owner->parent = above;
    owner->account = above->account;
    owner->depth = above->depth + 1;
    ty_own(above, &owner->link, release_child);
    return owner;
}

static void make_current(lua_State *L, int index) {
    ty_context_of(L)->owner = check_owner(L, index);
    lua_pushvalue(L, index);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &CURRENT_KEY);
}

/* Pushes the owner that was current. Closing that makes it current again. */
static void enter(lua_State *L, int index) {
    index = lua_absindex(L, index);
    check_owner(L, index);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &CURRENT_KEY);
    make_current(L, index);
}

static int owner_enter(lua_State *L) { return enter(L, 1), 1; }
static int owner_close(lua_State *L) { return make_current(L, 1), 0; }

static int owner_run_done(lua_State *L, int status, lua_KContext unused) {
    (void)status, (void)unused;
    return lua_gettop(L) - 1;
}

/* A to-be-closed slot restores the owner, where catching the error would lose its traceback. */
static int owner_run(lua_State *L) {
    check_owner(L, 1);
    ty_check_type(L, 2, LUA_TFUNCTION);
    enter(L, 1);
    lua_replace(L, 1);
    lua_toclose(L, 1);
    lua_callk(L, lua_gettop(L) - 2, LUA_MULTRET, 0, owner_run_done);
    return owner_run_done(L, LUA_OK, 0);
}

void ty_call_as(lua_State *L, int owner, int arguments, int results) {
    luaL_checkstack(L, 2, NULL);
    lua_pushvalue(L, owner);
    lua_pushcfunction(L, owner_run);
    lua_insert(L, -2);
    lua_rotate(L, -arguments - 3, 2);
    lua_call(L, arguments + 2, results);
}

static int owner_child(lua_State *L) {
    ty_push_new_owner(L, 1, lua_isnoneornil(L, 2) ? "owner" : ty_check_string(L, 2, NULL));
    return 1;
}

static int owner_drop(lua_State *L) {
    ty_owner *owner = check_owner(L, 1);
    if (!owner->parent) ty_fail(L, "the root owner cannot be dropped");
    ty_owner_drop(owner);
    lua_getiuservalue(L, 1, PARENT);
    keep_child(L, lua_gettop(L), 1, false);
    return 0;
}

static int owner_dropped(lua_State *L) { return ty_push_boolean(L, check_owner(L, 1)->dropped); }
static int owner_name(lua_State *L) { return check_owner(L, 1), lua_getiuservalue(L, 1, NAME), 1; }

static int current_owner(lua_State *L) {
    ty_owner *living = ty_current_owner(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &CURRENT_KEY);
    while (lua_touserdata(L, -1) != living) {
        lua_getiuservalue(L, -1, PARENT);
        lua_remove(L, -2);
    }
    return 1;
}

static const ty_class OWNER = {
    .name = "owner",
    .size = sizeof(ty_owner),
    .user_values = NAME,
    .fields = (const ty_field[]){{"dropped", owner_dropped, NULL}, {"name", owner_name, NULL}, {0}},
    .methods =
        (const luaL_Reg[]){
            {"child", owner_child}, {"drop", owner_drop}, {"enter", owner_enter}, {"run", owner_run}, {0}},
    .metamethods = (const luaL_Reg[]){{"__close", owner_close}, {0}},
};

void ty_open_owners(lua_State *L) {
    ty_context_of(L)->root = push_empty_owner(L, "root");
    make_current(L, lua_gettop(L));
    lua_rawsetp(L, LUA_REGISTRYINDEX, &ROOT_KEY);
    lua_pushcfunction(L, current_owner);
    lua_setfield(L, -2, "owner");
}
