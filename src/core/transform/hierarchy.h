/* Many nodes with fixed parents, stored and updated together. A skeleton's pose is one of these. */
#pragma once

#include "core/cpu.h"
#include "core/kernel/array.h"
#include "core/transform/node.h"

#include <stdint.h>

enum { TY_HIERARCHY_LIMIT = 1 << 24, TY_NO_PARENT = -1 };

static inline ty_array_kind ty_channel_kind(ty_channel channel) {
    return channel == TY_ROTATION ? TY_ARRAY_QUAT : TY_ARRAY_VEC3;
}

/* Nodes are numbered from 0, and no call checks a number. Read the fields; write through the calls. */
typedef struct {
    size_t count;
    int32_t *parents;
    uint32_t *order; /* the nodes, each after its parent */
    bool in_order;   /* `order` is 0, 1, 2, ... */
    bool stale;
    size_t climbed; /* nodes worked out singly since the last update */
    ty_cpu_level level;
    ty_array local[TY_CHANNELS];
    ty_mat3x4 *world; /* use ty_hierarchy_world */
} ty_hierarchy;

size_t ty_hierarchy_bytes(size_t count);

/* Every node starts as a root at the origin. See arena.h for `memory`. */
void ty_hierarchy_init(ty_hierarchy *tree, void *memory, size_t count);

/* Call after filling in `parents`, in any order. TY_INVALID, with `*culprit`, for a parent that is out of
 * range or for a cycle; the tree is then unusable until this succeeds. */
ty_status ty_hierarchy_link(ty_hierarchy *tree, size_t *culprit);

/* A copy of `from`, in ty_hierarchy_bytes(from->count) of memory. */
void ty_hierarchy_init_copy(ty_hierarchy *tree, void *memory, const ty_hierarchy *from);

/* Takes the local transforms of a tree of the same size. */
void ty_hierarchy_assign(ty_hierarchy *tree, const ty_hierarchy *from);

ty_trs ty_hierarchy_get(const ty_hierarchy *tree, size_t node);

/* `value` is a finite ty_vec3 or ty_quat, as the channel has it. */
void ty_hierarchy_set_channel(ty_hierarchy *tree, size_t node, ty_channel channel, const void *value);

/* TY_INVALID unless it is finite. */
ty_status ty_hierarchy_set(ty_hierarchy *tree, size_t node, ty_trs local);

/* One channel of every node. TY_INVALID, with nothing changed, for an array of the wrong kind or length,
 * or one that is not finite. */
ty_status ty_hierarchy_set_all(ty_hierarchy *tree, ty_channel channel, const ty_array *values);

/* Whether that would succeed. */
bool ty_hierarchy_accepts(const ty_hierarchy *tree, ty_channel channel, const ty_array *values);

/* Moves the local transforms a fraction, from 0 to 1, of the way to those of a tree of the same shape:
 * positions and scales in a straight line, rotations by slerp. Only `top` and its descendants, unless it is
 * TY_NO_PARENT. */
void ty_hierarchy_blend(ty_hierarchy *tree, const ty_hierarchy *toward, double fraction, int32_t top);

/* The world matrix of each node, brought up to date. */
const ty_mat3x4 *ty_hierarchy_world(ty_hierarchy *tree);

/* That of one node, with the same bits. After a change it costs about the node's depth, not the tree's size.
 */
ty_mat3x4 ty_hierarchy_world_of(ty_hierarchy *tree, size_t node);

/* Into an array of vec3 with an element for each node. */
void ty_hierarchy_world_positions(ty_hierarchy *tree, const ty_array *positions);
