#include "core/model/model.h"

#include <stdlib.h>
#include <string.h>

static const char NO_MEMORY[] = "there is not enough memory";

static void destroy(void *resource) {
    ty_model *model = resource;
    for (size_t i = 0; model->pictures && i < model->data.pictures.count; i++) ty_release(model->pictures[i]);
    for (size_t i = 0; model->surfaces && i < model->data.surfaces.count; i++) {
        ty_release(model->surfaces[i].mesh);
        free(model->surfaces[i].skin_memory);
    }
    free((void *)model->pictures);
    free(model->surfaces);
    free(model->rest_memory);
    ty_model_data_free(&model->data);
    free(model);
}

ty_model *ty_model_create(void) {
    ty_model *model = malloc(sizeof *model);
    if (model) *model = (ty_model){.resource = {.references = 1, .destroy = destroy}};
    return model;
}

static ty_vec3 widen(const float v[3]) { return (ty_vec3){v[0], v[1], v[2]}; }

static void narrow(const ty_array *from, size_t i, float to[3]) {
    for (int axis = 0; axis < 3; axis++) to[axis] = (float)ty_array_lane(from, axis)[i];
}

/* Writes the vertices of `from`, bent into the pose. */
static void bend(ty_skin *skin, ty_hierarchy *pose, const ty_mesh_vertex *from, ty_mesh_vertex *to) {
    enum { BATCH = 16 * TY_SKIN_GROUP };
    _Alignas(64) double lanes[2][3 * BATCH];
    ty_skin_pose(skin, pose);
    for (size_t first = 0; first < skin->vertex_count; first += BATCH) {
        size_t count = skin->vertex_count - first < BATCH ? skin->vertex_count - first : BATCH;
        const ty_array positions = {TY_ARRAY_VEC3, count, BATCH, lanes[0]},
                       normals = {TY_ARRAY_VEC3, count, BATCH, lanes[1]};
        ty_skin_deform(skin, first, &positions, &normals);
        memcpy(to + first, from + first, count * sizeof *to);
        for (size_t i = 0; i < count; i++) {
            narrow(&positions, i, to[first + i].position);
            narrow(&normals, i, to[first + i].normal);
        }
    }
}

static const char *build_skin(ty_model *model, const ty_surface_data *from, ty_surface *surface) {
    const ty_mesh_vertex *vertices = model->data.vertices.items + from->vertices.first;
    const ty_influences *influences = model->data.influences.items + from->influences.first;
    surface->skin_memory = malloc(ty_skin_bytes(from->vertices.count, from->joints.count));
    if (!surface->skin_memory) return NO_MEMORY;
    ty_skin_init(&surface->skin, surface->skin_memory, from->vertices.count, from->joints.count);
    memcpy(surface->skin.joints, model->data.joints.items + from->joints.first,
           from->joints.count * sizeof(ty_joint));
    for (size_t i = 0; i < from->vertices.count; i++)
        if (ty_skin_set_vertex(&surface->skin, i, widen(vertices[i].position), widen(vertices[i].normal),
                               &influences[i]))
            return "a vertex has a bone that is out of range, or a weight that is negative or not finite";
    bend(&surface->skin, &model->rest, vertices, surface->mesh->vertices);
    return NULL;
}

static const char *build_surface(ty_model *model, const ty_surface_data *from, ty_surface *surface) {
    if (ty_mesh_create(from->vertices.count, from->indices.count, &surface->mesh) != TY_OK) return NO_MEMORY;
    ty_mesh *mesh = surface->mesh;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->vertices[i] = model->data.vertices.items[from->vertices.first + i];
    for (size_t i = 0; i < mesh->index_count; i++)
        mesh->indices[i] = model->data.indices.items[from->indices.first + i];
    const char *fault = from->joints.count ? build_skin(model, from, surface) : NULL;
    surface->low = ty_vec3_splat(INFINITY), surface->high = ty_vec3_splat(-INFINITY);
    for (size_t i = 0; i < mesh->index_count; i++) {
        ty_vec3 corner = widen(mesh->vertices[mesh->indices[i]].position);
        surface->low = ty_vec3_min(surface->low, corner), surface->high = ty_vec3_max(surface->high, corner);
    }
    return fault;
}

static void build_rest(ty_model *model) {
    size_t culprit;
    ty_hierarchy_init(&model->rest, model->rest_memory, model->data.bones.count);
    for (size_t i = 0; i < model->data.bones.count; i++) {
        model->rest.parents[i] = model->data.bones.items[i].parent;
        ty_hierarchy_set(&model->rest, i, model->data.bones.items[i].rest);
    }
    ty_hierarchy_link(&model->rest, &culprit);
}

static ty_mat3x4 part_place(ty_model *model, ty_model_part part, ty_hierarchy *pose) {
    return model->surfaces[part.surface].skin_memory
               ? TY_MAT3X4_IDENTITY
               : ty_hierarchy_world(pose ? pose : &model->rest)[part.bone];
}

static void measure(ty_model *model) {
    for (size_t i = 0; i < model->data.parts.count; i++) {
        const ty_surface *s = &model->surfaces[model->data.parts.items[i].surface];
        ty_mat3x4 place = part_place(model, model->data.parts.items[i], NULL);
        for (int corner = 0; corner < 8; corner++) {
            ty_vec3 at = {(corner & 1 ? s->high : s->low).x, (corner & 2 ? s->high : s->low).y,
                          (corner & 4 ? s->high : s->low).z};
            at = ty_mat3x4_transform_point(place, at);
            model->low = i == 0 && corner == 0 ? at : ty_vec3_min(model->low, at);
            model->high = i == 0 && corner == 0 ? at : ty_vec3_max(model->high, at);
        }
    }
}

#define DROP(list) (free((list).items), memset(&(list), 0, sizeof(list)))

const char *ty_model_build(ty_model *model) {
    ty_model_data *data = &model->data;
    const char *fault = ty_model_data_fault(data);
    if (fault) return fault;
    model->pictures = (ty_image **)calloc(data->pictures.count + 1, sizeof(ty_image *));
    model->surfaces = calloc(data->surfaces.count + 1, sizeof *model->surfaces);
    model->rest_memory = malloc(ty_hierarchy_bytes(data->bones.count));
    if (!model->pictures || !model->surfaces || !model->rest_memory) return NO_MEMORY;
    build_rest(model);
    for (size_t i = 0; !fault && i < data->surfaces.count; i++)
        fault = build_surface(model, &data->surfaces.items[i], &model->surfaces[i]);
    if (fault) return fault;
    DROP(data->vertices), DROP(data->indices), DROP(data->influences);
    measure(model);
    return ty_vec3_is_finite(model->low) && ty_vec3_is_finite(model->high) ? NULL : "its size is not finite";
}

void ty_model_set_picture(ty_model *model, size_t picture, ty_image *image) {
    size_t pixels = (size_t)image->width * (size_t)image->height;
    if (model->data.pictures.items[picture].is_opaque)
        for (size_t i = 0; i < pixels; i++) ((ty_color *)image->pixels)[i].a = 255;
    model->pictures[picture] = image;
}

static uint8_t product(uint8_t a, uint8_t b) { return (uint8_t)((a * b + 127) / 255); }

static ty_material material_of(const ty_model *model, const ty_surface_data *surface, ty_material look) {
    ty_color a = look.color, b = surface->color;
    look.color = (ty_color){product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a)};
    look.unlit |= surface->is_unlit != 0;
    if (look.image || surface->picture < 0) return look;
    look.image = model->pictures[surface->picture];
    look.sampling = surface->is_pixel_art ? TY_SAMPLE_NEAREST : 0;
    return look;
}

/* A new reference to the part's mesh as it is in the pose, which may be NULL. */
static ty_status shape_part(ty_model *model, ty_model_part part, ty_hierarchy *pose, ty_mesh **mesh) {
    ty_surface *surface = &model->surfaces[part.surface];
    ty_mesh *rest = surface->mesh;
    if (!pose || !surface->skin_memory) return *mesh = ty_retain(rest), TY_OK;
    ty_status status = ty_mesh_create(rest->vertex_count, rest->index_count, mesh);
    if (status != TY_OK) return status;
    memcpy((*mesh)->indices, rest->indices, rest->index_count * sizeof *rest->indices);
    bend(&surface->skin, pose, rest->vertices, (*mesh)->vertices);
    return TY_OK;
}

ty_status ty_model_vertices(ty_model *model, ty_hierarchy *pose, const ty_array *vertices) {
    for (size_t i = 0, done = 0; i < model->data.parts.count; i++) {
        ty_mesh *mesh;
        ty_status status = shape_part(model, model->data.parts.items[i], pose, &mesh);
        if (status != TY_OK) return status;
        ty_mat3x4 place = part_place(model, model->data.parts.items[i], pose);
        for (size_t k = 0; k < mesh->vertex_count; k++)
            ty_array_set_point(vertices, done++,
                               ty_mat3x4_transform_point(place, widen(mesh->vertices[k].position)));
        ty_release(mesh);
    }
    return TY_OK;
}

static ty_status draw_part(ty_painter *painter, ty_model *model, ty_model_part part, ty_hierarchy *pose,
                           const ty_mat3x4 *place, const ty_material *look) {
    ty_mesh *mesh;
    ty_status status = shape_part(model, part, pose, &mesh);
    if (status != TY_OK) return status;
    ty_material material = material_of(model, &model->data.surfaces.items[part.surface], *look);
    ty_mat3x4 here = ty_mat3x4_mul(*place, part_place(model, part, pose));
    status = ty_draw_mesh(painter, mesh, &here, &material);
    ty_release(mesh);
    return status;
}

/* What can be seen through comes last, so that the rest of the model shows behind it. */
ty_status ty_draw_model(ty_painter *painter, ty_model *model, ty_hierarchy *pose, const ty_mat3x4 *place,
                        const ty_material *look) {
    ty_status status = TY_OK;
    for (int clear = 0; clear < 2; clear++) {
        for (size_t i = 0; status == TY_OK && i < model->data.parts.count; i++) {
            ty_model_part part = model->data.parts.items[i];
            if ((model->data.surfaces.items[part.surface].color.a < 255) == clear)
                status = draw_part(painter, model, part, pose, place, look);
        }
    }
    return status;
}
