/* Compiles the math's formulas a second time, on symbols whose arithmetic adds terms to a graph. */
#include "core/kernel/inlined.h"

/* A number in a formula knows no graph, so it becomes a term only when it meets a symbol that does. */
typedef struct {
    enum { ABSENT, NUMBER, TERM } is; /* a vector is padded with absent components */
    ty_term term;
    ty_graph *graph;
    double number;
} symbol;

typedef struct {
    symbol x, y, z, w;
} vector;

static ty_term term_in(ty_graph *graph, symbol s) {
    return s.is == TERM ? s.term : ty_graph_constant(graph, s.number);
}

static symbol symbol_of(ty_graph *graph, ty_term term) { return (symbol){TERM, term, graph, 0}; }

/* `c` is the mask of a select, and otherwise `a` again. */
static symbol operate(ty_term_op op, symbol a, symbol b, symbol c) {
    if (a.is == ABSENT || b.is == ABSENT) return (symbol){0};
    ty_graph *graph = c.is == TERM ? c.graph : b.graph;
    ty_term x = term_in(graph, a), y = term_in(graph, b);
    return symbol_of(graph, op == TY_TERM_SELECT ? ty_graph_select(graph, c.term, x, y)
                                                 : ty_graph_binary(graph, op, x, y));
}

static symbol binary(ty_term_op op, symbol a, symbol b) { return operate(op, a, b, a); }
static symbol root(symbol a) { return binary(TY_TERM_SQRT, a, a); }
static symbol rarely(symbol mask) { return mask.graph->terms.items[mask.term].is_rare = true, mask; }

#undef TY_REAL
#undef TY_PLUS
#undef TY_MINUS
#undef TY_TIMES
#undef TY_OVER
#undef TY_ROOT
#undef TY_BELOW
#undef TY_AT_MOST
#undef TY_RARELY
#undef TY_CHOOSE

#define ty_real symbol
#define ty_truth symbol
#define TY_REAL(x) ((symbol){NUMBER, .number = (x)})
#define TY_PLUS(a, b) binary(TY_TERM_ADD, a, b)
#define TY_MINUS(a, b) binary(TY_TERM_SUB, a, b)
#define TY_TIMES(a, b) binary(TY_TERM_MUL, a, b)
#define TY_OVER(a, b) binary(TY_TERM_DIV, a, b)
#define TY_ROOT(a) root(a)
#define TY_BELOW(a, b) binary(TY_TERM_LT, a, b)
#define TY_AT_MOST(a, b) binary(TY_TERM_LE, a, b)
#define TY_RARELY(condition) rarely(condition)
#define TY_CHOOSE(condition, a, b) operate(TY_TERM_SELECT, a, b, condition)
#define ty_pick TY_CHOOSE
#define ty_min(a, b) binary(TY_TERM_MIN, a, b)
#define ty_max(a, b) binary(TY_TERM_MAX, a, b)

#define ty_by_size by_size
#define ty_safe_scale safe_scale
#define ty_safe_unscale safe_unscale
#define ty_safe_divisor safe_divisor
#include "core/math/safe_scale.h"

#define VEC vector
#define FN(name) vector_##name
#define ZIP(f, a, b) ((vector){f(a.x, b.x), f(a.y, b.y), f(a.z, b.z), f(a.w, b.w)})
#define FOLD(f, v)                                                                                           \
    (v.z.is == ABSENT ? f(v.x, v.y) : v.w.is == ABSENT ? f(f(v.x, v.y), v.z) : f(f(f(v.x, v.y), v.z), v.w))
#define SPLAT(s) ((vector){s, s, s, s})
#define DIRECTIONAL
#define SPATIAL
#include "core/math/vector_formulas.h"

#define ty_vec3 vector
#define ty_vec4 vector
#define ty_vec3_add_scaled vector_add_scaled
#define ty_vec3_cross vector_cross
#define ty_vec4_length_squared vector_length_squared
#define ty_vec4_rescale vector_rescale
#define ty_rotate_by_parts rotate_by_parts
#include "core/math/rotation_formula.h"

#undef FN
#define FN(name) ease_##name
#define ty_curve_quad curve_quad
#define ty_curve_cubic curve_cubic
#define ty_curve_quart curve_quart
#define ty_curve_quint curve_quint
#include "core/math/ease_formulas.h"

// clang-format off
#define DIRECTION(name) case TY_FN_vec2_##name: case TY_FN_vec3_##name
#define ANY_VECTOR(name) case TY_FN_vec4_##name: DIRECTION(name)
#define EASING(name) case TY_FN_ease_##name: *result = vector_splat(ease_##name(a.x)); break;
#define FAMILY(name) EASING(name##_in) EASING(name##_out) EASING(name##_in_out)

/* An argument that is a number is in every component, and so is such a result. */
static bool apply_formula(ty_function_id function, vector a, vector b, vector c, vector *result) {
    switch (function) {
    ANY_VECTOR(length): *result = vector_splat(vector_length(a)); break;
    ANY_VECTOR(length_squared): *result = vector_splat(vector_length_squared(a)); break;
    ANY_VECTOR(distance): *result = vector_splat(vector_distance(a, b)); break;
    ANY_VECTOR(distance_squared): *result = vector_splat(vector_distance_squared(a, b)); break;
    ANY_VECTOR(dot): *result = vector_splat(vector_dot(a, b)); break;
    ANY_VECTOR(normalize): *result = vector_normalize(a); break;
    ANY_VECTOR(add_scaled): *result = vector_add_scaled(a, b, c.x); break;
    ANY_VECTOR(clamp): *result = vector_clamp(a, b, c); break;
    ANY_VECTOR(clamp_length): *result = vector_clamp_length(a, b.x); break;
    ANY_VECTOR(move_towards): *result = vector_move_towards(a, b, c.x); break;
    DIRECTION(project): *result = vector_project(a, b); break;
    DIRECTION(reject): *result = vector_reject(a, b); break;
    DIRECTION(scalar_project): *result = vector_splat(vector_scalar_project(a, b)); break;
    DIRECTION(reflect): *result = vector_reflect(a, b); break;
    case TY_FN_vec3_cross: *result = vector_cross(a, b); break;
    case TY_FN_quat___mul: *result = rotate_by_parts((vector){a.y, a.z, a.w, a.x}, b); break;
    FAMILY(quad) FAMILY(cubic) FAMILY(quart) FAMILY(quint)
    default: return false;
    }
    return true;
}
// clang-format on

static vector vector_of(ty_graph *graph, const ty_term *lanes, int count) {
    symbol parts[4] = {0};
    for (int i = 0; i < count && i < 4; i++) parts[i] = symbol_of(graph, lanes[i]);
    return count == 1 ? vector_splat(parts[0]) : (vector){parts[0], parts[1], parts[2], parts[3]};
}

bool ty_graph_inline(ty_graph *graph, ty_function_id function, int form, const ty_term *inputs,
                     ty_term *outputs) {
    const ty_form *layout = &TY_FUNCTIONS[function].forms[form];
    if (function == TY_FN_quat___mul && layout->arguments[1] != TY_TAKES_vec3) return false;
    vector arguments[3], result;
    for (int i = 0; i < 3; i++) {
        int count = TY_ARGUMENT_LANES[layout->arguments[i]];
        arguments[i] = vector_of(graph, inputs, count);
        inputs += count;
    }
    if (!apply_formula(function, arguments[0], arguments[1], arguments[2], &result)) return false;
    const ty_term terms[] = {result.x.term, result.y.term, result.z.term, result.w.term};
    memcpy(outputs, terms, (size_t)ty_form_outputs(layout) * sizeof *terms);
    return true;
}
