/* The lifetime of worlds, who owns their bodies, and what their memory is charged to. */
#include "bindings/physics/view.h"

#include <stdlib.h>

/* All the bodies that one owner has in one world; or, as a mod's bodies are counted, just one of those. */
typedef struct ty_claim {
    ty_owned link;
    struct ty_claim *next;
    ty_view *view;
    const ty_owner *owner;
    uint32_t number;
    ty_body_id only;
} ty_claim;

static void free_claim(ty_claim *claim) {
    if (claim) ty_disown(&claim->link);
    free(claim);
}

static ty_claim **claims_like(ty_view *view, const ty_owner *owner) {
    return &view->claims[(uintptr_t)owner % TY_CLAIM_LISTS];
}

static void release_all(ty_owned *link) {
    ty_claim *claim = TY_HOLDER(link, ty_claim, link), **place = claims_like(claim->view, claim->owner);
    if (!claim->view->context->root->dropped) ty_world_remove_owned(claim->view->world, claim->number);
    while (*place != claim) place = &(*place)->next;
    *place = claim->next;
    free_claim(claim);
}

static uint32_t claim_number(ty_view *view, ty_owner *owner) {
    ty_claim **list = claims_like(view, owner);
    for (const ty_claim *claim = *list; claim; claim = claim->next)
        if (claim->owner == owner) return claim->number;
    ty_claim *claim = malloc(sizeof *claim);
    if (!claim) return 0;
    *claim = (ty_claim){.next = *list, .view = view, .owner = owner, .number = ++view->last_number};
    *list = claim;
    ty_own(owner, &claim->link, release_all);
    return claim->number;
}

void ty_uncount_body(ty_view *view, uint32_t slot) {
    if (slot >= view->counted.count) return;
    free_claim(view->counted.items[slot]);
    view->counted.items[slot] = NULL;
}

static void release_one(ty_owned *link) {
    const ty_claim *claim = TY_HOLDER(link, ty_claim, link);
    ty_body_remove(claim->view->world, claim->only);
    ty_uncount_body(claim->view, claim->only.slot);
}

void ty_recount_body(ty_view *view, ty_body_id id) {
    ty_claim *claim = id.slot < view->counted.count ? view->counted.items[id.slot] : NULL;
    if (claim) ty_count(claim->owner, &claim->link, TY_USE_BODIES, ty_body_bytes(view->world, id));
}

static bool count_body(ty_view *view, ty_owner *owner, ty_body_id id) {
    ty_claim *claim = TY_RESERVE(view->counted, (size_t)id.slot + 1) ? malloc(sizeof *claim) : NULL;
    if (!claim) return false;
    while (view->counted.count <= id.slot) view->counted.items[view->counted.count++] = NULL;
    *claim = (ty_claim){.view = view, .owner = owner, .only = id};
    view->counted.items[id.slot] = claim;
    ty_own(owner, &claim->link, release_one);
    ty_recount_body(view, id);
    return true;
}

/* A mod's own worlds are charged whole, so only the bodies that it adds to the game's are counted. */
ty_status ty_add_owned_body(lua_State *L, ty_view *view, ty_body_options *options, ty_body_id *out) {
    ty_owner *owner = ty_current_owner(L);
    ty_world *world = ty_world_of(L, view);
    bool counted = owner->account && !view->context->account;
    if (!counted && !(options->owner = claim_number(view, owner))) return TY_NO_MEMORY;
    ty_status status = ty_world_add(world, options, out);
    if (status != TY_OK || !counted || count_body(view, owner, *out)) return status;
    ty_body_remove(world, *out);
    return TY_NO_MEMORY;
}

void ty_charge_world(lua_State *L, ty_view *view) {
    size_t bytes = view->world ? ty_world_bytes(view->world) : 0, before = view->charged;
    view->charged = bytes;
    if (bytes < before) ty_refund(L, before - bytes);
    if (bytes > before) ty_charge(L, bytes - before);
}

static void close_view(ty_owned *link) {
    ty_view *view = TY_HOLDER(link, ty_view, link);
    if (!view->world) return;
    for (int i = 0; i < TY_CLAIM_LISTS; i++) {
        for (ty_claim *claim = view->claims[i], *next; claim; claim = next) {
            next = claim->next;
            free_claim(claim);
        }
    }
    for (uint32_t slot = 0; slot < view->counted.count; slot++) ty_uncount_body(view, slot);
    ty_disown(&view->link);
    ty_world_destroy(view->world);
    free(view->counted.items);
    free(view->found.items);
    view->context->held -= view->charged;
    *view = (ty_view){0};
}

int ty_close_view(lua_State *L) {
    close_view(&((ty_view *)ty_check_object(L, 1, &TY_WORLD_CLASS))->link);
    return 0;
}

/* The root owns it too, since a state that is killed runs no finalizers. */
ty_view *ty_push_new_world(lua_State *L) {
    ty_open_moves(L);
    ty_view *view = ty_new_object(L, &TY_WORLD_CLASS);
    for (int value = TY_HANDLES; value <= TY_RETIRED_BEFORE; value++) {
        if (value >= TY_DATA && value <= TY_TRIANGLES)
            ty_push_weak_table(L, "k");
        else
            lua_newtable(L);
        lua_setiuservalue(L, -2, value);
    }
    view->context = ty_context_of(L);
    ty_check_status(L, ty_world_create(&view->world));
    ty_own(view->context->root, &view->link, close_view);
    ty_charge_world(L, view);
    return view;
}

ty_view *ty_check_view(lua_State *L, int index) {
    ty_view *view = ty_check_object(L, index, &TY_WORLD_CLASS);
    ty_world_of(L, view);
    return view;
}
