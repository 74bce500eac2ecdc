/* Inserting, removing and moving single items. */
#include <stdlib.h>

#include "core/physics/tree/floats.h"
#include "core/physics/tree/node.h"

enum { WIDTH = TY_TREE_WIDTH, LEAST_AFTER_SPLIT = 3 };

void ty_tree_free(ty_box_tree *tree) {
    free(tree->nodes.items);
    free(tree->places.items);
    *tree = (ty_box_tree){0};
}

size_t ty_tree_bytes(const ty_box_tree *tree) {
    return tree->nodes.capacity * sizeof(ty_tree_node) + tree->places.capacity * sizeof(uint32_t);
}

static float least_of(ty_floats v) {
    v = ty_floats_min(v, (ty_floats){v[2], v[3], v[0], v[1]});
    return ty_floats_min(v, (ty_floats){v[1], v[0], v[3], v[2]})[0];
}

ty_bounds ty_node_bounds(const ty_tree_node *node) {
    ty_bounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        const float *low = node->sides[0][axis], *high = node->sides[1][axis];
        bounds.low[axis] = least_of(ty_floats_min(ty_floats_load(low), ty_floats_load(low + 4)));
        bounds.high[axis] = -least_of(-ty_floats_max(ty_floats_load(high), ty_floats_load(high + 4)));
    }
    return bounds;
}

/* Makes the boxes above a node fit again. */
static void refit_above(ty_box_tree *tree, uint32_t index) {
    while (index != 0) {
        const ty_tree_node *node = &tree->nodes.items[index];
        ty_tree_node *parent = &tree->nodes.items[node->place / WIDTH];
        ty_bounds now = ty_node_bounds(node), before = ty_node_entry(parent, node->place % WIDTH).bounds;
        if (ty_bounds_contain(&now, &before) && ty_bounds_contain(&before, &now)) return;
        ty_node_set_bounds(parent, node->place % WIDTH, &now);
        index = node->place / WIDTH;
    }
}

static uint32_t new_node(ty_box_tree *tree) {
    uint32_t index = tree->spare;
    if (index)
        tree->spare = tree->nodes.items[index].place;
    else
        index = (uint32_t)tree->nodes.count++;
    ty_node_clear(&tree->nodes.items[index]);
    return index;
}

/* What it costs to put a box under each of four lanes: mostly growth, and among equals the smaller. */
static ty_floats insertion_costs(const ty_tree_node *node, int first, const ty_bounds *bounds) {
    ty_floats now[3], grown[3];
    for (int axis = 0; axis < 3; axis++) {
        ty_floats low = ty_floats_load(&node->sides[0][axis][first]);
        ty_floats high = ty_floats_load(&node->sides[1][axis][first]);
        now[axis] = high - low;
        grown[axis] = ty_floats_max(high, ty_floats_splat(bounds->high[axis])) -
                      ty_floats_min(low, ty_floats_splat(bounds->low[axis]));
    }
    ty_floats area = now[0] * now[1] + now[1] * now[2] + now[2] * now[0];
    ty_floats cost = grown[0] * grown[1] + grown[1] * grown[2] + grown[2] * grown[0] - area * 0.97F;
    return ty_floats_max(cost, -cost); /* an empty lane's is infinite */
}

static uint32_t cheapest_lane(const ty_tree_node *node, const ty_bounds *bounds) {
    ty_floats first = insertion_costs(node, 0, bounds), second = insertion_costs(node, 4, bounds);
    ty_floats least = ty_floats_splat(least_of(ty_floats_min(first, second)));
    return (uint32_t)__builtin_ctz(ty_floats_bits(first == least) | ty_floats_bits(second == least) << 4);
}

/* The node that should take the box. The boxes above it grow on the way down. */
static uint32_t descend(ty_box_tree *tree, const ty_bounds *bounds) {
    uint32_t index = 0;
    for (ty_tree_node *node = tree->nodes.items; node->count > 0; node = &tree->nodes.items[index]) {
        uint32_t lane = cheapest_lane(node, bounds);
        ty_tree_entry entry = ty_node_entry(node, lane);
        if (entry.child & TY_TREE_ITEM) break;
        ty_bounds_grow(&entry.bounds, bounds);
        ty_node_set_bounds(node, lane, &entry.bounds);
        index = entry.child;
    }
    return index;
}

/* Sorts one entry more than fits, and returns where to cut them for the least area. */
static int plan_split(ty_tree_entry entries[WIDTH + 1]) {
    int axis = ty_entries_axis(entries, WIDTH + 1);
    for (int i = 1; i <= WIDTH; i++) {
        ty_tree_entry entry = entries[i];
        int j = i;
        for (; j > 0 && ty_entry_key(&entries[j - 1], axis) > ty_entry_key(&entry, axis); j--)
            entries[j] = entries[j - 1];
        entries[j] = entry;
    }
    float costs[WIDTH + 2] = {0};
    ty_bounds before = ty_bounds_empty(), after = ty_bounds_empty();
    for (int i = 0; i <= WIDTH; i++) {
        ty_bounds_grow(&before, &entries[i].bounds);
        ty_bounds_grow(&after, &entries[WIDTH - i].bounds);
        costs[i + 1] += ty_bounds_area(&before);
        costs[WIDTH - i] += ty_bounds_area(&after);
    }
    int best = WIDTH / 2;
    for (int cut = LEAST_AFTER_SPLIT; cut <= WIDTH + 1 - LEAST_AFTER_SPLIT; cut++)
        if (costs[cut] < costs[best]) best = cut;
    return best;
}

static ty_tree_entry fill_node(ty_box_tree *tree, uint32_t index, const ty_tree_entry *entries, int count) {
    for (int i = 0; i < count; i++) ty_tree_append(tree, index, &entries[i]);
    return (ty_tree_entry){ty_node_bounds(&tree->nodes.items[index]), index};
}

/* Adds an entry to a node, splitting it and those above while they are full. */
static void add_entry(ty_box_tree *tree, uint32_t index, ty_tree_entry entry) {
    while (tree->nodes.items[index].count == WIDTH) {
        ty_tree_node *node = &tree->nodes.items[index];
        ty_tree_entry entries[WIDTH + 1];
        for (uint32_t lane = 0; lane < WIDTH; lane++) entries[lane] = ty_node_entry(node, lane);
        entries[WIDTH] = entry;
        int cut = plan_split(entries);
        ty_node_clear(node);
        ty_tree_entry kept = fill_node(tree, index == 0 ? new_node(tree) : index, entries, cut);
        entry = fill_node(tree, new_node(tree), entries + cut, WIDTH + 1 - cut);
        if (index == 0) {
            ty_tree_append(tree, 0, &kept);
            tree->height++;
        } else {
            ty_tree_put(tree, node->place, &kept);
            index = node->place / WIDTH;
        }
    }
    ty_tree_append(tree, index, &entry);
}

bool ty_tree_reserve(ty_box_tree *tree, uint32_t item) {
    if (tree->height + 1 >= TY_TREE_MAX_HEIGHT && !ty_tree_rebuild(tree)) return false;
    return TY_RESERVE(tree->places, (size_t)item + 1) &&
           TY_RESERVE(tree->nodes, tree->nodes.count + tree->height + 3);
}

void ty_tree_insert(ty_box_tree *tree, uint32_t item, const ty_bounds *bounds) {
    if (tree->nodes.count == 0) new_node(tree);
    add_entry(tree, descend(tree, bounds), (ty_tree_entry){*bounds, item | TY_TREE_ITEM});
    tree->count++;
    tree->edits++;
}

void ty_tree_remove(ty_box_tree *tree, uint32_t item) {
    uint32_t place = tree->places.items[item], index = place / WIDTH;
    ty_tree_node *node = &tree->nodes.items[index];
    ty_tree_entry last = ty_node_entry(node, --node->count);
    ty_bounds empty = ty_bounds_empty();
    ty_tree_put(tree, place, &last);
    ty_node_set_bounds(node, node->count, &empty);
    tree->count--;
    if (node->count == 1 && index != 0) { /* an only child takes its parent's place */
        ty_tree_entry only = ty_node_entry(node, 0);
        uint32_t above = node->place;
        ty_tree_put(tree, above, &only);
        node->place = tree->spare;
        node->count = 0;
        tree->spare = index;
        index = above / WIDTH;
    }
    refit_above(tree, index);
}

static bool fits_in_node(const ty_box_tree *tree, uint32_t index, const ty_bounds *bounds) {
    if (index == 0) return tree->count <= WIDTH;
    uint32_t place = tree->nodes.items[index].place;
    ty_tree_entry above = ty_node_entry(&tree->nodes.items[place / WIDTH], place % WIDTH);
    return ty_bounds_contain(&above.bounds, bounds);
}

void ty_tree_move(ty_box_tree *tree, uint32_t item, const ty_bounds *bounds) {
    if (!fits_in_node(tree, tree->places.items[item] / WIDTH, bounds) && ty_tree_reserve(tree, item)) {
        ty_tree_remove(tree, item);
        ty_tree_insert(tree, item, bounds);
        return;
    }
    uint32_t place = tree->places.items[item];
    ty_node_set_bounds(&tree->nodes.items[place / WIDTH], place % WIDTH, bounds);
    refit_above(tree, place / WIDTH);
}
