/* The operations that kernels can call, as data, each with a loop over lanes. A lane holds doubles, the bits
 * of 64-bit integers, or masks: all ones for true and all zeros for false. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "core/math/operations.h"

static inline int64_t ty_lane_bits(double lane) {
    int64_t bits;
    return memcpy(&bits, &lane, sizeof bits), bits;
}

static inline double ty_lane_of_bits(int64_t bits) {
    double lane;
    return memcpy(&lane, &bits, sizeof lane), lane;
}

static inline double ty_lane_mask(bool holds) { return holds ? ty_lane_of_bits(-1) : 0; }

// clang-format off
/* Each kind of argument in the table, and its lanes. The math types come last, in the bindings' order. */
#define TY_EACH_ARGUMENT(X)                                                                                  \
    X(any, 0) X(none, 0) X(end, 0) X(number, 1) X(or_zero, 1) X(tolerance, 1) X(integer, 1) X(whole, 1)      \
    X(flag, 1) X(order, 1) X(point, 3) X(scale, 3) X(vec2, 2) X(vec3, 3) X(vec4, 4) X(ivec2, 2) X(ivec3, 3)  \
    X(quat, 4) X(mat3, 9) X(mat3x4, 12) X(mat4, 16)

/* Each kind of result: when it exists, and its values as kinds of argument. */
#define TY_EACH_RESULT(X)                                                                                    \
    X(number, ALWAYS, number) X(integer, ALWAYS, whole) X(boolean, ALWAYS, flag)                             \
    X(string, ALWAYS, any) X(description, ALWAYS, any)                                                       \
    X(vec2, ALWAYS, vec2) X(vec3, ALWAYS, vec3) X(vec4, ALWAYS, vec4) X(quat, ALWAYS, quat)                  \
    X(ivec2, ALWAYS, ivec2) X(ivec3, ALWAYS, ivec3)                                                          \
    X(mat3, ALWAYS, mat3) X(mat3x4, ALWAYS, mat3x4) X(mat4, ALWAYS, mat4)                                    \
    X(numbers2, ALWAYS, number, number) X(numbers3, ALWAYS, number, number, number)                          \
    X(numbers4, ALWAYS, number, number, number, number)                                                      \
    X(integers2, ALWAYS, whole, whole) X(integers3, ALWAYS, whole, whole, whole)                             \
    X(axis_angle, ALWAYS, vec3, number) X(swing_twist, ALWAYS, quat, quat) X(trs, ALWAYS, vec3, quat, vec3)  \
    X(ray_hit, OR_NIL, number, vec3, vec3) X(flat_hit, OR_NIL, number, vec2, vec2)                           \
    X(maybe_vec2, OR_NIL, vec2) X(maybe_mat3, OR_NIL, mat3) X(maybe_mat3x4, OR_NIL, mat3x4)                  \
    X(maybe_mat4, OR_NIL, mat4)                                                                              \
    X(inverse_mat3, OR_ERROR, mat3) X(inverse_mat3x4, OR_ERROR, mat3x4) X(inverse_mat4, OR_ERROR, mat4)
// clang-format on

#define TY_NAME_ARGUMENT(kind, lanes) TY_TAKES_##kind,
#define TY_NAME_RESULT(kind, ...) TY_GIVES_##kind,
typedef enum { TY_EACH_ARGUMENT(TY_NAME_ARGUMENT) } ty_argument_kind;
typedef enum { TY_EACH_RESULT(TY_NAME_RESULT) } ty_result_kind;

enum { TY_FORM_ARGUMENTS = 6, TY_FORM_RESULTS = 4, TY_FORM_LANES = 6 * 16 };

/* A result that may not exist has one more lane, which says whether it does. */
typedef struct {
    enum { TY_EXISTS_ALWAYS, TY_EXISTS_OR_NIL, TY_EXISTS_OR_ERROR } exists;
    uint8_t values[TY_FORM_RESULTS]; /* padded with `any` */
} ty_result_layout;

extern const uint8_t TY_ARGUMENT_LANES[];
extern const ty_result_layout TY_RESULT_LAYOUTS[];

/* A form with a condition has a last output that says whether it held. */
typedef struct {
    uint8_t arguments[TY_FORM_ARGUMENTS], result;
    bool has_condition;
} ty_form;

/* An array's lane moves on as a run goes by, so its `moves` is all ones. Any other's is 0. */
typedef struct {
    double *start;
    size_t moves;
} ty_lane;

/* `passed` is how many bytes of each array's lane the run has done. */
static inline double *ty_lane_at(ty_lane lane, size_t passed) {
    return (void *)((char *)lane.start + (passed & lane.moves));
}

/* Computes `count` elements by one of a function's forms. The lanes are those of its inputs and then of its
 * outputs. An output may be the same lane as an input. */
typedef void ty_form_loop(const ty_lane *lanes, size_t passed, int form, size_t count);

typedef struct {
    const char *scope, *name;
    ty_form_loop *loop;
    const ty_form *forms;
    int form_count;
} ty_function;

/* Such as TY_FN_vec3_normalize. The math operations have the same numbers as in the bindings. */
#define FUNCTION(scope, name, ...) TY_JOIN(TY_FN_, TY_JOIN(scope, _##name)),
typedef enum {
#include "core/kernel/operations.def"
    TY_FUNCTION_COUNT
} ty_function_id;
#undef FUNCTION

extern const ty_function TY_FUNCTIONS[TY_FUNCTION_COUNT];

int ty_form_inputs(const ty_form *form);
int ty_form_outputs(const ty_form *form);
