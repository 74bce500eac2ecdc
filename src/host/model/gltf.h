/* What assimp 5.2 loses or misreads of glTF 2. It ties bones and tracks to nodes by name, though names may be
 * missing or shared; it drops how keys are joined; it misplaces turned and scaled textures; and it takes most
 * data to be floats. So the description is checked and rewritten before assimp sees it, with each node,
 * animation and material named by its index. */
#pragma once

#include <jansson.h>

#include "core/transform/clip.h"
#include "host/model/wire.h"

typedef struct {
    json_t *nodes, *animations, *materials; /* as they were in the file */
    json_t *interpolations;
} ty_gltf;

/* An animation with cubic tracks gets a twin, named with this and its index, whose keys are all three of each
 * moment's values at meaningless times. */
#define TY_GLTF_SLOPES "slopes "

bool ty_gltf_is_binary(const ty_wire_message *file);

/* Replaces the file's bytes. For glTF 1 it changes nothing and gives zeros. */
ty_gltf ty_gltf_prepare(ty_wire_message *file);

/* The index that a name from assimp stands for, or -1. */
long ty_gltf_index(const json_t *list, const char *name);

/* Empty if it had none. */
const char *ty_gltf_name(const json_t *list, long index);

/* What the material does to the texture coordinates of its colour, taken as points with z = 0. */
ty_mat3x4 ty_gltf_uv_transform(const ty_gltf *gltf, long material);

/* False if the node has a matrix instead. */
bool ty_gltf_node_trs(const ty_gltf *gltf, long node, ty_trs *trs);

/* False unless the animation moves that channel of the node. */
bool ty_gltf_interpolation(const ty_gltf *gltf, long animation, long node, ty_channel channel,
                           ty_interpolation *interpolation);
