#include "core/transform/hierarchy.h"

#include "core/transform/arena.h"
#include "core/transform/quad.h"

static size_t lay_out(ty_hierarchy *tree, void *memory, size_t count) {
    ty_fixed_arena arena = {memory, 0};
    size_t padded = 4 * ty_quads_for(count);
    *tree = (ty_hierarchy){.count = count, .in_order = true, .stale = true, .level = ty_cpu_best()};
    tree->parents = ty_fixed_arena_take(&arena, count, sizeof *tree->parents);
    tree->order = ty_fixed_arena_take(&arena, count, sizeof *tree->order);
    tree->world = ty_fixed_arena_take(&arena, padded, sizeof *tree->world);
    for (ty_channel channel = 0; channel < TY_CHANNELS; channel++) {
        void *lanes = ty_fixed_arena_take(&arena, ty_array_bytes(ty_channel_kind(channel), count), 1);
        if (lanes) tree->local[channel] = ty_array_in(lanes, ty_channel_kind(channel), count);
        tree->local[channel].count = count;
    }
    return arena.used;
}

size_t ty_hierarchy_bytes(size_t count) { return lay_out(&(ty_hierarchy){0}, NULL, count); }

void ty_hierarchy_init(ty_hierarchy *tree, void *memory, size_t count) {
    lay_out(tree, memory, count);
    ty_array_fill(&tree->local[TY_ROTATION], 0, count, &TY_QUAT_IDENTITY);
    ty_array_fill(&tree->local[TY_SCALE], 0, count, &(ty_vec3){1, 1, 1});
    for (size_t i = 0; i < count; i++) {
        tree->parents[i] = TY_NO_PARENT;
        tree->order[i] = (uint32_t)i;
    }
}

/* A byte for each node, all zero, borrowed from the world matrices. */
static uint8_t *borrow_marks(ty_hierarchy *tree) {
    tree->stale = true;
    return memset(tree->world, 0, tree->count);
}

enum { UNSEEN, ON_THIS_CLIMB, LISTED };

/* Lists a node after those of its ancestors that are not listed yet. Returns a node on a cycle, if any. */
static int32_t list_with_ancestors(ty_hierarchy *tree, uint8_t *marks, int32_t node, size_t *listed) {
    int32_t above = node;
    for (; above != TY_NO_PARENT && marks[above] == UNSEEN; above = tree->parents[above]) {
        marks[above] = ON_THIS_CLIMB;
        ++*listed;
    }
    if (above != TY_NO_PARENT && marks[above] == ON_THIS_CLIMB) return above;
    for (size_t place = *listed; node != above; node = tree->parents[node]) {
        tree->order[--place] = (uint32_t)node;
        marks[node] = LISTED;
    }
    return TY_NO_PARENT;
}

ty_status ty_hierarchy_link(ty_hierarchy *tree, size_t *culprit) {
    int32_t count = (int32_t)tree->count;
    tree->in_order = true;
    for (int32_t i = 0; i < count; i++) {
        if (tree->parents[i] < TY_NO_PARENT || tree->parents[i] >= count)
            return *culprit = (size_t)i, TY_INVALID;
        tree->in_order &= tree->parents[i] < i;
    }
    uint8_t *marks = borrow_marks(tree);
    size_t listed = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t looped = list_with_ancestors(tree, marks, i, &listed);
        if (looped != TY_NO_PARENT) return *culprit = (size_t)looped, TY_INVALID;
    }
    return TY_OK;
}

void ty_hierarchy_init_copy(ty_hierarchy *tree, void *memory, const ty_hierarchy *from) {
    lay_out(tree, memory, from->count);
    memcpy(tree->parents, from->parents, from->count * sizeof *from->parents);
    memcpy(tree->order, from->order, from->count * sizeof *from->order);
    tree->in_order = from->in_order;
    ty_hierarchy_assign(tree, from);
}

void ty_hierarchy_assign(ty_hierarchy *tree, const ty_hierarchy *from) {
    for (ty_channel channel = 0; channel < TY_CHANNELS; channel++)
        ty_array_copy(&tree->local[channel], 0, &from->local[channel], 0, tree->count);
    tree->stale = true;
}

ty_trs ty_hierarchy_get(const ty_hierarchy *tree, size_t node) {
    const ty_array *turns = &tree->local[TY_ROTATION];
    ty_quat rotation = {ty_array_lane(turns, 0)[node], ty_array_lane(turns, 1)[node],
                        ty_array_lane(turns, 2)[node], ty_array_lane(turns, 3)[node]};
    return (ty_trs){ty_array_point(&tree->local[TY_POSITION], node), rotation,
                    ty_array_point(&tree->local[TY_SCALE], node)};
}

/* Rotations are kept at a size that is safe to square, so that the update need not look. */
void ty_hierarchy_set_channel(ty_hierarchy *tree, size_t node, ty_channel channel, const void *value) {
    ty_quat rotation;
    if (channel == TY_ROTATION) {
        rotation = ty_quat_rescale(*(const ty_quat *)value);
        value = &rotation;
    }
    ty_array_set(&tree->local[channel], node, value);
    tree->stale = true;
}

ty_status ty_hierarchy_set(ty_hierarchy *tree, size_t node, ty_trs local) {
    if (!ty_trs_is_finite(local)) return TY_INVALID;
    ty_hierarchy_set_channel(tree, node, TY_POSITION, &local.position);
    ty_hierarchy_set_channel(tree, node, TY_ROTATION, &local.rotation);
    ty_hierarchy_set_channel(tree, node, TY_SCALE, &local.scale);
    return TY_OK;
}

/* Whether every element's squared length is finite and in range; a zero vec3 is, but not a zero quat. */
TY_INLINE bool are_ordinary(const ty_array *values) {
    int width = ty_array_width(values->kind);
    double least = values->kind == TY_ARRAY_QUAT ? 0x1p-400 : 0;
    int64_t odd = 0;
    const double *a = ty_array_lane(values, 0), *b = ty_array_lane(values, 1), *c = ty_array_lane(values, 2);
    const double *d = ty_array_lane(values, width - 1);
    for (size_t i = 0; i < values->count; i++) {
        double squared = (a[i] * a[i] + b[i] * b[i]) + (c[i] * c[i] + d[i] * d[i]);
        odd |= squared >= least && squared <= 0x1p400 ? 0 : -1;
    }
    return !odd;
}

static bool are_ordinary_base(const ty_array *values) { return are_ordinary(values); }
TY_TARGET_AVX2 static bool are_ordinary_avx2(const ty_array *values) { return are_ordinary(values); }

static bool fits_as_it_is(const ty_hierarchy *tree, const ty_array *values) {
    return (tree->level >= TY_CPU_AVX2 ? are_ordinary_avx2 : are_ordinary_base)(values);
}

static bool matches(const ty_hierarchy *tree, ty_channel channel, const ty_array *values) {
    return values->kind == ty_channel_kind(channel) && values->count == tree->count;
}

static bool are_finite(const ty_array *values) {
    for (int c = 0; c < ty_array_width(values->kind); c++)
        for (size_t i = 0; i < values->count; i++)
            if (!isfinite(ty_array_lane(values, c)[i])) return false;
    return true;
}

bool ty_hierarchy_accepts(const ty_hierarchy *tree, ty_channel channel, const ty_array *values) {
    return matches(tree, channel, values) && (fits_as_it_is(tree, values) || are_finite(values));
}

static ty_status set_each(ty_hierarchy *tree, ty_channel channel, const ty_array *values) {
    if (!are_finite(values)) return TY_INVALID;
    for (size_t i = 0; i < values->count; i++) {
        ty_quat value;
        ty_array_get(values, i, &value);
        ty_hierarchy_set_channel(tree, i, channel, &value);
    }
    return TY_OK;
}

ty_status ty_hierarchy_set_all(ty_hierarchy *tree, ty_channel channel, const ty_array *values) {
    if (!matches(tree, channel, values)) return TY_INVALID;
    if (!fits_as_it_is(tree, values)) return set_each(tree, channel, values);
    ty_array_copy(&tree->local[channel], 0, values, 0, tree->count);
    tree->stale = true;
    return TY_OK;
}
