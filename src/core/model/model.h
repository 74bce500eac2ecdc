/* A model that is ready to draw: meshes and their materials, placed or bent by a tree of bones. */
#pragma once

#include "core/draw/solids.h"
#include "core/model/data.h"

typedef struct {
    ty_mesh *mesh; /* if it is skinned, as it is at rest */
    ty_skin skin;
    void *skin_memory; /* NULL unless it is skinned */
    ty_vec3 low, high; /* the corners of the box round the mesh */
} ty_surface;

typedef struct {
    ty_resource resource;
    ty_model_data data;   /* without its vertices, indices and influences, once built */
    ty_image **pictures;  /* one for each in the data, which the model's maker decodes */
    ty_surface *surfaces; /* likewise one for each */
    ty_hierarchy rest;
    void *rest_memory;
    ty_vec3 low, high; /* the corners of a box round it all, at rest */
} ty_model;

/* With one reference and no data; NULL when memory runs out. */
ty_model *ty_model_create(void);

/* Once, after filling in the data. Returns NULL, or why it failed as a phrase; it may then only be released.
 */
const char *ty_model_build(ty_model *model);

/* Takes over one reference to the image. */
void ty_model_set_picture(ty_model *model, size_t picture, ty_image *image);

/* Each part's vertices in turn, in the model's space. The array of vec3 must have room for them. */
ty_status ty_model_vertices(ty_model *model, ty_hierarchy *pose, const ty_array *vertices);

/* `pose` is a tree of the model's bones, or NULL for the rest pose. The look's colour multiplies each
 * surface's, and its image, if any, replaces theirs. */
ty_status ty_draw_model(ty_painter *painter, ty_model *model, ty_hierarchy *pose, const ty_mat3x4 *place,
                        const ty_material *look);
