#include "core/physics/tree/walk.h"

#include "core/cpu.h"
#include "core/physics/tree/node.h"

#define ROUNDING 1.000001 /* covers what single precision loses on the way to a distance */

int ty_tree_gather(const ty_box_tree *tree, const ty_bounds *bounds, ty_tree_node *groups, int most) {
    uint32_t stack[TY_WALK_DEPTH], found = 0;
    stack[0] = 0;
    for (int count = tree->count > 0; count > 0;) {
        const ty_tree_node *node = &tree->nodes.items[stack[--count]];
        for (unsigned lanes = ty_node_overlaps(node, 0, bounds) | ty_node_overlaps(node, 4, bounds); lanes;
             lanes &= lanes - 1) {
            ty_tree_entry entry = ty_node_entry(node, __builtin_ctz(lanes));
            if (!(entry.child & TY_TREE_ITEM)) {
                stack[count++] = entry.child;
                continue;
            }
            if (found == (uint32_t)most * TY_TREE_WIDTH) return -1;
            ty_tree_node *group = &groups[found / TY_TREE_WIDTH];
            if (found % TY_TREE_WIDTH == 0) ty_node_clear(group);
            ty_node_set_bounds(group, found % TY_TREE_WIDTH, &entry.bounds);
            group->children[found++ % TY_TREE_WIDTH] = entry.child & ~TY_TREE_ITEM;
        }
    }
    return (int)((found + TY_TREE_WIDTH - 1) / TY_TREE_WIDTH);
}

/* Sets the distances of four lanes, and returns which are within the limit. */
typedef unsigned measure_fn(const ty_ordered_walk *, const ty_tree_node *, int first, float limit,
                            float *out);

TY_INLINE uint32_t next_in_order(ty_ordered_walk *walk, float limit, measure_fn *measure) {
    for (int count = walk->count; count > 0;) {
        if (walk->stack[--count].distance > limit) continue;
        uint32_t child = walk->stack[count].child;
        if (child & TY_TREE_ITEM) {
            walk->count = count;
            return child & ~TY_TREE_ITEM;
        }
        const ty_tree_node *node = &walk->nodes[child];
        float distances[TY_TREE_WIDTH];
        unsigned lanes = measure(walk, node, 0, limit, distances) | measure(walk, node, 4, limit, distances);
        for (int base = count; lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes), at = count++;
            for (; at > base && walk->stack[at - 1].distance < distances[lane]; at--)
                walk->stack[at] = walk->stack[at - 1];
            walk->stack[at].child = node->children[lane];
            walk->stack[at].distance = distances[lane];
        }
    }
    return TY_NONE;
}

void ty_path_walk_start(ty_ordered_walk *walk, const ty_box_tree *tree, ty_vec3 from, ty_vec3 delta,
                        ty_vec3 extent) {
    ty_bounds box = ty_bounds_along(from, from, extent);
    const double along[3] = {delta.x, delta.y, delta.z};
    for (int axis = 0; axis < 3; axis++) {
        const float sides[2] = {box.low[axis], box.high[axis]};
        int backward = signbit(along[axis]) != 0;
        walk->backward[axis] = backward;
        walk->front[axis] = sides[!backward];
        walk->back[axis] = sides[backward];
        walk->inverse[axis] = (float)copysign(1 / ty_max(fabs(along[axis]), 1e-30), along[axis]);
    }
    walk->nodes = tree->nodes.items;
    walk->count = tree->count > 0;
    walk->stack[0].child = 0;
    walk->stack[0].distance = 0;
}

TY_INLINE unsigned measure_path(const ty_ordered_walk *walk, const ty_tree_node *node, int first, float limit,
                                float *out) {
    ty_floats enter = ty_floats_splat(0), leave = ty_floats_splat(limit);
    for (int axis = 0; axis < 3; axis++) {
        ty_floats near = ty_floats_load(&node->sides[walk->backward[axis]][axis][first]);
        ty_floats far = ty_floats_load(&node->sides[1 - walk->backward[axis]][axis][first]);
        enter = ty_floats_max(enter, (near - walk->front[axis]) * walk->inverse[axis]);
        leave = ty_floats_min(leave, (far - walk->back[axis]) * walk->inverse[axis]);
    }
    ty_floats_store(out + first, enter);
    return ty_floats_bits(enter <= leave * (float)ROUNDING) << first;
}

uint32_t ty_path_walk_next(ty_ordered_walk *walk, double limit) {
    return next_in_order(walk, (float)(limit * ROUNDING), measure_path);
}

void ty_near_walk_start(ty_ordered_walk *walk, const ty_box_tree *tree, ty_vec3 point) {
    ty_path_walk_start(walk, tree, point, ty_vec3_splat(1), ty_vec3_splat(0));
}

TY_INLINE unsigned measure_near(const ty_ordered_walk *walk, const ty_tree_node *node, int first, float limit,
                                float *out) {
    ty_floats squared = ty_floats_splat(0);
    for (int axis = 0; axis < 3; axis++) {
        ty_floats gap = ty_floats_max(ty_floats_load(&node->sides[0][axis][first]) - walk->front[axis],
                                      walk->back[axis] - ty_floats_load(&node->sides[1][axis][first]));
        gap = ty_floats_max(gap, ty_floats_splat(0));
        squared += gap * gap;
    }
    ty_floats_store(out + first, squared);
    return ty_floats_bits(squared <= ty_floats_splat(limit)) << first;
}

uint32_t ty_near_walk_next(ty_ordered_walk *walk, double limit) {
    return next_in_order(walk, (float)ty_min(limit * limit * ROUNDING, 1e30), measure_near);
}
