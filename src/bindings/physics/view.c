/* The lifetime of worlds, who owns their bodies, and what their memory is charged to. */
#include "bindings/physics/view.h"

#include <stdlib.h>

/* The bodies that one owner has in one world. */
typedef struct ty_claim {
    ty_owned link;
    struct ty_claim *next;
    ty_view *view;
    const ty_owner *owner;
    uint32_t number;
} ty_claim;

static const char VIEWS_KEY, GUESTS_KEY;

ty_world *ty_core_world(const ty_shared_world *shared) { return shared->world; }
ty_shared_world *ty_hold_world(ty_shared_world *shared) { return shared->references++, shared; }

void ty_release_world(ty_shared_world *shared) {
    if (!shared || --shared->references > 0) return;
    ty_world_destroy(shared->world);
    free(shared);
}

static void forget_claim(ty_claim *claim) {
    ty_claim **place = &claim->view->claims;
    while (*place != claim) place = &(*place)->next;
    *place = claim->next;
    ty_disown(&claim->link);
    free(claim);
}

static void release_claim(ty_owned *link) {
    ty_claim *claim = TY_HOLDER(link, ty_claim, link);
    ty_view *view = claim->view;
    bool ends_anyway = view->context->root->dropped && view->shared->references == 1;
    if (!ends_anyway) ty_world_remove_owned(view->world, claim->number);
    view->recount_at = 0;
    forget_claim(claim);
}

uint32_t ty_claim_number(lua_State *L, ty_view *view) {
    ty_owner *owner = ty_current_owner(L);
    for (const ty_claim *claim = view->claims; claim; claim = claim->next)
        if (claim->owner == owner) return claim->number;
    ty_world_of(L, view);
    ty_claim *claim = malloc(sizeof *claim);
    if (!claim) return ty_check_status(L, TY_NO_MEMORY);
    *claim = (ty_claim){.next = view->claims, .view = view, .owner = owner, .number = ++view->shared->last_owner};
    view->claims = claim;
    ty_own(owner, &claim->link, release_claim);
    return claim->number;
}

/* A guest pays for the bodies that it added. Others may remove those, so it recounts now and then. */
static size_t guest_bytes(ty_view *view, size_t added) {
    if (view->charged + added < view->recount_at) return view->charged + added;
    size_t bytes = 0;
    for (const ty_claim *claim = view->claims; claim; claim = claim->next)
        bytes += ty_world_owned_bytes(view->world, claim->number);
    view->recount_at = bytes + bytes / 8 + (1 << 20);
    return bytes;
}

void ty_account(lua_State *L, ty_view *view, size_t added) {
    if (!view->world) return;
    size_t bytes = view->is_guest ? guest_bytes(view, added) : ty_world_bytes(view->world), before = view->charged;
    if (bytes < before) ty_refund(L, before - bytes);
    if (bytes > before) ty_charge(L, bytes - before);
    view->charged += bytes - before;
}

static void close_view(ty_owned *link) {
    ty_view *view = TY_HOLDER(link, ty_view, link);
    if (!view->shared) return;
    for (ty_claim *claim = view->claims, *next; claim; claim = next) {
        next = claim->next;
        if (view->is_guest) ty_world_remove_owned(view->world, claim->number);
        forget_claim(claim);
    }
    ty_disown(&view->link);
    ty_release_world(view->shared);
    free(view->found.items);
    view->context->held -= view->charged;
    *view = (ty_view){0};
}

int ty_close_view(lua_State *L) {
    close_view(&((ty_view *)ty_check_object(L, 1, &TY_WORLD_CLASS))->link);
    return 0;
}

static void push_table(lua_State *L, const char *weakness) {
    lua_newtable(L);
    if (!weakness) return;
    lua_createtable(L, 0, 1);
    lua_pushstring(L, weakness);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

static void push_registered(lua_State *L, const void *key, const char *weakness) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) != LUA_TNIL) return;
    lua_pop(L, 1);
    push_table(L, weakness);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

void ty_push_guest_worlds(lua_State *L) { push_registered(L, &GUESTS_KEY, NULL); }

static ty_view *push_empty_view(lua_State *L) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    ty_open_results(L);
    ty_view *view = ty_new_object(L, &TY_WORLD_CLASS);
    for (int value = TY_HANDLES; value <= TY_RETIRED_BEFORE; value++) {
        push_table(L, value == TY_DATA || value == TY_LISTENERS ? "k" : NULL);
        lua_setiuservalue(L, -2, value);
    }
    return view;
}

static void open_view(lua_State *L, ty_view *view, ty_shared_world *shared) {
    view->shared = ty_hold_world(shared);
    view->world = shared->world;
    view->context = ty_context_of(L);
    view->delivered = ty_world_step_count(shared->world);
    ty_own(view->context->root, &view->link, close_view);
    push_registered(L, &VIEWS_KEY, "v");
    lua_pushvalue(L, -2);
    lua_rawsetp(L, -2, shared);
    lua_pop(L, 1);
}

ty_view *ty_push_new_world(lua_State *L) {
    ty_view *view = push_empty_view(L);
    ty_shared_world *shared = calloc(1, sizeof *shared);
    if (!shared || ty_world_create(&shared->world) != TY_OK) {
        free(shared);
        ty_fail(L, "not enough memory");
    }
    open_view(L, view, shared);
    ty_account(L, view, 0);
    return view;
}

/* A guest's view stays until its state ends, since it answers for the bodies added through it. */
void ty_push_world(lua_State *L, ty_shared_world *shared) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    push_registered(L, &VIEWS_KEY, "v");
    lua_rawgetp(L, -1, shared);
    lua_remove(L, -2);
    if (ty_test_world(L, -1) == shared) return;
    lua_pop(L, 1);
    ty_view *view = push_empty_view(L);
    view->is_guest = true;
    open_view(L, view, shared);
    ty_push_guest_worlds(L);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 1);
}

ty_shared_world *ty_test_world(lua_State *L, int index) {
    const ty_view *view = ty_test_object(L, index, &TY_WORLD_CLASS);
    return view ? view->shared : NULL;
}

ty_view *ty_check_view(lua_State *L, int index) {
    ty_view *view = ty_check_object(L, index, &TY_WORLD_CLASS);
    ty_world_of(L, view);
    return view;
}
