/* A tree of boxes, eight to a node. It is edited as an R-tree is, and built afresh when it has worn. */
#pragma once

#include <stdint.h>

#include "core/list.h"
#include "core/math/vec3.h"

#define TY_TREE_WIDTH 8
#define TY_TREE_MAX_HEIGHT 40
#define TY_TREE_ITEM 0x80000000U /* set in a child that is an item, not a node */
#define TY_NONE UINT32_MAX

/* Single precision, rounded outward. */
typedef struct {
    float low[3], high[3];
} ty_bounds;

/* Lanes past `count` hold an inverted box, which meets nothing. A place is node * TY_TREE_WIDTH + lane. */
typedef struct {
    float sides[2][3][TY_TREE_WIDTH]; /* low or high, axis, lane */
    uint32_t children[TY_TREE_WIDTH];
    uint32_t place; /* in its parent; for a spare node, the next spare one */
    uint32_t count;
} ty_tree_node;

/* Empty when zeroed. The root is node 0. */
typedef struct {
    TY_LIST(ty_tree_node) nodes;
    TY_LIST(uint32_t) places; /* by item */
    uint32_t spare, height;
    size_t count, edits;
} ty_box_tree;

typedef struct {
    ty_bounds bounds;
    uint32_t child;
} ty_tree_entry;

static inline float ty_float_below(double x) { return (float)(x - (fabs(x) * 0x1p-23 + 1e-30)); }
static inline float ty_float_above(double x) { return (float)(x + (fabs(x) * 0x1p-23 + 1e-30)); }

static inline ty_bounds ty_bounds_of(ty_vec3 low, ty_vec3 high) {
    return (ty_bounds){{ty_float_below(low.x), ty_float_below(low.y), ty_float_below(low.z)},
                       {ty_float_above(high.x), ty_float_above(high.y), ty_float_above(high.z)}};
}

/* Of a box with these half extents, on its way between two points. */
static inline ty_bounds ty_bounds_along(ty_vec3 from, ty_vec3 to, ty_vec3 extent) {
    return ty_bounds_of(ty_vec3_sub(ty_vec3_min(from, to), extent),
                        ty_vec3_add(ty_vec3_max(from, to), extent));
}

static inline ty_bounds ty_bounds_empty(void) {
    return (ty_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void ty_bounds_grow(ty_bounds *bounds, const ty_bounds *other) {
    for (int axis = 0; axis < 3; axis++) {
        bounds->low[axis] = other->low[axis] < bounds->low[axis] ? other->low[axis] : bounds->low[axis];
        bounds->high[axis] = other->high[axis] > bounds->high[axis] ? other->high[axis] : bounds->high[axis];
    }
}

static inline bool ty_bounds_contain(const ty_bounds *outer, const ty_bounds *inner) {
    bool inside = true;
    for (int axis = 0; axis < 3; axis++)
        inside &= (outer->low[axis] <= inner->low[axis]) & (outer->high[axis] >= inner->high[axis]);
    return inside;
}

static inline bool ty_bounds_meet(const ty_bounds *a, const ty_bounds *b) {
    bool meet = true;
    for (int axis = 0; axis < 3; axis++)
        meet &= (a->low[axis] <= b->high[axis]) & (a->high[axis] >= b->low[axis]);
    return meet;
}

/* Half the surface, which is what a chance ray is likely to meet. */
static inline float ty_bounds_area(const ty_bounds *b) {
    float x = b->high[0] - b->low[0], y = b->high[1] - b->low[1], z = b->high[2] - b->low[2];
    return x * y + y * z + z * x;
}

void ty_tree_free(ty_box_tree *tree);
size_t ty_tree_bytes(const ty_box_tree *tree);

/* After this succeeds, one ty_tree_insert of the item cannot fail. */
bool ty_tree_reserve(ty_box_tree *tree, uint32_t item);
void ty_tree_insert(ty_box_tree *tree, uint32_t item, const ty_bounds *bounds);
void ty_tree_remove(ty_box_tree *tree, uint32_t item);
void ty_tree_move(ty_box_tree *tree, uint32_t item, const ty_bounds *bounds);

/* ty_tree_build makes a tree that is never edited, from entries with TY_TREE_ITEM set, which it reorders.
 * Both leave the tree as it was when memory runs out. */
bool ty_tree_build(ty_box_tree *tree, ty_tree_entry *entries, size_t count);
bool ty_tree_rebuild(ty_box_tree *tree);

/* Rebuilds after `patience` edits for each item, which keeps the cost of an edit constant on average. */
static inline void ty_tree_tidy(ty_box_tree *tree, double patience) {
    if ((double)tree->edits > (double)tree->count * patience + TY_TREE_WIDTH) ty_tree_rebuild(tree);
}
