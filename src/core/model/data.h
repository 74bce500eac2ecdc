/* A model as read from its file: flat lists with no pointers, so that they can pass between processes.
 * Everything is z-up already. */
#pragma once

#include "core/draw/mesh.h"
#include "core/list.h"
#include "core/transform/clip.h"
#include "core/transform/skin.h"

typedef struct {
    uint32_t first, count;
} ty_slice;

/* Each `name` is where a string starts in `bytes`. */
typedef struct {
    uint32_t name;
    int32_t parent; /* an earlier bone, or TY_NO_PARENT */
    ty_trs rest;
    ty_mat3x4 offset;
    uint64_t has_offset;
} ty_bone_data;

/* Triangles of one material. Its indices count from its first vertex, and influences from its first joint. */
typedef struct {
    ty_slice vertices, indices;
    ty_slice joints, influences; /* empty unless it is skinned */
    int32_t picture;             /* or -1 */
    ty_color color;
    uint16_t is_unlit, is_pixel_art;
} ty_surface_data;

/* A surface in its place. A skinned one is placed by its joints alone. */
typedef struct {
    uint32_t bone, surface;
} ty_model_part;

typedef struct {
    uint32_t name;
    ty_slice bytes;     /* a picture file's */
    uint32_t is_opaque; /* whatever its alpha says */
} ty_picture_data;

/* Its tracks count from its first key. */
typedef struct {
    uint32_t name;
    ty_slice tracks, keys;
} ty_clip_data;

// clang-format off
#define TY_EACH_MODEL_LIST(X) \
    X(ty_bone_data, bones) X(ty_surface_data, surfaces) X(ty_model_part, parts) X(ty_picture_data, pictures) \
    X(ty_clip_data, clips) X(ty_mesh_vertex, vertices) X(uint32_t, indices) X(ty_joint, joints) \
    X(ty_influences, influences) X(ty_track, tracks) X(ty_keyframe, keys) X(char, bytes)
// clang-format on

#define TY_DECLARE_LIST(type, name) TY_LIST(type) name;

typedef struct {
    TY_EACH_MODEL_LIST(TY_DECLARE_LIST)
} ty_model_data;

void ty_model_data_free(ty_model_data *data);
size_t ty_model_data_bytes(const ty_model_data *data);

/* NULL when the lists agree with each other and hold finite numbers, or else the fault as a phrase.
 * Influences are checked when they become skins. */
const char *ty_model_data_fault(const ty_model_data *data);
