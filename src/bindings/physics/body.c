/* The fields and methods of a body, apart from those of moves.c. */
#include "bindings/modules.h"
#include "bindings/physics/view.h"
#include "core/math/compass.h"

int ty_check_limit(lua_State *L, ty_status status, const char *limit) {
    if (status == TY_LIMIT) ty_fail(L, "%s", limit);
    return status == TY_OK ? 0 : ty_check_status(L, status);
}

static const ty_body_handle *any_body(lua_State *L) { return ty_check_object(L, 1, &TY_BODY_CLASS); }

static int get_removed(lua_State *L) { return ty_push_boolean(L, !ty_is_live(any_body(L))); }
static int get_id(lua_State *L) { return ty_push_integer(L, any_body(L)->id.serial); }
static int get_world(lua_State *L) { return any_body(L), ty_push_world_of(L, 1), 1; }

static int get_position(lua_State *L) {
    const ty_body_handle *body = any_body(L);
    return ty_is_live(body) ? ty_push_vec3(L, ty_body_position(TY_BODY(body)))
                            : ty_push_remains(L, 1, TY_LAST_POSITION);
}

static int get_tag(lua_State *L) {
    const ty_body_handle *body = any_body(L);
    return ty_is_live(body) ? ty_push_string(L, ty_body_tag(TY_BODY(body)))
                            : ty_push_remains(L, 1, TY_LAST_TAG);
}

static int get_data(lua_State *L) {
    any_body(L);
    lua_getiuservalue(L, ty_push_world_of(L, 1), TY_DATA);
    lua_pushvalue(L, 1);
    return lua_rawget(L, -2), 1;
}

static int set_data(lua_State *L) {
    ty_check_body(L, 1);
    lua_getiuservalue(L, ty_push_world_of(L, 1), TY_DATA);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 3);
    return lua_rawset(L, -3), 0;
}

#define GETTER(name, push, ...)                                                                              \
    static int get_##name(lua_State *L) {                                                                    \
        const ty_body_handle *body = ty_check_body(L, 1);                                                    \
        return push(L, __VA_ARGS__);                                                                         \
    }

GETTER(velocity, ty_push_vec3, ty_body_velocity(TY_BODY(body)))
GETTER(facing, ty_push_number, ty_body_facing(TY_BODY(body)))
GETTER(pitch, ty_push_number, ty_body_pitch(TY_BODY(body)))
GETTER(on_ground, ty_push_boolean, ty_body_ground(TY_BODY(body)).serial != 0)
GETTER(asleep, ty_push_boolean, ty_body_is_asleep(TY_BODY(body)))

static int get_ground(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    return ty_push_body(L, ty_push_world_of(L, 1), ty_body_ground(TY_BODY(body))), 1;
}

static ty_body_options options_of(lua_State *L) {
    ty_body_options options;
    ty_read_body(L, 1, &options);
    return options;
}

static int get_shape(lua_State *L) { return ty_push_string(L, TY_SHAPE_NAMES[options_of(L).shape.kind]); }

static int set_position(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    return ty_check_limit(L, ty_body_set_position(TY_BODY(body), ty_check_point(L, 3)), TY_POSITION_LIMIT);
}

static int teleport(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    return ty_check_limit(L, ty_body_teleport(TY_BODY(body), ty_check_point(L, 2)), TY_POSITION_LIMIT);
}

static int set_velocity(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    ty_status status = ty_body_set_velocity(TY_BODY(body), ty_check_point(L, 3));
    if (status == TY_INVALID) ty_fail(L, "a fixed body has no velocity; set kind = \"kinematic\"");
    return ty_check_limit(L, status, TY_SPEED_LIMIT);
}

static int set_facing(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    return ty_check_status(
        L, ty_body_set_aim(TY_BODY(body), ty_check_finite(L, 3), ty_body_pitch(TY_BODY(body))));
}

static int set_pitch(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    return ty_check_status(
        L, ty_body_set_aim(TY_BODY(body), ty_body_facing(TY_BODY(body)), ty_check_finite(L, 3)));
}

static int turn(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    double facing = ty_body_facing(TY_BODY(body)) + ty_angle_reduce(ty_check_finite(L, 2));
    ty_check_status(L, ty_body_set_aim(TY_BODY(body), facing, ty_body_pitch(TY_BODY(body))));
    return ty_push_number(L, ty_body_facing(TY_BODY(body)));
}

static int tilt(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    double pitch = ty_body_pitch(TY_BODY(body)) + ty_check_finite(L, 2);
    ty_check_status(L, ty_body_set_aim(TY_BODY(body), ty_body_facing(TY_BODY(body)), pitch));
    return ty_push_number(L, ty_body_pitch(TY_BODY(body)));
}

static int look_at(lua_State *L) {
    ty_check_body(L, 1);
    lua_settop(L, 2);
    ty_push_module_field(L, "tycho.aim", "point");
    lua_insert(L, 1);
    return lua_call(L, 2, 0), 0;
}

static int check_pushed(lua_State *L, ty_status status) {
    if (status == TY_INVALID) ty_fail(L, "the body is not dynamic");
    return ty_check_limit(L, status, TY_SPEED_LIMIT);
}

static int apply_impulse(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    return check_pushed(L, ty_body_apply_impulse(TY_BODY(body), ty_check_point(L, 2)));
}

static int apply_force(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    return check_pushed(L, ty_body_apply_force(TY_BODY(body), ty_check_point(L, 2)));
}

static int jump(lua_State *L) {
    lua_settop(L, 3);
    ty_check_options(L, 3, "body:jump", (const char *const[]){"in_air", NULL});
    bool in_air = ty_option(L, 3, "in_air") && ty_check_boolean(L, TY_OPTION), jumped;
    const ty_body_handle *body = ty_check_body(L, 1);
    check_pushed(L, ty_body_jump(TY_BODY(body), ty_check_range(L, 2, 0, TY_MAX_COORDINATE), in_air, &jumped));
    return ty_push_boolean(L, jumped);
}

static int drop_through(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    bool dropped;
    ty_check_limit(L, ty_body_drop_through(TY_BODY(body), &dropped), TY_POSITION_LIMIT);
    return ty_push_boolean(L, dropped);
}

static int describe(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    ty_vec3 from = ty_body_position(TY_BODY(body)), target;
    if (ty_test_object(L, 2, &TY_BODY_CLASS))
        target = ty_body_position(body->view->world, ty_check_body_in(L, 2, body->view));
    else
        target = ty_check_point(L, 2);
    if (ty_test_vec2(L, 2)) target.z = from.z;
    ty_description description = ty_compass_describe(from, ty_body_facing(TY_BODY(body)), target);
    return ty_push_string(L, description.text);
}

static int overlaps(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    bool overlap;
    ty_check_status(L, ty_body_overlaps(TY_BODY(body), ty_check_body_in(L, 2, body->view), &overlap));
    return ty_push_boolean(L, overlap);
}

static int interpolated(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    return ty_push_vec3(L, ty_body_interpolated(TY_BODY(body), ty_check_finite(L, 2)));
}

static int bounds(lua_State *L) {
    const ty_body_handle *body = ty_check_body(L, 1);
    ty_vec3 low, high;
    ty_body_bounds(TY_BODY(body), &low, &high);
    return ty_push_vec3(L, low), ty_push_vec3(L, high), 2;
}

static int remove_body(lua_State *L) {
    const ty_body_handle *body = any_body(L);
    if (ty_is_live(body)) ty_remove_and_retire(L, ty_push_world_of(L, 1), body->id);
    return 0;
}

static int body_text(lua_State *L) {
    const ty_body_handle *body = any_body(L);
    const char *tag = body->view->world && get_tag(L) ? lua_tostring(L, -1) : NULL;
    lua_pushfstring(L, "%sbody %I%s%s", ty_is_live(body) ? "" : "removed ", (lua_Integer)body->id.serial,
                    tag ? " " : "", tag ? tag : "");
    return 1;
}

static int is_older(lua_State *L) {
    const ty_body_handle *other = ty_check_object(L, 2, &TY_BODY_CLASS);
    return ty_push_boolean(L, any_body(L)->id.serial < other->id.serial);
}

#define PROPERTY(name)                                                                                       \
    { name, ty_get_body_property, ty_set_body_property }

static const ty_field FIELDS[] = {
    {"position", get_position, set_position},
    {"velocity", get_velocity, set_velocity},
    {"facing", get_facing, set_facing},
    {"pitch", get_pitch, set_pitch},
    {"tag", get_tag, ty_set_body_property},
    {"data", get_data, set_data},
    {"on_ground", get_on_ground, NULL},
    {"ground", get_ground, NULL},
    {"removed", get_removed, NULL},
    {"asleep", get_asleep, NULL},
    {"shape", get_shape, NULL},
    {"id", get_id, NULL},
    {"world", get_world, NULL},
    PROPERTY("kind"),
    PROPERTY("sphere"),
    PROPERTY("box"),
    PROPERTY("capsule"),
    PROPERTY("convex"),
    PROPERTY("wall"),
    PROPERTY("mesh"),
    PROPERTY("mass"),
    PROPERTY("bounciness"),
    PROPERTY("ground_drag"),
    PROPERTY("damping"),
    PROPERTY("gravity_scale"),
    PROPERTY("max_speed"),
    PROPERTY("max_slope"),
    PROPERTY("step_height"),
    PROPERTY("one_way"),
    PROPERTY("lock"),
    PROPERTY("layer"),
    PROPERTY("mask"),
    {0},
};

static const luaL_Reg METHODS[] = {
    {"turn", turn},
    {"tilt", tilt},
    {"look_at", look_at},
    {"apply_impulse", apply_impulse},
    {"apply_force", apply_force},
    {"jump", jump},
    {"drop_through", drop_through},
    {"describe", describe},
    {"overlaps", overlaps},
    {"interpolated", interpolated},
    {"teleport", teleport},
    {"on", ty_listen},
    {"triangles", ty_push_body_triangles},
    {"bounds", bounds},
    {"remove", remove_body},
    {0},
};

const ty_class TY_BODY_CLASS = {
    .name = "body",
    .size = sizeof(ty_body_handle),
    .user_values = 1,
    .fields = FIELDS,
    .methods = METHODS,
    .metamethods = (const luaL_Reg[]){{"__tostring", body_text}, {"__lt", is_older}, {0}},
};
