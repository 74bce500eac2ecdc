/* Linear-blend skinning: each vertex follows a weighted sum of up to four bones' matrices. Like a
 * graphics card, it works in single precision. */
#pragma once

#include <assert.h>

#include "core/transform/hierarchy.h"

enum { TY_INFLUENCES = 4, TY_SKIN_GROUP = 8 };
static_assert(TY_ARRAY_GROUP % TY_SKIN_GROUP == 0,
              "the last group of vertices must fit in the padding of a lane");

/* A bone as one skin uses it. */
typedef struct {
    ty_mat3x4 offset; /* from the mesh's space to the bone's */
    uint64_t bone;
} ty_joint;

/* Weights count in proportion to their sum. A joint with no weight is not looked at. */
typedef struct {
    uint32_t joints[TY_INFLUENCES];
    double weights[TY_INFLUENCES];
} ty_influences;

typedef struct {
    size_t vertex_count, joint_count;
    ty_cpu_level level;
    ty_joint *joints;
    struct ty_skin_matrix *matrices; /* of the joints, in the last pose */
    struct ty_skin_block *blocks;
} ty_skin;

size_t ty_skin_bytes(size_t vertex_count, size_t joint_count);

/* Then fill in the joints, of which there must be 1 to 2^26, and set each vertex. See arena.h for
 * `memory`. */
void ty_skin_init(ty_skin *skin, void *memory, size_t vertex_count, size_t joint_count);

/* Returns NULL, or the vertex's fault as a phrase such as "has no weight on any bone". */
const char *ty_skin_set_vertex(ty_skin *skin, size_t vertex, ty_vec3 position, ty_vec3 normal,
                               const ty_influences *influences);

/* The pose must have every bone that the joints name. */
void ty_skin_pose(ty_skin *skin, ty_hierarchy *pose);

/* Fills an array of vec3 with vertices in the last pose, from `first`, a multiple of TY_SKIN_GROUP. `normals`
 * is NULL or as long; each comes out with a length of 1, or zero if it was zero. */
void ty_skin_deform(const ty_skin *skin, size_t first, const ty_array *positions, const ty_array *normals);
