/* Walking a tree for the items in a box, along a path or near a point. It must not change meanwhile. */
#pragma once

#include "core/physics/tree/floats.h"
#include "core/physics/tree/tree.h"

#define TY_WALK_DEPTH (TY_TREE_MAX_HEIGHT * TY_TREE_WIDTH)

typedef struct {
    const ty_tree_node *nodes;
    ty_bounds bounds;
    int count;
    uint32_t stack[TY_WALK_DEPTH];
} ty_box_walk;

static inline void ty_box_walk_start(ty_box_walk *walk, const ty_box_tree *tree, const ty_bounds *bounds) {
    walk->nodes = tree->nodes.items;
    walk->bounds = *bounds;
    walk->count = tree->count > 0;
    walk->stack[0] = 0;
}

static inline unsigned ty_node_overlaps(const ty_tree_node *node, int first, const ty_bounds *bounds) {
    ty_float_flags meets = {-1, -1, -1, -1};
    for (int axis = 0; axis < 3; axis++)
        meets &= (ty_floats_load(&node->sides[0][axis][first]) <= ty_floats_splat(bounds->high[axis])) &
                 (ty_floats_load(&node->sides[1][axis][first]) >= ty_floats_splat(bounds->low[axis]));
    return ty_floats_bits(meets) << first;
}

/* The next item, or TY_NONE. */
static inline uint32_t ty_box_walk_next(ty_box_walk *walk) {
    const ty_bounds bounds = walk->bounds;
    for (int count = walk->count; count > 0;) {
        uint32_t child = walk->stack[--count];
        if (child & TY_TREE_ITEM) {
            walk->count = count;
            return child & ~TY_TREE_ITEM;
        }
        const ty_tree_node *node = &walk->nodes[child];
        unsigned lanes = ty_node_overlaps(node, 0, &bounds) | ty_node_overlaps(node, 4, &bounds);
        for (; lanes; lanes &= lanes - 1) walk->stack[count++] = node->children[__builtin_ctz(lanes)];
    }
    return TY_NONE;
}

/* Copies the items that meet a box into the lanes of spare nodes. Returns how many nodes, or -1 past `most`.
 */
int ty_tree_gather(const ty_box_tree *tree, const ty_bounds *bounds, ty_tree_node *groups, int most);

/* Visits nearer boxes first, and drops those beyond a limit that may shrink as it goes. */
typedef struct {
    const ty_tree_node *nodes;
    float front[3], back[3]; /* the sides of the moving box that lead and trail */
    float inverse[3];
    int backward[3];
    int count;
    struct {
        uint32_t child;
        float distance;
    } stack[TY_WALK_DEPTH];
} ty_ordered_walk;

/* Follows a box with these half extents along from + delta * t. Limits are values of t. */
void ty_path_walk_start(ty_ordered_walk *walk, const ty_box_tree *tree, ty_vec3 from, ty_vec3 delta,
                        ty_vec3 extent);
uint32_t ty_path_walk_next(ty_ordered_walk *walk, double limit);

/* Spreads out from a point. Limits are distances. */
void ty_near_walk_start(ty_ordered_walk *walk, const ty_box_tree *tree, ty_vec3 point);
uint32_t ty_near_walk_next(ty_ordered_walk *walk, double limit);
