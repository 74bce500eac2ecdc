#include "core/draw/solids.h"

#include <string.h>

enum { RECENT_COMMANDS = 8 };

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

/* Makes room for instances, and gives the settings of their command. */
static ty_status prepare(ty_painter *painter, ty_mesh *mesh, const ty_material *material, size_t count,
                         ty_draw_settings *settings) {
    if (!painter->state->in_camera) return TY_INVALID;
    if (count > TY_DRAW_STREAM_LIMIT / sizeof(ty_mesh_instance)) return TY_LIMIT;
    bool opaque = material->color.a == 255 && painter->state->style.blend == TY_BLEND_ALPHA;
    *settings = ty_painter_settings(painter, TY_DRAW_MESHES, opaque ? TY_DEPTH_WRITE : TY_DEPTH_TEST);
    settings->mesh = mesh;
    painter->repeated_sprite = NULL;
    ty_status status = select_scene(painter, &settings->scene);
    if (status != TY_OK) return status;
    return ty_stream_reserve(&painter->list.streams[TY_STREAM_INSTANCES], count * sizeof(ty_mesh_instance));
}

static int sampling_of(const ty_material *material) {
    return material->sampling | TY_SAMPLE_MIPMAPS | TY_SAMPLE_REPEAT;
}

/* Opaque meshes come out the same in any order, so one can join a command that a few others have followed. */
static ty_draw_command *find_recent(ty_draw_list *list, ty_draw_settings settings,
                                    const ty_material *material) {
    const ty_mesh *mesh = settings.mesh;
    size_t length = settings.depth == TY_DEPTH_WRITE ? ty_draw_list_length(list) : 0;
    for (size_t back = 0; back < length && back < RECENT_COMMANDS; back++) {
        ty_draw_command *command = ty_draw_list_last(list) - back;
        settings.mesh = command->settings.mesh;
        if (memcmp(&settings, &command->settings, sizeof settings) != 0) return NULL;
        if (settings.mesh == mesh && command->image == material->image &&
            command->sampling == sampling_of(material))
            return command;
    }
    return NULL;
}

/* Each command after this one moves along by passing its first instance to its end. */
static inline ty_mesh_instance *add_slot(ty_draw_list *list, ty_draw_command *command) {
    ty_stream *stream = &list->streams[TY_STREAM_INSTANCES];
    ty_mesh_instance *instances = (ty_mesh_instance *)stream->bytes;
    for (ty_draw_command *later = ty_draw_list_last(list); later > command; later--) {
        instances[later->first + later->count] = instances[later->first];
        later->first++;
    }
    stream->size += sizeof *instances;
    return &instances[command->first + command->count++];
}

static inline void set_instance(ty_mesh_instance *instance, const ty_paint_state *state,
                                const ty_mat3x4 *place, const ty_material *material) {
    ty_mat3x4 world = ty_mat3x4_mul(state->model, *place);
    for (int row = 0; row < 3; row++) {
        world.m[row][3] -= ty_vec3_at(state->eye, row);
        for (int column = 0; column < 4; column++)
            instance->matrix[row][column] = (float)world.m[row][column];
    }
    instance->stretch = 0;
    instance->lit = material->unlit ? 0 : 1;
    instance->color = material->color;
}

static ty_status draw_stretched(ty_painter *painter, ty_mesh *mesh, const ty_mat3x4 *place, double stretch,
                                const ty_material *material) {
    ty_draw_list *list = &painter->list;
    ty_draw_settings settings;
    ty_status status = prepare(painter, mesh, material, 1, &settings);
    if (status != TY_OK) return status;
    ty_draw_command *command = find_recent(list, settings, material);
    if (!command) status = ty_draw_list_select(list, &settings, material->image, sampling_of(material));
    if (status != TY_OK) return status;
    ty_mesh_instance *instance = add_slot(list, command ? command : ty_draw_list_last(list));
    set_instance(instance, painter->state, place, material);
    instance->stretch = (float)stretch;
    return TY_OK;
}

ty_status ty_draw_mesh(ty_painter *painter, ty_mesh *mesh, const ty_mat3x4 *place,
                       const ty_material *material) {
    return draw_stretched(painter, mesh, place, 0, material);
}

static ty_mat3x4 place_in(const ty_mesh_crowd *crowd, size_t i, ty_view view) {
    const double *const *turn = crowd->rotations.lane;

    return ty_mat3x4_trs(ty_lanes_point(&crowd->positions, i, view),
                         crowd->rotations.width ? (ty_quat){turn[0][i], turn[1][i], turn[2][i], turn[3][i]}
                                                : crowd->rotation,
                         crowd->scales.width ? ty_lanes_vec3(&crowd->scales, i) : crowd->scale);
}

static bool has_faded(const ty_mesh_crowd *crowd) {
    for (size_t i = 0; crowd->colors.width == 4 && i < crowd->count; i++)
        if (crowd->colors.lane[3][i] < 1) return true;
    return false;
}

ty_status ty_draw_meshes(ty_painter *painter, ty_mesh *mesh, const ty_mesh_crowd *crowd,
                         const ty_material *material) {
    ty_draw_list *list = &painter->list;
    ty_draw_settings settings;
    ty_status status = prepare(painter, mesh, material, crowd->count, &settings);
    if (has_faded(crowd)) settings.depth = TY_DEPTH_TEST;
    if (status == TY_OK)
        status = ty_draw_list_select(list, &settings, material->image, sampling_of(material));
    for (size_t i = 0; i < crowd->count && status == TY_OK; i++) {
        ty_mat3x4 place = place_in(crowd, i, painter->state->view);
        ty_mesh_instance *instance = add_slot(list, ty_draw_list_last(list));
        set_instance(instance, painter->state, &place, material);
        if (crowd->colors.width) instance->color = ty_lanes_color(&crowd->colors, i);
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
    if (status != TY_OK || !(radius > 0)) return status;
    ty_mat3x4 scaled = ty_mat3x4_mul(*place, ty_mat3_to_mat3x4(ty_mat3_scaling(ty_vec3_splat(2 * radius))));
    return draw_stretched(painter, sphere, &scaled, ty_max(height / (2 * radius) - 1, 0) / 2, material);
}
