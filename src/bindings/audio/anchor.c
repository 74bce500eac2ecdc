#include "bindings/audio/anchor.h"

#include <string.h>

#include "bindings/physics/physics.h"
#include "bindings/values.h"
#include "core/math/compass.h"

static bool is_a(lua_State *L, int index, const char *type) {
    return strcmp(ty_type_name(L, index), type) == 0;
}

bool ty_is_anchor(lua_State *L, int index) {
    return lua_istable(L, index) ||
           (lua_type(L, index) == LUA_TUSERDATA && ty_kind_of(L, index) == TY_NO_KIND);
}

static _Noreturn void refuse(lua_State *L, const char *field, const char *expected) {
    ty_error(L, "the %s of what a sound follows must be a finite %s, not %s", field, expected,
             ty_describe(L, -1));
}

static double read_angle(lua_State *L, int index, const char *field) {
    int type = lua_getfield(L, index, field);
    double angle = lua_tonumber(L, -1);
    if (type != LUA_TNIL && (type != LUA_TNUMBER || !isfinite(angle))) refuse(L, field, "number");
    return angle;
}

static ty_anchor read_fields(lua_State *L, int index, bool with_angles) {
    int top = lua_gettop(L);
    index = lua_absindex(L, index);
    ty_anchor anchor = {0};
    bool is_node = is_a(L, index, "node");
    lua_getfield(L, index, is_node ? "world_position" : "position");
    if (!ty_to_point(L, -1, &anchor.position) || !ty_vec3_is_finite(anchor.position))
        refuse(L, "position", "vec2 or vec3");
    if (!is_node && !is_a(L, index, "camera")) {
        lua_getfield(L, index, "removed");
        anchor.is_removed = lua_toboolean(L, -1);
    }
    if (with_angles && is_node) {
        lua_getfield(L, index, "world_rotation");
        ty_vec3 angles = ty_compass_angles(ty_check_quat(L, -1));
        anchor.yaw = angles.x;
        anchor.pitch = angles.y;
    } else if (with_angles && !anchor.is_removed) {
        anchor.yaw = read_angle(L, index, "facing");
        anchor.pitch = read_angle(L, index, "pitch");
    }
    lua_settop(L, top);
    return anchor;
}

ty_anchor ty_read_anchor(lua_State *L, int index, bool with_angles) {
    ty_body_ref body;
    if (with_angles || !ty_test_body(L, index, &body)) return read_fields(L, index, with_angles);
    return (ty_anchor){.position =
                           ty_body_position(body.world, body.id)}; /* the usual case makes no garbage */
}
