/* Finding bodies by tag. A world makes this index when it is first asked, and then keeps it up to date. */
#include <stdlib.h>

#include "core/physics/internal.h"

static ty_tag_chain *chain_for(const ty_tag_index *index, const char *tag) {
    return &index->chains[ty_hash_tag(tag) % TY_TAG_CHAINS];
}

void ty_forget_tag_index(ty_world *world) {
    free(world->tags.chains);
    free(world->tags.links.items);
    world->tags = (ty_tag_index){0};
}

void ty_index_tag(ty_world *world, uint32_t slot, const char *tag) {
    ty_tag_index *index = &world->tags;
    if (!index->chains || !tag) return;
    if (!TY_RESERVE(index->links, (size_t)slot + 1)) {
        ty_forget_tag_index(world);
        return;
    }
    ty_tag_chain *chain = chain_for(index, tag);
    index->links.items[slot] = (ty_tag_link){chain->last, TY_NONE};
    *(chain->count++ ? &index->links.items[chain->last].next : &chain->first) = slot;
    chain->last = slot;
}

void ty_unindex_tag(ty_world *world, uint32_t slot, const char *tag) {
    ty_tag_index *index = &world->tags;
    if (!index->chains || !tag) return;
    ty_tag_chain *chain = chain_for(index, tag);
    ty_tag_link link = index->links.items[slot];
    *(link.previous == TY_NONE ? &chain->first : &index->links.items[link.previous].next) = link.next;
    *(link.next == TY_NONE ? &chain->last : &index->links.items[link.next].previous) = link.previous;
    chain->count--;
}

static void make_index(ty_world *world) {
    ty_tag_chain *chains = world->tags.chains = malloc(TY_TAG_CHAINS * sizeof *chains);
    if (!chains) return;
    for (int i = 0; i < TY_TAG_CHAINS; i++) chains[i] = (ty_tag_chain){TY_NONE, TY_NONE, 0};
    for (uint32_t slot = 0; slot < world->bodies.count; slot++)
        if (world->bodies.items[slot].serial)
            ty_index_tag(world, slot, world->bodies.items[slot].traits->tag);
}

const ty_tag_chain *ty_tag_chain_of(ty_world *world, const char *tag) {
    if (!tag || world->count < TY_FEWEST_INDEXED) return NULL;
    if (!world->tags.chains) make_index(world);
    return world->tags.chains ? chain_for(&world->tags, tag) : NULL;
}
