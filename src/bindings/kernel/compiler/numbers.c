/* Lua's numbers. The table has the whole truth about each operator; this adds the short ways for floats,
 * and for integers so small that doubles compute them exactly. */
#include "bindings/kernel/compiler/compiler.h"

#define EXACT_BELOW 0x1p53

static ty_symbol *by_table(ty_compiler *c, ty_function_id function, ty_symbol *a, ty_symbol *b) {
    return ty_call_operation(c, function, (ty_symbols){2, (ty_symbol *[]){a, b}}).items[0];
}

static ty_symbol *small_number(ty_compiler *c, ty_term real, ty_term is_whole, double bound) {
    if (is_whole == TY_FALSE) return ty_float_symbol(c, real);
    ty_term whole = ty_apply_to_term(c, TY_FN_lua_to_integer, real);
    if (is_whole == TY_TRUE && ty_graph_at(&c->graph, whole)->rate == TY_CONSTANT)
        return ty_whole_symbol(c, whole);
    return ty_number_symbol(c, (ty_number){real, is_whole, whole, false, bound});
}

/* An integer has no -0, and adding 0 turns that into 0. */
static ty_term without_minus_zero(ty_compiler *c, ty_term real, ty_term is_whole) {
    if (is_whole == TY_FALSE) return real;
    return ty_graph_select(&c->graph, is_whole, ty_graph_binary(&c->graph, TY_TERM_ADD, real, TY_ZERO_TERM),
                           real);
}

static ty_symbol *arithmetic(ty_compiler *c, ty_function_id op, ty_symbol *a, ty_symbol *b) {
    ty_number x = a->number, y = b->number;
    ty_term is_whole = ty_graph_and(&c->graph, x.is_whole, y.is_whole);
    bool multiplies = op == TY_FN_lua___mul;
    double bound = multiplies ? x.bound * y.bound : x.bound + y.bound;
    if (is_whole != TY_FALSE && bound >= EXACT_BELOW) return by_table(c, op, a, b);
    ty_term real = ty_graph_binary(&c->graph, TY_TERM_ADD + (op - TY_FN_lua___add), x.real, y.real);
    return small_number(c, multiplies ? without_minus_zero(c, real, is_whole) : real, is_whole, bound);
}

static ty_symbol *negation(ty_compiler *c, ty_symbol *a) {
    ty_number x = a->number;
    if (x.bound >= EXACT_BELOW) return by_table(c, TY_FN_lua___unm, a, a);
    return small_number(c, without_minus_zero(c, ty_negate_term(c, x.real), x.is_whole), x.is_whole, x.bound);
}

ty_symbol *ty_number_abs(ty_compiler *c, ty_symbol *x) {
    if (x->number.bound >= EXACT_BELOW) return by_table(c, TY_FN_math_abs, x, x);
    return small_number(c, ty_abs_term(c, x->number.real), x->number.is_whole, x->number.bound);
}

ty_symbol *ty_number_operator(ty_compiler *c, ty_function_id op, ty_symbol *a, ty_symbol *b) {
    ty_graph *graph = &c->graph;
    ty_term x = a->number.real, y = b->number.real;
    if (op <= TY_FN_lua___mul) return arithmetic(c, op, a, b);
    if (op == TY_FN_lua___unm) return negation(c, a);
    if (op == TY_FN_lua___div) return ty_float_symbol(c, ty_graph_binary(graph, TY_TERM_DIV, x, y));
    if (op == TY_FN_lua___pow && y == ty_graph_constant(graph, 2))
        return ty_float_symbol(c, ty_graph_binary(graph, TY_TERM_MUL, x, x));
    if (op >= TY_FN_lua___lt && !a->number.rounded && !b->number.rounded)
        return ty_boolean_symbol(c, ty_graph_binary(graph, TY_TERM_LT + (op - TY_FN_lua___lt), x, y));
    return by_table(c, op, a, b);
}

static ty_term fits_integer(ty_graph *graph, ty_term real) {
    ty_term above = ty_graph_binary(graph, TY_TERM_LE, ty_graph_constant(graph, -0x1p63), real);
    return ty_graph_and(graph, above,
                        ty_graph_binary(graph, TY_TERM_LT, real, ty_graph_constant(graph, 0x1p63)));
}

ty_symbol *ty_number_round(ty_compiler *c, ty_function_id rounding, ty_symbol *x) {
    ty_graph *graph = &c->graph;
    ty_number number = x->number;
    if (number.is_whole == TY_TRUE) return x;
    ty_term real = without_minus_zero(c, ty_apply_to_term(c, rounding, number.real), TY_TRUE);
    ty_term whole = ty_graph_select(graph, number.is_whole, number.whole,
                                    ty_apply_to_term(c, TY_FN_lua_to_integer, real));
    ty_term is_whole = ty_graph_or(graph, number.is_whole, fits_integer(graph, real));
    return ty_number_symbol(c, (ty_number){real, is_whole, whole, number.rounded, 0x1p63});
}

ty_term ty_number_to_integer(ty_compiler *c, ty_number x, ty_term *bits) {
    ty_graph *graph = &c->graph;
    if (x.is_whole == TY_TRUE) return *bits = x.whole, TY_TRUE;
    *bits = ty_graph_select(graph, x.is_whole, x.whole, ty_apply_to_term(c, TY_FN_lua_to_integer, x.real));
    ty_term is_round =
        ty_graph_binary(graph, TY_TERM_EQ, ty_apply_to_term(c, TY_FN_lua_floor, x.real), x.real);
    return ty_graph_or(graph, x.is_whole, ty_graph_and(graph, is_round, fits_integer(graph, x.real)));
}

bool ty_push_pinned_number(ty_compiler *c, ty_number x) {
    ty_graph *graph = &c->graph;
    if (ty_graph_at(graph, x.is_whole)->rate == TY_VARYING) return false;
    bool is_whole = ty_graph_pin(graph, x.is_whole) == TY_TRUE;
    ty_term term = is_whole ? x.whole : x.real;
    if (ty_graph_at(graph, term)->rate == TY_VARYING) return false;
    term = ty_graph_pin(graph, term);
    double value = ty_graph_at(graph, term)->value;
    return is_whole ? ty_push_integer(c->L, ty_lane_bits(value)) : ty_push_number(c->L, value);
}
