#include "bindings/context.h"
#include "bindings/gfx/gfx.h"
#include "bindings/gfx/readers.h"
#include "bindings/loop.h"
#include "core/math/compass.h"

typedef struct {
    ty_camera camera;
    ty_rect viewport; /* no width for the whole screen */
} camera_object;

static const ty_class CAMERA;
static const char *const VIEWS[] = {"top", "side", "perspective", NULL};

static double configured(lua_State *L, const char *key) {
    ty_push_config(L, key);
    double value = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return value;
}

/* Under stock Lua there is no screen, only the size that the game asked for. */
static ty_rect whole_screen(lua_State *L) {
    const ty_gfx_service *gfx = ty_context_of(L)->services.gfx;
    if (gfx) return (ty_rect){0, 0, gfx->painter->state->width, gfx->painter->state->height};
    return (ty_rect){0, 0, configured(L, "width"), configured(L, "height")};
}

static int gfx_size(lua_State *L) {
    ty_rect screen = whole_screen(L);
    return ty_push_integer(L, (lua_Integer)screen.width) + ty_push_integer(L, (lua_Integer)screen.height);
}

static camera_object *check_self(lua_State *L) { return ty_check_object(L, 1, &CAMERA); }

static ty_rect viewport_of(lua_State *L, const camera_object *self) {
    return self->viewport.width > 0 ? self->viewport : whole_screen(L);
}

/* In the order that options are read in: the view tells what a position means. */
#define EACH_KEY(X) X(view) X(position) X(zoom) X(facing) X(pitch) X(roll) X(fov) X(near) X(far) X(viewport)
#define AS_CONSTANT(key) KEY_##key,
#define AS_NAME(key) #key,
typedef enum { EACH_KEY(AS_CONSTANT) KEY_COUNT } camera_key;
static const char *const KEYS[] = {EACH_KEY(AS_NAME) NULL};

static void write_key(lua_State *L, camera_object *self, camera_key key, int index) {
    ty_camera *camera = &self->camera;
    switch (key) {
    case KEY_view: camera->view = (ty_view)ty_check_choice(L, index, VIEWS); break;
    case KEY_position: camera->position = ty_check_view_point(L, index, camera->view); break;
    case KEY_zoom: camera->zoom = ty_check_positive(L, index); break;
    case KEY_facing: camera->facing = ty_angle_wrap360(ty_check_finite(L, index)); break;
    case KEY_pitch: camera->pitch = ty_clamp(ty_check_finite(L, index), -90, 90); break;
    case KEY_roll: camera->roll = ty_angle_wrap(ty_check_finite(L, index)); break;
    case KEY_fov: camera->fov = ty_check_range(L, index, 0.01, 179); break;
    case KEY_near: camera->near_plane = ty_check_positive(L, index); break;
    case KEY_far: camera->far_plane = ty_check_positive(L, index); break;
    default: self->viewport = lua_isnil(L, index) ? (ty_rect){0} : ty_check_rect(L, index);
    }
}

static int push_key(lua_State *L, const camera_object *self, camera_key key) {
    const ty_camera *camera = &self->camera;
    ty_rect box = self->viewport;
    switch (key) {
    case KEY_view: return ty_push_string(L, VIEWS[camera->view]);
    case KEY_position: return ty_push_vec3(L, camera->position);
    case KEY_zoom: return ty_push_number(L, camera->zoom);
    case KEY_facing: return ty_push_number(L, camera->facing);
    case KEY_pitch: return ty_push_number(L, camera->pitch);
    case KEY_roll: return ty_push_number(L, camera->roll);
    case KEY_fov: return ty_push_number(L, camera->fov);
    case KEY_near: return ty_push_number(L, camera->near_plane);
    case KEY_far: return ty_push_number(L, camera->far_plane);
    default: return box.width > 0 ? ty_push_vec4(L, (ty_vec4){box.x, box.y, box.width, box.height}) : 0;
    }
}

#define AS_ACCESSORS(key)                                                                                    \
    static int get_##key(lua_State *L) { return push_key(L, check_self(L), KEY_##key); }                     \
    static int set_##key(lua_State *L) { return write_key(L, check_self(L), KEY_##key, 3), 0; }
#define AS_FIELD(key) {#key, get_##key, set_##key},
EACH_KEY(AS_ACCESSORS)

static int camera_draw(lua_State *L) {
    const camera_object *self = check_self(L);
    ty_check_type(L, 2, LUA_TFUNCTION);
    if (self->camera.view == TY_VIEW_PERSPECTIVE && self->camera.far_plane <= self->camera.near_plane)
        ty_fail(L, "far (%f) must be more than near (%f)", self->camera.far_plane, self->camera.near_plane);
    ty_painter *painter = ty_check_painter(L);
    ty_open_paint_scope(L, painter);
    ty_painter_set_camera(painter, &self->camera, viewport_of(L, self));
    ty_call_in_paint_scope(L, painter);
    return 0;
}

static int camera_to_screen(lua_State *L) {
    const camera_object *self = check_self(L);
    ty_vec3 point = ty_read_point(L, &(int){2}, self->camera.view);
    ty_vec2 pixel;
    if (!ty_camera_to_screen(&self->camera, viewport_of(L, self), point, &pixel)) return lua_pushnil(L), 1;
    return ty_push_vec2(L, pixel);
}

static int camera_to_world(lua_State *L) {
    const camera_object *self = check_self(L);
    ty_vec2 pixel = ty_read_pair(L, &(int){2}, TY_VIEW_TOP);
    ty_vec3 point;
    if (!ty_camera_to_world(&self->camera, viewport_of(L, self), pixel, &point)) return lua_pushnil(L), 1;
    return ty_push_vec3(L, point);
}

static int camera_ray(lua_State *L) {
    const camera_object *self = check_self(L);
    ty_vec2 pixel = ty_read_pair(L, &(int){2}, TY_VIEW_TOP);
    ty_vec3 origin, direction;
    ty_camera_ray(&self->camera, viewport_of(L, self), pixel, &origin, &direction);
    ty_push_vec3(L, origin);
    return 1 + ty_push_vec3(L, direction);
}

static int camera_look_at(lua_State *L) {
    ty_camera *camera = &check_self(L)->camera;
    ty_vec3 target = ty_check_view_point(L, 2, camera->view);
    if (camera->view != TY_VIEW_PERSPECTIVE) return camera->position = target, 0;
    if (ty_test_vec2(L, 2)) target.z = camera->position.z;
    if (target.x != camera->position.x || target.y != camera->position.y)
        camera->facing = ty_compass_bearing(camera->position, target);
    camera->pitch = ty_compass_elevation(camera->position, target);
    return 0;
}

static const ty_class CAMERA = {
    .name = "camera",
    .size = sizeof(camera_object),
    .fields = (const ty_field[]){EACH_KEY(AS_FIELD){0}},
    .methods = (const luaL_Reg[]){{"draw", camera_draw},
                                  {"to_screen", camera_to_screen},
                                  {"to_world", camera_to_world},
                                  {"ray", camera_ray},
                                  {"look_at", camera_look_at},
                                  {0}},
};

static int gfx_camera(lua_State *L) {
    lua_settop(L, 1);
    ty_check_options(L, 1, "gfx.camera", KEYS);
    camera_object *self = ty_new_object(L, &CAMERA);
    self->camera = ty_camera_defaults();
    for (camera_key key = 0; key < KEY_COUNT; key++)
        if (ty_option(L, 1, KEYS[key])) write_key(L, self, key, TY_OPTION);
    lua_settop(L, 2);
    return 1;
}

void ty_open_gfx_camera(lua_State *L) {
    ty_add_gfx_functions(L, (const luaL_Reg[]){{"camera", gfx_camera}, {"size", gfx_size}, {0}});
}
