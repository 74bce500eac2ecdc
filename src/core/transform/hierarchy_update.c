/* World matrices for a whole tree: local matrices four nodes at a time, then each times its parent's. */
#include "core/transform/hierarchy.h"
#include "core/transform/quad.h"

#define LANE(channel, component) TY_QUAD_AT(ty_array_lane(&local[channel], component) + first)

TY_INLINE void make_four_local_matrices(const ty_array local[TY_CHANNELS], size_t first, ty_mat3x4 *out) {
    ty_quad w = LANE(TY_ROTATION, 0), x = LANE(TY_ROTATION, 1), y = LANE(TY_ROTATION, 2),
            z = LANE(TY_ROTATION, 3);
    ty_quad ww = w * w, xx = x * x, yy = y * y, zz = z * z;
    ty_quad wx = w * x, wy = w * y, wz = w * z, xy = x * y, xz = x * z, yz = y * z;
    ty_quad unit = 1 / ((ww + xx) + (yy + zz));
    ty_quad sx = LANE(TY_SCALE, 0) * unit, sy = LANE(TY_SCALE, 1) * unit, sz = LANE(TY_SCALE, 2) * unit;
    ty_quad sx2 = sx + sx, sy2 = sy + sy, sz2 = sz + sz;
    ty_quad rows[3][4] = {
        {((ww + xx) - (yy + zz)) * sx, (xy - wz) * sy2, (xz + wy) * sz2, LANE(TY_POSITION, 0)},
        {(xy + wz) * sx2, ((ww + yy) - (xx + zz)) * sy, (yz - wx) * sz2, LANE(TY_POSITION, 1)},
        {(xz - wy) * sx2, (yz + wx) * sy2, ((ww + zz) - (xx + yy)) * sz, LANE(TY_POSITION, 2)},
    };
    for (int row = 0; row < 3; row++) {
        ty_quad_transpose(rows[row]);
        for (int i = 0; i < 4; i++) TY_QUAD_AT(out[i].m[row]) = rows[row][i];
    }
}

TY_INLINE void put_under_parent(ty_mat3x4 *world, size_t node, int32_t parent) {
    if (parent != TY_NO_PARENT) ty_quad_compose(&world[node], &world[parent], &world[node]);
}

/* The local matrices run a step ahead, so that their divisions overlap the products. */
TY_INLINE void update_in_order(const ty_hierarchy *tree) {
    size_t i = 0;
    if (tree->count > 0) make_four_local_matrices(tree->local, 0, tree->world);
    for (; i + 4 < tree->count; i += 4) {
        make_four_local_matrices(tree->local, i + 4, tree->world + i + 4);
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++) put_under_parent(tree->world, i + k, tree->parents[i + k]);
    }
    for (; i < tree->count; i++) put_under_parent(tree->world, i, tree->parents[i]);
}

TY_INLINE void update_in_any_order(const ty_hierarchy *tree) {
    for (size_t i = 0; i < tree->count; i += 4) make_four_local_matrices(tree->local, i, tree->world + i);
    for (size_t i = 0; i < tree->count; i++)
        put_under_parent(tree->world, tree->order[i], tree->parents[tree->order[i]]);
}

/* On a copy, which the compiler knows that no store changes. */
TY_INLINE void update(ty_hierarchy tree) {
    if (tree.in_order)
        update_in_order(&tree);
    else
        update_in_any_order(&tree);
}

static void update_base(const ty_hierarchy *tree) { update(*tree); }
TY_TARGET_AVX2 static void update_avx2(const ty_hierarchy *tree) { update(*tree); }

const ty_mat3x4 *ty_hierarchy_world(ty_hierarchy *tree) {
    if (tree->stale) (tree->level >= TY_CPU_AVX2 ? update_avx2 : update_base)(tree);
    tree->stale = false;
    tree->climbed = 0;
    return tree->world;
}

/* A node alone costs as much as CLIMB_COST of an update's, so many reads do better to update. */
enum { LONGEST_CLIMB = 64, CLIMB_COST = 8 };

static ty_mat3x4 local_matrix(const ty_hierarchy *tree, size_t node) {
    ty_mat3x4 four[4];
    make_four_local_matrices(tree->local, node - node % 4, four);
    return four[node % 4];
}

ty_mat3x4 ty_hierarchy_world_of(ty_hierarchy *tree, size_t node) {
    if (!tree->stale) return tree->world[node];
    size_t path[LONGEST_CLIMB] = {node}, depth = 1;
    for (int32_t above = tree->parents[node]; above != TY_NO_PARENT; above = tree->parents[above]) {
        if (depth == LONGEST_CLIMB) return ty_hierarchy_world(tree)[node];
        path[depth++] = (size_t)above;
    }
    tree->climbed += depth;
    if (tree->climbed * CLIMB_COST > tree->count) return ty_hierarchy_world(tree)[node];
    ty_mat3x4 world = local_matrix(tree, path[--depth]);
    while (depth > 0) {
        ty_mat3x4 below = local_matrix(tree, path[--depth]);
        ty_quad_compose(&below, &world, &below);
        world = below;
    }
    return world;
}

void ty_hierarchy_world_positions(ty_hierarchy *tree, const ty_array *positions) {
    const ty_mat3x4 *world = ty_hierarchy_world(tree);
    double *x = ty_array_lane(positions, 0), *y = ty_array_lane(positions, 1),
           *z = ty_array_lane(positions, 2);
    for (size_t i = 0; i < tree->count; i++)
        x[i] = world[i].m[0][3], y[i] = world[i].m[1][3], z[i] = world[i].m[2][3];
}
