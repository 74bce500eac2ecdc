#include "core/draw/solids.h"

#include <string.h>

static void store(float to[3], ty_vec3 from) {
    to[0] = (float)from.x;
    to[1] = (float)from.y;
    to[2] = (float)from.z;
}

static ty_draw_scene scene_of(const ty_paint_state *state) {
    const ty_light *light = &state->style.light;
    ty_draw_scene scene;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            scene.lens[row][column] = (float)state->lens.m[row][column];
    store(scene.toward_sun, ty_vec3_negate(light->direction));
    store(scene.sun, light->color);
    store(scene.ambient, light->ambient);
    store(scene.fog, light->fog);
    scene.fog[3] = light->fog_distance > 0 ? (float)(1 / light->fog_distance) : 0;
    return scene;
}

/* Leaves the present camera and light as the list's last scene. */
static ty_status select_scene(ty_painter *painter, uint32_t *index) {
    ty_stream *scenes = &painter->list.streams[TY_STREAM_SCENES];
    ty_draw_scene scene = scene_of(painter->state);
    if (scenes->size == 0 ||
        memcmp(scenes->bytes + scenes->size - sizeof scene, (const char *)&scene, sizeof scene) != 0) {
        ty_status status = ty_stream_reserve(scenes, sizeof scene);
        if (status != TY_OK) return status;
        memcpy(ty_stream_end(scenes), &scene, sizeof scene);
        scenes->size += sizeof scene;
    }
    *index = (uint32_t)(scenes->size / sizeof scene) - 1;
    return TY_OK;
}

static ty_status begin(ty_painter *painter, ty_mesh *mesh, const ty_material *material, size_t count) {
    if (!painter->state->in_camera) return TY_INVALID;
    if (count > TY_DRAW_STREAM_LIMIT / sizeof(ty_mesh_instance)) return TY_LIMIT;
    bool opaque = material->color.a == 255 && painter->state->style.blend == TY_BLEND_ALPHA;
    ty_draw_settings settings =
        ty_painter_settings(painter, TY_DRAW_MESHES, opaque ? TY_DEPTH_WRITE : TY_DEPTH_TEST);
    settings.mesh = mesh;
    painter->repeated_sprite = NULL;
    ty_status status = select_scene(painter, &settings.scene);
    if (status == TY_OK)
        status =
            ty_stream_reserve(&painter->list.streams[TY_STREAM_INSTANCES], count * sizeof(ty_mesh_instance));
    if (status != TY_OK) return status;
    return ty_draw_list_select(&painter->list, &settings, material->image,
                               material->sampling | TY_SAMPLE_MIPMAPS | TY_SAMPLE_REPEAT);
}

static inline void add_instance(ty_painter *painter, const ty_mat3x4 *place, double stretch, ty_color color,
                                bool unlit) {
    const ty_paint_state *state = painter->state;
    ty_stream *instances = &painter->list.streams[TY_STREAM_INSTANCES];
    ty_mat3x4 world = ty_mat3x4_mul(state->model, *place);
    ty_mesh_instance *instance = ty_stream_end(instances);
    for (int row = 0; row < 3; row++) {
        world.m[row][3] -= ty_vec3_at(state->eye, row);
        for (int column = 0; column < 4; column++)
            instance->matrix[row][column] = (float)world.m[row][column];
    }
    instance->stretch = (float)stretch;
    instance->lit = unlit ? 0 : 1;
    instance->color = color;
    instances->size += sizeof *instance;
    ty_draw_list_last(&painter->list)->count++;
}

ty_status ty_draw_mesh(ty_painter *painter, ty_mesh *mesh, const ty_mat3x4 *place,
                       const ty_material *material) {
    ty_status status = begin(painter, mesh, material, 1);
    if (status == TY_OK) add_instance(painter, place, 0, material->color, material->unlit);
    return status;
}

static ty_mat3x4 place_in(const ty_mesh_crowd *crowd, size_t i, ty_view view) {
    const double *const *turn = crowd->rotations.lane;

    return ty_mat3x4_trs(ty_lanes_point(&crowd->positions, i, view),
                         crowd->rotations.width ? (ty_quat){turn[0][i], turn[1][i], turn[2][i], turn[3][i]}
                                                : crowd->rotation,
                         crowd->scales.width ? ty_lanes_vec3(&crowd->scales, i) : crowd->scale);
}

ty_status ty_draw_meshes(ty_painter *painter, ty_mesh *mesh, const ty_mesh_crowd *crowd,
                         const ty_material *material) {
    ty_status status = begin(painter, mesh, material, crowd->count);
    for (size_t i = 0; i < crowd->count && status == TY_OK; i++) {
        ty_mat3x4 place = place_in(crowd, i, painter->state->view);
        ty_color color = crowd->colors.width ? ty_lanes_color(&crowd->colors, i) : material->color;
        add_instance(painter, &place, 0, color, material->unlit);
    }
    return status;
}

ty_status ty_painter_solid(ty_painter *painter, ty_solid solid, ty_mesh **mesh) {
    ty_status status = painter->solids[solid] ? TY_OK : ty_mesh_create_solid(solid, &painter->solids[solid]);
    *mesh = painter->solids[solid];
    if (*mesh) (*mesh)->convex = true;
    return status;
}

ty_status ty_draw_solid(ty_painter *painter, ty_solid solid, const ty_mat3x4 *place,
                        const ty_material *material) {
    ty_mesh *mesh;
    ty_status status = ty_painter_solid(painter, solid, &mesh);
    return status == TY_OK ? ty_draw_mesh(painter, mesh, place, material) : status;
}

ty_status ty_draw_capsule(ty_painter *painter, const ty_mat3x4 *place, double radius, double height,
                          const ty_material *material) {
    ty_mesh *sphere;
    ty_status status = ty_painter_solid(painter, TY_SOLID_SPHERE, &sphere);
    if (status == TY_OK) status = begin(painter, sphere, material, 1);
    if (status != TY_OK || !(radius > 0)) return status;
    ty_mat3x4 scaled = ty_mat3x4_mul(*place, ty_mat3_to_mat3x4(ty_mat3_scaling(ty_vec3_splat(2 * radius))));
    add_instance(painter, &scaled, ty_max(height / (2 * radius) - 1, 0) / 2, material->color,
                 material->unlit);
    return TY_OK;
}
