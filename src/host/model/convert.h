/* From assimp's scene to a model's data. Both formats have y up, and a quarter turn about x makes that z. */
#pragma once

#include "host/model/source.h"

ty_model_data ty_convert(const ty_source *source);

/* What the steps of that share. */
typedef struct {
    const ty_source *source;
    ty_model_data data;
    uint32_t *bone_by_node; /* for glTF 2; each is one more than the bone, or 0 if the scene lacks the node */
    json_t *picture_by_name;
} ty_converter;

/* Subtracting from 0 gives no -0. */
static inline ty_vec3 ty_upright(double x, double y, double z) { return (ty_vec3){x, 0 - z, y}; }
static inline ty_vec3 ty_upright_scale(double x, double y, double z) { return (ty_vec3){x, z, y}; }

static inline ty_quat ty_upright_rotation(double w, double x, double y, double z) {
    return ty_quat_from_parts(w, ty_upright(x, y, z));
}

ty_mat3x4 ty_upright_matrix(const struct aiMatrix4x4 *m);

/* Returns where they start in the data's bytes. A zero follows them. */
uint32_t ty_convert_bytes(ty_converter *c, const void *bytes, size_t size);
uint32_t ty_convert_name(ty_converter *c, const char *name);

/* The bone that a skin or track means by a name, or -1. */
int64_t ty_convert_find_bone(const ty_converter *c, const char *name);

/* Adds the mesh as a surface, or returns false if it has no triangles. `bone` is the node that holds it. */
bool ty_convert_mesh(ty_converter *c, const struct aiMesh *mesh, uint32_t bone);

/* What a material asks of its mesh's vertices. */
typedef struct {
    unsigned uv_set;
    ty_mat3x4 uv_transform;
    bool is_opaque;
} ty_material_use;

/* Fills in the surface's look. */
ty_material_use ty_convert_material(ty_converter *c, const struct aiMaterial *material,
                                    ty_surface_data *surface);
ty_color ty_convert_color(const ty_converter *c, struct aiColor4D color);

void ty_convert_clips(ty_converter *c);
