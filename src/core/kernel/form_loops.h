/* Turns each function of the table into an inline loop over lanes, such as vec3_normalize_loop. Those who
 * call one with constant arguments get it compiled for that case alone. */
#pragma once

#include "core/cpu.h"
#include "core/kernel/forms.h"
#include "core/kernel/script_numbers.h"

#define NAME_LANES(kind, lanes) LANES_##kind = lanes,
enum { TY_EACH_ARGUMENT(NAME_LANES) };

/* One element of some lanes. */
typedef struct {
    const ty_lane *lanes;
    size_t passed, element;
} place;

#define AT(k) ty_lane_at(at.lanes[k], at.passed)[at.element]

TY_INLINE place past(place at, int lanes) { return (place){at.lanes + lanes, at.passed, at.element}; }

#define ROW3(k) AT(k), AT(k + 1), AT(k + 2)
#define ROW4(k) ROW3(k), AT(k + 3)
#define BITS(k) ty_lane_bits(AT(k))
#define LOADER(kind, type, ...)                                                                              \
    typedef type argument_##kind;                                                                            \
    TY_INLINE type load_##kind(__attribute__((unused)) place at) { return (type){__VA_ARGS__}; }

/* A storer returns the place after its lanes. */
#define STORER(kind, type, ...)                                                                              \
    TY_INLINE place store_##kind(place at, __attribute__((unused)) type v) { return __VA_ARGS__; }
#define THEN(before, kind, value) store_##kind(before, value)
#define MAYBE(kind, type) STORER(kind, ty_maybe_##type, THEN(store_##type(at, v.value), boolean, v.exists))
#define HIT(kind, type)                                                                                      \
    STORER(kind, ty_##kind,                                                                                  \
           THEN(THEN(THEN(store_number(at, v.distance), type, v.point), type, v.normal), boolean, v.exists))

// clang-format off
LOADER(any, bool, true) LOADER(none, bool, true) LOADER(end, bool, true)
LOADER(number, double, AT(0)) LOADER(or_zero, double, AT(0)) LOADER(tolerance, double, AT(0))
LOADER(integer, int64_t, BITS(0)) LOADER(whole, int64_t, BITS(0))
LOADER(flag, bool, BITS(0) != 0) LOADER(order, ty_order, (ty_order)BITS(0))
LOADER(vec2, ty_vec2, AT(0), AT(1)) LOADER(vec3, ty_vec3, ROW3(0)) LOADER(vec4, ty_vec4, ROW4(0))
LOADER(point, ty_vec3, ROW3(0)) LOADER(scale, ty_vec3, ROW3(0)) LOADER(quat, ty_quat, ROW4(0))
LOADER(ivec2, ty_ivec2, BITS(0), BITS(1)) LOADER(ivec3, ty_ivec3, BITS(0), BITS(1), BITS(2))
LOADER(mat3, ty_mat3, {{ROW3(0)}, {ROW3(3)}, {ROW3(6)}})
LOADER(mat3x4, ty_mat3x4, {{ROW4(0)}, {ROW4(4)}, {ROW4(8)}})
LOADER(mat4, ty_mat4, {{ROW4(0)}, {ROW4(4)}, {ROW4(8)}, {ROW4(12)}})

STORER(number, double, AT(0) = v, past(at, 1))
STORER(integer, int64_t, store_number(at, ty_lane_of_bits(v)))
STORER(boolean, bool, store_number(at, ty_lane_mask(v)))
STORER(string, const char *, at)
STORER(description, ty_description, at)
STORER(vec2, ty_vec2, THEN(store_number(at, v.x), number, v.y))
STORER(vec3, ty_vec3, THEN(store_vec2(at, ty_vec3_to_vec2(v)), number, v.z))
STORER(vec4, ty_vec4, THEN(store_vec3(at, ty_vec4_to_vec3(v)), number, v.w))
STORER(quat, ty_quat, THEN(store_number(at, v.w), vec3, ty_quat_vector(v)))
STORER(ivec2, ty_ivec2, THEN(store_integer(at, v.x), integer, v.y))
STORER(ivec3, ty_ivec3, THEN(store_ivec2(at, ty_ivec2_of(v.x, v.y)), integer, v.z))
STORER(mat3, ty_mat3, THEN(THEN(store_vec3(at, ty_mat3_row(v, 0)), vec3, ty_mat3_row(v, 1)), vec3, ty_mat3_row(v, 2)))
STORER(mat3x4, ty_mat3x4,
       THEN(THEN(store_vec4(at, ty_mat3x4_row(v, 0)), vec4, ty_mat3x4_row(v, 1)), vec4, ty_mat3x4_row(v, 2)))
STORER(mat4, ty_mat4, THEN(store_mat3x4(at, ty_mat4_to_mat3x4(v)), vec4, ty_mat4_row(v, 3)))
STORER(numbers2, ty_vec2, store_vec2(at, v))
STORER(numbers3, ty_vec3, store_vec3(at, v))
STORER(numbers4, ty_vec4, store_vec4(at, v))
STORER(integers2, ty_ivec2, store_ivec2(at, v))
STORER(integers3, ty_ivec3, store_ivec3(at, v))
STORER(axis_angle, ty_axis_angle, THEN(store_vec3(at, v.axis), number, v.degrees))
STORER(swing_twist, ty_swing_twist, THEN(store_quat(at, v.swing), quat, v.twist))
STORER(trs, ty_trs, THEN(THEN(store_vec3(at, v.position), quat, v.rotation), vec3, v.scale))
HIT(ray_hit, vec3) HIT(flat_hit, vec2)
MAYBE(maybe_vec2, vec2) MAYBE(maybe_mat3, mat3) MAYBE(maybe_mat3x4, mat3x4) MAYBE(maybe_mat4, mat4)
MAYBE(inverse_mat3, mat3) MAYBE(inverse_mat3x4, mat3x4) MAYBE(inverse_mat4, mat4)

#define SUM_LANES(exists, A, B, C, D, ...) (TY_EXISTS_##exists != 0) + LANES_##A + LANES_##B + LANES_##C + LANES_##D
#define NAME_OUTPUTS(kind, ...) OUTPUTS_##kind = SUM_LANES(__VA_ARGS__, any, any, any, any),
enum { TY_EACH_RESULT(NAME_OUTPUTS) };
// clang-format on

/* An element touches no other, whichever lanes are the same. */
#ifndef EACH_ELEMENT
#define EACH_ELEMENT
#endif

/* An argument whose bit is set in `uniform` is the same for every element, and is read before the loop. */
#define BEFORE(kind, name, previous)                                                                         \
    enum { start_##name = previous, end_##name = start_##name + TY_JOIN(LANES_, kind) };                     \
    const TY_JOIN(argument_, kind) same_##name = TY_JOIN(load_, kind)((place){lanes + start_##name, 0, 0})
#define WITHIN(kind, name, bit)                                                                              \
    __attribute__((unused)) TY_JOIN(argument_, kind) name =                                                  \
        uniform >> bit & 1 ? same_##name : TY_JOIN(load_, kind)((place){lanes + start_##name, passed, i})

#define LOOP(checked, condition, result, expression, A, B, C, D, E, F, ...)                                  \
    if (form-- == 0 && (only < 0 || only == TY_JOIN(TY_GIVES_, result))) {                                   \
        BEFORE(A, a, 0);                                                                                     \
        BEFORE(B, b, end_a);                                                                                 \
        BEFORE(C, c, end_b);                                                                                 \
        BEFORE(D, d, end_c);                                                                                 \
        BEFORE(E, e, end_d);                                                                                 \
        BEFORE(F, f, end_e);                                                                                 \
        EACH_ELEMENT for (size_t i = 0; i < count; i++) {                                                    \
            WITHIN(A, a, 0);                                                                                 \
            WITHIN(B, b, 1);                                                                                 \
            WITHIN(C, c, 2);                                                                                 \
            WITHIN(D, d, 3);                                                                                 \
            WITHIN(E, e, 4);                                                                                 \
            WITHIN(F, f, 5);                                                                                 \
            place out = {lanes + end_f, passed, i};                                                          \
            bool holds = condition;                                                                          \
            if (holds) TY_JOIN(store_, result)(out, expression);                                             \
            if (checked) store_boolean(past(out, TY_JOIN(OUTPUTS_, result)), holds);                         \
        }                                                                                                    \
        return;                                                                                              \
    }
#define FORM(result, expression, ...)                                                                        \
    LOOP(false, true, result, (expression), __VA_ARGS__, any, any, any, any, any, any)
#define FORM_IF(condition, problem, result, expression, ...)                                                 \
    LOOP(true, (condition), result, (expression), __VA_ARGS__, any, any, any, any, any, any)

/* Unless it is negative, `only` leaves out the forms with any other kind of result. */
#define LOOP_OF(scope, name) TY_JOIN(scope, _##name##_loop)
#define FUNCTION(scope, name, ...)                                                                           \
    TY_INLINE void LOOP_OF(scope, name)(const ty_lane *lanes, size_t passed, int form, size_t count,         \
                                        int only, unsigned uniform) {                                        \
        __VA_ARGS__                                                                                          \
    }
#include "core/kernel/operations.def"
#undef FUNCTION
#undef FORM
#undef FORM_IF
