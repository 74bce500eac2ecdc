#include "bindings/gfx/gfx.h"
#include "bindings/gfx/images.h"
#include "bindings/gfx/meshes.h"
#include "bindings/gfx/readers.h"
#include "bindings/model/model.h"

enum { COLOR, ROTATION, IMAGE, LIT, SCALE, POSE };
static const char *const SOLID_KEYS[] = {"color", "rotation", "image", "lit", NULL};
static const char *const MESH_KEYS[] = {"color", "rotation", "image", "lit", "scale", NULL};
static const char *const MODEL_KEYS[] = {"color", "rotation", "image", "lit", "scale", "pose", NULL};

typedef struct {
    ty_material material;
    ty_mesh_crowd crowd; /* for one solid, only its rotation and scale */
    ty_hierarchy *pose;  /* for a model */
} solid_options;

static bool read_array_option(lua_State *L, int key, ty_mesh_crowd *crowd) {
    switch (key) {
    case COLOR: return ty_to_lanes_of(L, TY_OPTION, TY_OF_VEC3 | TY_OF_VEC4, crowd->count, &crowd->colors);
    case ROTATION: return ty_to_lanes_of(L, TY_OPTION, TY_OF_QUAT, crowd->count, &crowd->rotations);
    case SCALE: return ty_to_lanes_of(L, TY_OPTION, TY_OF_NUMBER | TY_OF_VEC3, crowd->count, &crowd->scales);
    default: return false;
    }
}

static void read_texture(lua_State *L, const ty_painter *painter, ty_material *material) {
    const ty_image_object *texture = ty_check_image_to_draw(L, TY_OPTION, painter->state->target);
    material->image = texture->handle.resource;
    material->sampling = texture->sampling;
}

/* `options` starts with the positions of a crowd, or with none. */
static void read_options(lua_State *L, const ty_painter *painter, ty_options at, solid_options *options) {
    options->material = ty_painter_material(painter);
    options->crowd.rotation = TY_QUAT_IDENTITY;
    options->crowd.scale = ty_vec3_splat(1);
    while (ty_next_option(L, &at)) {
        if (options->crowd.positions.width && read_array_option(L, at.key, &options->crowd)) continue;
        switch (at.key) {
        case COLOR: options->material.color = ty_check_color(L, TY_OPTION); break;
        case ROTATION: options->crowd.rotation = ty_check_rotation(L, TY_OPTION); break;
        case IMAGE: read_texture(L, painter, &options->material); break;
        case LIT: options->material.unlit = !ty_check_boolean(L, TY_OPTION); break;
        case POSE: options->pose = ty_check_model_pose(L, TY_OPTION, 1); break;
        default: options->crowd.scale = ty_check_extent(L, TY_OPTION);
        }
    }
}

static ty_painter *own_camera_painter(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    return painter->state->in_camera ? painter : ty_check_camera_painter(L);
}

static int draw_solid(lua_State *L, ty_solid solid, ty_vec3 size, ty_options at) {
    ty_painter *painter = own_camera_painter(L);
    ty_vec3 center = ty_check_view_point(L, 1, painter->state->view);
    solid_options options = {0};
    read_options(L, painter, at, &options);
    ty_mat3x4 place = ty_mat3x4_trs(center, options.crowd.rotation, size);
    return ty_check_drawn(L, ty_draw_solid(painter, solid, &place, &options.material));
}

static int gfx_box(lua_State *L) {
    ty_vec3 size = ty_check_extent(L, 2);
    return draw_solid(L, TY_SOLID_BOX, size, ty_options_at(L, 3, "gfx.box", SOLID_KEYS));
}

static int gfx_sphere(lua_State *L) {
    ty_vec3 size = ty_vec3_splat(2 * ty_max(ty_check_finite(L, 2), 0));
    return draw_solid(L, TY_SOLID_SPHERE, size, ty_options_at(L, 3, "gfx.sphere", SOLID_KEYS));
}

static ty_vec3 check_round_size(lua_State *L) {
    double width = 2 * ty_max(ty_check_finite(L, 2), 0);
    return (ty_vec3){width, width, ty_check_finite(L, 3)};
}

static int gfx_cylinder(lua_State *L) {
    ty_vec3 size = check_round_size(L);
    return draw_solid(L, TY_SOLID_CYLINDER, size, ty_options_at(L, 4, "gfx.cylinder", SOLID_KEYS));
}

static int gfx_cone(lua_State *L) {
    ty_vec3 size = check_round_size(L);
    return draw_solid(L, TY_SOLID_CONE, size, ty_options_at(L, 4, "gfx.cone", SOLID_KEYS));
}

static int gfx_capsule(lua_State *L) {
    ty_painter *painter = own_camera_painter(L);
    ty_vec3 center = ty_check_view_point(L, 1, painter->state->view), size = check_round_size(L);
    solid_options options = {0};
    read_options(L, painter, ty_options_at(L, 4, "gfx.capsule", SOLID_KEYS), &options);
    ty_mat3x4 place = ty_mat3x4_of(ty_mat3_rotation(options.crowd.rotation), center);
    return ty_check_drawn(L, ty_draw_capsule(painter, &place, size.x / 2, size.z, &options.material));
}

/* The arguments after a mesh or model: a place and options, either of which may be left out. */
static ty_mat3x4 read_place(lua_State *L, const ty_painter *painter, const char *function,
                            const char *const keys[], solid_options *options) {
    bool placed = !lua_isnoneornil(L, 2) && !lua_istable(L, 2);
    ty_mat3x4 place = placed ? ty_check_place(L, 2, painter->state->view) : TY_MAT3X4_IDENTITY;
    read_options(L, painter, ty_options_at(L, lua_istable(L, 2) ? 2 : 3, function, keys), options);
    return ty_mat3x4_mul(place,
                         ty_mat3x4_trs(ty_vec3_splat(0), options->crowd.rotation, options->crowd.scale));
}

static int gfx_mesh(lua_State *L) {
    if (lua_istable(L, 1)) return ty_push_mesh_from_table(L);
    ty_mesh *mesh = ty_check_mesh(L, 1);
    ty_painter *painter = own_camera_painter(L);
    solid_options options = {0};
    ty_mat3x4 place = read_place(L, painter, "gfx.mesh", MESH_KEYS, &options);
    return ty_check_drawn(L, ty_draw_mesh(painter, mesh, &place, &options.material));
}

static int gfx_model(lua_State *L) {
    ty_model *model = ty_check_model(L, 1);
    ty_painter *painter = own_camera_painter(L);
    solid_options options = {0};
    ty_mat3x4 place = read_place(L, painter, "gfx.model", MODEL_KEYS, &options);
    return ty_check_drawn(L, ty_draw_model(painter, model, options.pose, &place, &options.material));
}

static ty_mesh *check_mesh_or_solid(lua_State *L, ty_painter *painter) {
    static const char *const solids[] = {"box", "sphere", "cylinder", "cone", NULL};
    if (lua_type(L, 1) != LUA_TSTRING) return ty_check_mesh(L, 1);
    ty_mesh *mesh;
    ty_check_drawn(L, ty_painter_solid(painter, (ty_solid)ty_check_choice(L, 1, solids), &mesh));
    return mesh;
}

static int gfx_instances(lua_State *L) {
    ty_painter *painter = own_camera_painter(L);
    ty_mesh *mesh = check_mesh_or_solid(L, painter);
    solid_options options = {0};
    options.crowd.count = ty_check_positions(L, 2, &options.crowd.positions);
    read_options(L, painter, ty_options_at(L, 3, "gfx.instances", MESH_KEYS), &options);
    return ty_check_drawn(L, ty_draw_meshes(painter, mesh, &options.crowd, &options.material));
}

void ty_open_gfx_solids(lua_State *L) {
    static const luaL_Reg functions[] = {{"box", gfx_box},
                                         {"sphere", gfx_sphere},
                                         {"cylinder", gfx_cylinder},
                                         {"cone", gfx_cone},
                                         {"capsule", gfx_capsule},
                                         {"mesh", gfx_mesh},
                                         {"instances", gfx_instances},
                                         {"model", gfx_model},
                                         {0}};
    ty_add_gfx_functions(L, functions);
}
