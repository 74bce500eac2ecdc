/* Finding bodies by tag or by owner. A world makes an index when it is first asked, then keeps it up. */
#include <stdlib.h>

#include "core/physics/internal.h"

enum { CHAINS = 1021, FEWEST_INDEXED = 32 };

/* NULL for a body that the index leaves out. */
static ty_chain *chain_for(const ty_world *world, ty_index_key by, const ty_traits *traits) {
    ty_chain *chains = world->indexes[by].chains;
    if (!chains || !traits || (by == TY_BY_TAG && !traits->tag)) return NULL;
    return &chains[(by == TY_BY_TAG ? ty_hash_tag(traits->tag) : traits->owner) % CHAINS];
}

static void forget(ty_body_index *index) {
    free(index->chains);
    free(index->links.items);
    *index = (ty_body_index){0};
}

void ty_forget_indexes(ty_world *world) {
    for (int by = 0; by < TY_INDEX_KEYS; by++) forget(&world->indexes[by]);
}

size_t ty_index_bytes(const ty_world *world) {
    size_t bytes = 0;
    for (const ty_body_index *index = world->indexes; index < world->indexes + TY_INDEX_KEYS; index++)
        if (index->chains) bytes += CHAINS * sizeof(ty_chain) + index->links.capacity * sizeof(ty_chain_link);
    return bytes;
}

/* Short of memory, the index is given up. */
static void join(ty_body_index *index, ty_chain *chain, uint32_t slot) {
    if (!TY_RESERVE(index->links, (size_t)slot + 1)) {
        forget(index);
        return;
    }
    index->links.items[slot] = (ty_chain_link){chain->last, TY_NONE};
    *(chain->count++ ? &index->links.items[chain->last].next : &chain->first) = slot;
    chain->last = slot;
}

static void quit(ty_body_index *index, ty_chain *chain, uint32_t slot) {
    ty_chain_link link = index->links.items[slot];
    *(link.previous == TY_NONE ? &chain->first : &index->links.items[link.previous].next) = link.next;
    *(link.next == TY_NONE ? &chain->last : &index->links.items[link.next].previous) = link.previous;
    chain->count--;
}

static void move(ty_world *world, ty_index_key by, uint32_t slot, const ty_traits *from,
                 const ty_traits *to) {
    ty_chain *before = chain_for(world, by, from), *after = chain_for(world, by, to);
    if (before == after) return;
    if (before) quit(&world->indexes[by], before, slot);
    if (after) join(&world->indexes[by], after, slot);
}

void ty_reindex(ty_world *world, uint32_t slot, const ty_traits *from, const ty_traits *to) {
    for (ty_index_key by = 0; by < TY_INDEX_KEYS; by++) move(world, by, slot, from, to);
}

static void make_index(ty_world *world, ty_index_key by) {
    ty_chain *chains = world->indexes[by].chains = malloc(CHAINS * sizeof *chains);
    if (!chains) return;
    for (int i = 0; i < CHAINS; i++) chains[i] = (ty_chain){TY_NONE, TY_NONE, 0};
    for (uint32_t slot = 0; slot < world->bodies.count; slot++)
        move(world, by, slot, NULL, world->bodies.items[slot].traits);
}

const ty_chain *ty_chain_like(ty_world *world, ty_index_key by, const ty_traits *like) {
    if (world->count < FEWEST_INDEXED || (by == TY_BY_TAG && !like->tag)) return NULL;
    if (!world->indexes[by].chains) make_index(world, by);
    return chain_for(world, by, like);
}
