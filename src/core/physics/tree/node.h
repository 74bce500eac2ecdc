/* Reading and writing the lanes of a node. */
#pragma once

#include "core/physics/tree/tree.h"

static inline ty_tree_entry ty_node_entry(const ty_tree_node *node, uint32_t lane) {
    ty_tree_entry entry = {.child = node->children[lane]};
    for (int axis = 0; axis < 3; axis++) {
        entry.bounds.low[axis] = node->sides[0][axis][lane];
        entry.bounds.high[axis] = node->sides[1][axis][lane];
    }
    return entry;
}

/* Those that an item of the tree was last given. */
static inline ty_bounds ty_item_bounds(const ty_box_tree *tree, uint32_t item) {
    uint32_t place = tree->places.items[item];
    return ty_node_entry(&tree->nodes.items[place / TY_TREE_WIDTH], place % TY_TREE_WIDTH).bounds;
}

static inline void ty_node_set_bounds(ty_tree_node *node, uint32_t lane, const ty_bounds *bounds) {
    for (int axis = 0; axis < 3; axis++) {
        node->sides[0][axis][lane] = bounds->low[axis];
        node->sides[1][axis][lane] = bounds->high[axis];
    }
}

static inline void ty_node_clear(ty_tree_node *node) {
    ty_bounds empty = ty_bounds_empty();
    for (uint32_t lane = 0; lane < TY_TREE_WIDTH; lane++) ty_node_set_bounds(node, lane, &empty);
    node->count = 0;
}

ty_bounds ty_node_bounds(const ty_tree_node *node);

/* Fills a place, and tells the child where it is. */
static inline void ty_tree_put(ty_box_tree *tree, uint32_t place, const ty_tree_entry *entry) {
    ty_tree_node *node = &tree->nodes.items[place / TY_TREE_WIDTH];
    ty_node_set_bounds(node, place % TY_TREE_WIDTH, &entry->bounds);
    node->children[place % TY_TREE_WIDTH] = entry->child;
    if (entry->child & TY_TREE_ITEM)
        tree->places.items[entry->child & ~TY_TREE_ITEM] = place;
    else
        tree->nodes.items[entry->child].place = place;
}

static inline void ty_tree_append(ty_box_tree *tree, uint32_t node, const ty_tree_entry *entry) {
    ty_tree_put(tree, node * TY_TREE_WIDTH + tree->nodes.items[node].count++, entry);
}

/* Twice the centre. */
static inline float ty_entry_key(const ty_tree_entry *entry, int axis) {
    return entry->bounds.low[axis] + entry->bounds.high[axis];
}

/* The axis along which the centres are spread widest. */
int ty_entries_axis(const ty_tree_entry *entries, size_t count);
