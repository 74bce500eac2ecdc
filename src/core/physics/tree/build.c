/* Building a whole tree from the top, by cutting the items into shares that fill the nodes below. */
#include <stdlib.h>

#include "core/physics/tree/node.h"

enum { WIDTH = TY_TREE_WIDTH, GIANT_DEPTH = 8 };

typedef struct {
    ty_tree_entry *items;
    size_t count;
} group;

int ty_entries_axis(const ty_tree_entry *entries, size_t count) {
    ty_bounds centres = ty_bounds_empty();
    for (size_t i = 0; i < count; i += 1 + count / 64) { /* a sample is enough */
        ty_bounds centre;
        for (int axis = 0; axis < 3; axis++)
            centre.low[axis] = centre.high[axis] = ty_entry_key(&entries[i], axis);
        ty_bounds_grow(&centres, &centre);
    }
    int best = 0;
    for (int axis = 1; axis < 3; axis++)
        if (centres.high[axis] - centres.low[axis] > centres.high[best] - centres.low[best]) best = axis;
    return best;
}

static void swap(ty_tree_entry *a, ty_tree_entry *b) {
    ty_tree_entry kept = *a;
    *a = *b;
    *b = kept;
}

/* Moves the entries below the pivot, or also those at it, to the front. It does not branch on them. */
static size_t partition(group all, int axis, float pivot, bool or_equal) {
    size_t front = 0;
    for (size_t i = 0; i < all.count; i++) {
        float key = ty_entry_key(&all.items[i], axis);
        swap(&all.items[i], &all.items[front]);
        front += (key < pivot) | (or_equal & (key == pivot));
    }
    return front;
}

/* Puts the `wanted` lowest along the axis first. */
static void select_lowest(group all, size_t wanted, int axis) {
    for (size_t seed = all.count; wanted > 0 && wanted < all.count;) {
        seed = (seed * 1664525 + 1013904223) & UINT32_MAX;
        float pivot = ty_entry_key(&all.items[(seed >> 8) % all.count], axis);
        size_t front = partition(all, axis, pivot, false);
        if (front == 0) {
            front = partition(all, axis, pivot, true);
            if (front >= wanted) return;
        }
        if (wanted <= front) {
            all.count = front;
        } else {
            all = (group){all.items + front, all.count - front};
            wanted -= front;
        }
    }
}

static float longest_side(const ty_bounds *b) {
    return (float)ty_max(b->high[0] - b->low[0], ty_max(b->high[1] - b->low[1], b->high[2] - b->low[2]));
}

/* Moves to the front the few entries, such as a floor, that would stretch any box they shared. */
static size_t gather_giants(group all) {
    ty_bounds whole = ty_bounds_empty();
    for (size_t i = 0; i < all.count; i++) ty_bounds_grow(&whole, &all.items[i].bounds);
    float limit = longest_side(&whole) / 2;
    size_t giants = 0;
    for (size_t i = 0; i < all.count; i++)
        if (longest_side(&all.items[i].bounds) > limit) swap(&all.items[i], &all.items[giants++]);
    return giants <= all.count / 4 ? giants : 0;
}

/* Cuts a group into `parts` shares, all but one a whole number of units. */
static group *share_out(group all, size_t parts, size_t unit, group *out) {
    size_t units = (all.count + unit - 1) / unit;
    if (parts > units) parts = units;
    if (parts == 1) {
        *out = all;
        return out + 1;
    }
    size_t cut = units * (parts / 2) / parts * unit;
    if (all.count > parts) select_lowest(all, cut, ty_entries_axis(all.items, all.count));
    out = share_out((group){all.items, cut}, parts / 2, unit, out);
    return share_out((group){all.items + cut, all.count - cut}, parts - parts / 2, unit, out);
}

static size_t divide(group all, uint32_t depth, group shares[WIDTH]) {
    group *end = shares;
    size_t giants = all.count > (size_t)WIDTH * WIDTH && depth < GIANT_DEPTH ? gather_giants(all) : 0;
    if (giants) *end++ = (group){all.items, giants};
    group rest = {all.items + giants, all.count - giants};
    size_t parts = WIDTH - (size_t)(end - shares), unit = 1;
    while (unit * parts < rest.count) unit *= unit == 1 ? WIDTH - 1 : WIDTH; /* a spare lane saves a split */
    return (size_t)(share_out(rest, parts, unit, end) - shares);
}

static ty_tree_entry build_node(ty_box_tree *tree, group all, uint32_t depth) {
    uint32_t index = (uint32_t)tree->nodes.count++;
    if (depth > tree->height) tree->height = depth;
    ty_tree_node *node = &tree->nodes.items[index];
    ty_node_clear(node);
    group shares[WIDTH];
    for (size_t count = all.count ? divide(all, depth, shares) : 0; node->count < count; node->count++) {
        group share = shares[node->count];
        ty_tree_entry entry = share.count > 1 ? build_node(tree, share, depth + 1) : share.items[0];
        ty_node_set_bounds(node, node->count, &entry.bounds);
        node->children[node->count] = entry.child;
    }
    return (ty_tree_entry){ty_node_bounds(node), index};
}

/* It builds over the old nodes, so it first makes sure of the most room that it could need, and afterwards
 * gives back what it never touched. */
bool ty_tree_build(ty_box_tree *tree, ty_tree_entry *entries, size_t count) {
    if (!TY_RESERVE(tree->nodes, count + 1)) return false;
    tree->nodes.count = tree->edits = tree->spare = tree->height = 0;
    tree->count = count;
    build_node(tree, (group){entries, count}, 0);
    size_t room = tree->nodes.count + tree->height + 3; /* as ty_tree_reserve leaves it */
    ty_tree_node *fitted =
        room < tree->nodes.capacity ? realloc(tree->nodes.items, room * sizeof *fitted) : NULL;
    if (fitted) tree->nodes.items = fitted, tree->nodes.capacity = room;
    return true;
}

bool ty_tree_rebuild(ty_box_tree *tree) {
    ty_tree_entry *entries = malloc((tree->count + 1) * sizeof *entries);
    if (!entries) return false;
    size_t count = 0;
    for (size_t index = 0; index < tree->nodes.count; index++) {
        const ty_tree_node *node = &tree->nodes.items[index];
        for (uint32_t lane = 0; lane < node->count; lane++)
            if (node->children[lane] & TY_TREE_ITEM) entries[count++] = ty_node_entry(node, lane);
    }
    bool built = ty_tree_build(tree, entries, count);
    free(entries);
    for (uint32_t index = 0; built && index < tree->nodes.count; index++) {
        for (uint32_t lane = 0; lane < tree->nodes.items[index].count; lane++) {
            ty_tree_entry entry = ty_node_entry(&tree->nodes.items[index], lane);
            ty_tree_put(tree, index * WIDTH + lane, &entry);
        }
    }
    return built;
}
