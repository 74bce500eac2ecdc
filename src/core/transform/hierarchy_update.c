/* World matrices for a whole tree: local matrices four nodes at a time, then each times its parent's. */
#include "core/transform/hierarchy.h"
#include "core/transform/quad.h"

#define LANE(channel, component) TY_QUAD_AT(ty_array_lane(&local[channel], component) + first)

/* Of four rotations: 1 / their squared lengths, and their matrices' diagonals before that factor. */
typedef struct {
    ty_quad unit, xx, yy, zz;
} squares;

TY_INLINE void square_four(const ty_array local[TY_CHANNELS], size_t first, squares *out) {
    ty_quad w = LANE(TY_ROTATION, 0), x = LANE(TY_ROTATION, 1), y = LANE(TY_ROTATION, 2),
            z = LANE(TY_ROTATION, 3);
    ty_quad ww = w * w, xx = x * x, yy = y * y, zz = z * z;
    *out = (squares){1 / ((ww + xx) + (yy + zz)), (ww + xx) - (yy + zz), (ww - xx) + (yy - zz),
                     (ww - xx) - (yy - zz)};
}

TY_INLINE void finish_four(const ty_array local[TY_CHANNELS], size_t first, const squares *s,
                           ty_mat3x4 *out) {
    ty_quad w = LANE(TY_ROTATION, 0), x = LANE(TY_ROTATION, 1), y = LANE(TY_ROTATION, 2),
            z = LANE(TY_ROTATION, 3);
    ty_quad sx = LANE(TY_SCALE, 0) * s->unit, sy = LANE(TY_SCALE, 1) * s->unit,
            sz = LANE(TY_SCALE, 2) * s->unit;
    ty_quad wx = w * x, wy = w * y, wz = w * z, xy = x * y, xz = x * z, yz = y * z;
    ty_quad sx2 = sx + sx, sy2 = sy + sy, sz2 = sz + sz;
    ty_quad rows[3][4] = {
        {s->xx * sx, (xy - wz) * sy2, (xz + wy) * sz2, LANE(TY_POSITION, 0)},
        {(xy + wz) * sx2, s->yy * sy, (yz - wx) * sz2, LANE(TY_POSITION, 1)},
        {(xz - wy) * sx2, (yz + wx) * sy2, s->zz * sz, LANE(TY_POSITION, 2)},
    };
    for (int row = 0; row < 3; row++) {
        ty_quad_transpose(rows[row]);
        for (int i = 0; i < 4; i++) TY_QUAD_AT(out[i].m[row]) = rows[row][i];
    }
}

TY_INLINE void make_four_local_matrices(const ty_array local[TY_CHANNELS], size_t first, ty_mat3x4 *out) {
    squares s;
    square_four(local, first, &s);
    finish_four(local, first, &s, out);
}

TY_INLINE void put_under_parent(ty_mat3x4 *world, size_t node, int32_t parent) {
    if (parent != TY_NO_PARENT) ty_quad_compose(&world[node], &world[parent], &world[node]);
}

TY_INLINE void copy_four_positions(const ty_mat3x4 *world, size_t first, const ty_array *positions) {
    const ty_mat3x4 *m = world + first;
    for (int axis = 0; axis < 3; axis++)
        TY_QUAD_AT(ty_array_lane(positions, axis) + first) =
            (ty_quad){m[0].m[axis][3], m[1].m[axis][3], m[2].m[axis][3], m[3].m[axis][3]};
}

/* The squares run two steps ahead of the products, and the local matrices one, so that none waits for
 * another. Returns how many positions it copied, if they are wanted. */
TY_INLINE size_t update_in_order(const ty_hierarchy *tree, const ty_array *positions) {
    enum { AHEAD = 32 }; /* nodes */
    size_t i = 0, last = (tree->count - 1) / 4 * 4;
    squares next;
    make_four_local_matrices(tree->local, 0, tree->world);
    square_four(tree->local, last > 0 ? 4 : 0, &next);
    for (; i < last; i += 4) {
        finish_four(tree->local, i + 4, &next, tree->world + i + 4);
        square_four(tree->local, i + 8 < last ? i + 8 : last, &next);
        ty_prefetch(&tree->world[i + AHEAD < last ? i + AHEAD : last], sizeof(ty_mat3x4[4]));
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++) put_under_parent(tree->world, i + k, tree->parents[i + k]);
        if (positions) copy_four_positions(tree->world, i, positions);
    }
    for (; i < tree->count; i++) put_under_parent(tree->world, i, tree->parents[i]);
    return last;
}

TY_INLINE void update_in_any_order(const ty_hierarchy *tree) {
    for (size_t i = 0; i < tree->count; i += 4) make_four_local_matrices(tree->local, i, tree->world + i);
    for (size_t i = 0; i < tree->count; i++)
        put_under_parent(tree->world, tree->order[i], tree->parents[tree->order[i]]);
}

/* On copies, which the compiler knows that no store changes. */
TY_INLINE void update(ty_hierarchy tree, const ty_array *wanted) {
    const ty_array positions = wanted ? *wanted : (ty_array){0};
    size_t copied = 0;
    if (tree.stale && tree.in_order)
        copied = update_in_order(&tree, wanted ? &positions : NULL);
    else if (tree.stale)
        update_in_any_order(&tree);
    for (; wanted && copied < tree.count; copied += 4) copy_four_positions(tree.world, copied, &positions);
}

static void update_base(const ty_hierarchy *tree, const ty_array *positions) { update(*tree, positions); }
TY_TARGET_AVX2 static void update_avx2(const ty_hierarchy *tree, const ty_array *positions) {
    update(*tree, positions);
}

static void refresh(ty_hierarchy *tree, const ty_array *positions) {
    if (tree->count > 0) (tree->level >= TY_CPU_AVX2 ? update_avx2 : update_base)(tree, positions);
    tree->stale = false;
    tree->climbed = 0;
}

const ty_mat3x4 *ty_hierarchy_world(ty_hierarchy *tree) {
    if (tree->stale) refresh(tree, NULL);
    return tree->world;
}

void ty_hierarchy_world_positions(ty_hierarchy *tree, const ty_array *positions) { refresh(tree, positions); }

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
