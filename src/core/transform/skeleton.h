/* Bones at rest, and the matrices that take a mesh into each bone's space. A pose is a copy of `rest`. */
#pragma once

#include "core/transform/hierarchy.h"

typedef struct {
    ty_hierarchy rest;
    ty_maybe_mat3x4 *offsets; /* the inverse bind matrices; a bone that is scaled to nothing has none */
} ty_skeleton;

size_t ty_skeleton_bytes(size_t bone_count);

/* Then fill in and link `rest`, and bind. See arena.h for `memory`. */
void ty_skeleton_init(ty_skeleton *skeleton, void *memory, size_t bone_count);

/* Takes the rest pose as the one in which the mesh was made, for each bone that has no offset yet. */
void ty_skeleton_bind(ty_skeleton *skeleton);
