/* How each kind of argument and result in the table of operations crosses the Lua stack. For a kind K:
 *   argument_K, bool read_K(L, home, index, argument_K *), and value_of_K(argument_K)
 *   int give_K(L, home, value)
 * An operation's closure holds the metatable of its `home` type, and that of vec3. */
#pragma once

#include "bindings/math/operations.h"
#include "core/cpu.h"
#include "core/math/operations.h"

/* These only read, which lets the compiler ask once however many forms it tries. */
void *(lua_touserdata)(lua_State *L, int idx) __attribute__((pure));
int(lua_type)(lua_State *L, int idx) __attribute__((pure));

TY_INLINE int metatable_of(ty_kind kind, ty_kind home) {
    return kind == home ? lua_upvalueindex(1) : kind == TY_VEC3 ? lua_upvalueindex(2) : 0;
}

#define READ_FUNCTION(kind)                                                                                  \
    TY_INLINE bool read_##kind(lua_State *L, __attribute__((unused)) ty_kind home, int index,                \
                               argument_##kind *out)
#define READER(kind)                                                                                         \
    TY_INLINE argument_##kind value_of_##kind(argument_##kind argument) { return argument; }                 \
    READ_FUNCTION(kind)
#define GIVER(kind, type)                                                                                    \
    TY_INLINE int give_##kind(lua_State *L, __attribute__((unused)) ty_kind home, type value)

/* A math value stays where it lies until all the arguments are read, as a copy would be spilled at each call.
 */
#define MATH_TYPE(type, kind)                                                                                \
    typedef const ty_##type *argument_##type;                                                                \
    TY_INLINE ty_##type value_of_##type(argument_##type argument) { return *argument; }                      \
    READ_FUNCTION(type) {                                                                                    \
        return *out = lua_touserdata(L, index), ty_is_value(L, index, *out, kind, metatable_of(kind, home)); \
    }                                                                                                        \
    GIVER(type, ty_##type) {                                                                                 \
        return *(ty_##type *)ty_new_value(L, kind, metatable_of(kind, home)) = value, 1;                     \
    }
TY_EACH_TYPE(MATH_TYPE)

typedef double argument_number, argument_or_zero, argument_tolerance;
typedef int64_t argument_integer, argument_whole;
typedef ty_vec3 argument_point, argument_scale;
typedef ty_order argument_order;
typedef bool argument_flag, argument_any, argument_none, argument_end;

READER(any) { return (void)L, (void)index, *out = true; }
READER(none) { return *out = lua_isnoneornil(L, index); }
READER(end) { return *out = lua_isnone(L, index); }
READER(number) {
    return TY_LIKELY(lua_type(L, index) == LUA_TNUMBER) && (*out = lua_tonumber(L, index), true);
}
READER(whole) { return lua_isinteger(L, index) && (*out = lua_tointeger(L, index), true); }
READER(or_zero) { return *out = 0, read_number(L, home, index, out) || lua_isnoneornil(L, index); }
READER(flag) { return *out = lua_toboolean(L, index), lua_type(L, index) <= LUA_TBOOLEAN; }

READER(tolerance) {
    *out = TY_DEFAULT_TOLERANCE;
    return read_number(L, home, index, out) || lua_isnoneornil(L, index);
}

READER(integer) {
    int fits;
    *out = lua_tointegerx(L, index, &fits);
    return fits && lua_type(L, index) == LUA_TNUMBER;
}

READER(point) {
    argument_vec3 full;
    argument_vec2 flat;
    if (read_vec3(L, home, index, &full)) return *out = *full, true;
    return read_vec2(L, home, index, &flat) && (*out = ty_flat(*flat), true);
}

READER(scale) {
    argument_vec3 each;
    double all;
    if (read_vec3(L, home, index, &each)) return *out = *each, true;
    return read_number(L, home, index, &all) && (*out = ty_vec3_splat(all), true);
}

READER(order) { return ty_to_order(L, index, out); }

GIVER(number, double) { return ty_push_number(L, value); }
GIVER(integer, int64_t) { return ty_push_integer(L, value); }
GIVER(boolean, bool) { return ty_push_boolean(L, value); }
GIVER(string, const char *) { return ty_push_string(L, value); }
GIVER(description, ty_description) { return ty_push_string(L, value.text); }
GIVER(numbers2, ty_vec2) { return lua_pushnumber(L, value.x), lua_pushnumber(L, value.y), 2; }
GIVER(numbers3, ty_vec3) {
    return give_numbers2(L, home, ty_vec3_to_vec2(value)), lua_pushnumber(L, value.z), 3;
}
GIVER(numbers4, ty_vec4) {
    return give_numbers3(L, home, ty_vec4_to_vec3(value)), lua_pushnumber(L, value.w), 4;
}
GIVER(integers2, ty_ivec2) { return lua_pushinteger(L, value.x), lua_pushinteger(L, value.y), 2; }
GIVER(integers3, ty_ivec3) {
    return give_integers2(L, home, ty_ivec2_of(value.x, value.y)), lua_pushinteger(L, value.z), 3;
}
GIVER(axis_angle, ty_axis_angle) {
    return give_vec3(L, home, value.axis), lua_pushnumber(L, value.degrees), 2;
}
GIVER(swing_twist, ty_swing_twist) {
    return give_quat(L, home, value.swing), give_quat(L, home, value.twist), 2;
}

GIVER(trs, ty_trs) {
    return give_vec3(L, home, value.position), give_quat(L, home, value.rotation),
           give_vec3(L, home, value.scale), 3;
}

#define HIT(kind, type)                                                                                      \
    GIVER(kind, ty_##kind) {                                                                                 \
        if (!value.exists) return lua_pushnil(L), 1;                                                         \
        return lua_pushnumber(L, value.distance), give_##type(L, home, value.point),                         \
               give_##type(L, home, value.normal), 3;                                                        \
    }
HIT(ray_hit, vec3)
HIT(flat_hit, vec2)

#define MAYBE(type)                                                                                          \
    GIVER(maybe_##type, ty_maybe_##type) {                                                                   \
        return value.exists ? give_##type(L, home, value.value) : (lua_pushnil(L), 1);                       \
    }
#define INVERSE(type)                                                                                        \
    MAYBE(type)                                                                                              \
    GIVER(inverse_##type, ty_maybe_##type) {                                                                 \
        if (!value.exists)                                                                                   \
            ty_fail(L, "the matrix is singular, or not finite; try_inverse returns nil instead");            \
        return give_##type(L, home, value.value);                                                            \
    }
MAYBE(vec2)
INVERSE(mat3)
INVERSE(mat3x4)
INVERSE(mat4)
