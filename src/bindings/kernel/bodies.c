/* The methods of an array that read and write the positions or velocities of a list of bodies. */
#include <string.h>

#include "bindings/kernel/elements.h"
#include "bindings/physics/physics.h"

enum { ARRAY = 1, BODIES };

static size_t count_bodies(lua_State *L) {
    ty_check_type(L, BODIES, LUA_TTABLE);
    lua_settop(L, BODIES);
    return lua_rawlen(L, BODIES);
}

static ty_body_ref body_at(lua_State *L, size_t place) {
    ty_body_ref body;
    lua_rawgeti(L, BODIES, (lua_Integer)place + 1);
    if (ty_test_body(L, BODIES + 1, &body)) return lua_pop(L, 1), body;
    if (strcmp(ty_type_name(L, -1), "body") == 0) ty_fail(L, "body #%d has been removed", (int)place + 1);
    ty_fail(L, "item %d is %s, not a body", (int)place + 1, ty_describe(L, -1));
}

static int read_bodies(lua_State *L, ty_vec3 (*get)(const ty_world *, ty_body_id)) {
    ty_array *array = ty_check_point_array(L, ARRAY);
    size_t count = count_bodies(L);
    for (size_t i = 0; i < count; i++) body_at(L, i);
    ty_set_array_length(L, ARRAY, array, count);
    for (size_t i = 0; i < count; i++) {
        ty_body_ref body = body_at(L, i);
        ty_array_set_point(array, i, get(body.world, body.id));
    }
    return lua_settop(L, ARRAY), 1;
}

static int read_positions(lua_State *L) { return read_bodies(L, ty_body_position); }
static int read_velocities(lua_State *L) { return read_bodies(L, ty_body_velocity); }

/* All are checked before any is changed. */
static const ty_array *check_writable(lua_State *L, double limit, const char *unit) {
    const ty_array *array = ty_check_point_array(L, ARRAY);
    size_t count = count_bodies(L);
    if (count != array->count)
        ty_fail(L, "the array has %d elements for %d bodies", (int)array->count, (int)count);
    for (size_t i = 0; i < count; i++) {
        body_at(L, i);
        if (ty_vec3_near(ty_array_point(array, i), ty_vec3_splat(0), limit)) continue;
        ty_push_element_at(L, array, i);
        ty_fail(L, "element %d is %s; each component must be finite and within %I %s", (int)i + 1,
                ty_describe(L, -1), (lua_Integer)limit, unit);
    }
    return array;
}

static int write_bodies(lua_State *L, const ty_array *array,
                        ty_status (*set)(ty_world *, ty_body_id, ty_vec3)) {
    for (size_t i = 0; i < array->count; i++) {
        ty_body_ref body = body_at(L, i);
        ty_check_status(L, set(body.world, body.id, ty_array_point(array, i)));
    }
    return lua_settop(L, ARRAY), 1;
}

static int write_positions(lua_State *L) {
    return write_bodies(L, check_writable(L, TY_MAX_COORDINATE, "metres"), ty_body_set_position);
}

static bool is_fixed(ty_body_ref body) {
    ty_body_options options;
    return ty_body_read(body.world, body.id, &options) == TY_OK && options.kind == TY_FIXED;
}

static int write_velocities(lua_State *L) {
    const ty_array *array = check_writable(L, TY_MAX_SPEED, "metres a second");
    for (size_t i = 0; i < array->count; i++) {
        ty_body_ref body = body_at(L, i);
        bool starts = ty_vec3_is_zero(ty_body_velocity(body.world, body.id)) &&
                      !ty_vec3_is_zero(ty_array_point(array, i));
        if (starts && is_fixed(body)) ty_fail(L, "body #%d is fixed, and cannot have a velocity", (int)i + 1);
    }
    return write_bodies(L, array, ty_body_set_velocity);
}

const luaL_Reg TY_ARRAY_BODY_METHODS[] = {
    {"read_positions", read_positions},
    {"read_velocities", read_velocities},
    {"write_positions", write_positions},
    {"write_velocities", write_velocities},
    {0},
};
