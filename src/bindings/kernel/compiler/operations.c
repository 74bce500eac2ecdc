/* Calls to the functions of the table: finding the form that fits, and making symbols of what it gives. */
#include "bindings/math/operations.h"
#include "bindings/kernel/compiler/compiler.h"
#include "core/kernel/inlined.h"
#include "core/prefix.h"

_Static_assert(TY_TAKES_mat4 - TY_TAKES_vec2 == TY_MAT4 - TY_VEC2, "the math types are in one order");

static ty_kind kind_taken(ty_argument_kind kind) { return (ty_kind)(kind - TY_TAKES_vec2 + TY_VEC2); }

ty_function_id ty_operation_on_top(lua_State *L) {
    lua_CFunction function = lua_tocfunction(L, -1);
    for (const ty_operation *operation = TY_OPERATIONS; function && operation->scope; operation++)
        if (operation->function == function) return (ty_function_id)(operation - TY_OPERATIONS);
    return TY_FUNCTION_COUNT;
}

ty_term ty_apply_to_term(ty_compiler *c, ty_function_id function, ty_term x) {
    ty_term result;
    return ty_graph_call(&c->graph, function, 0, &x, &result), result;
}

ty_term ty_negate_term(ty_compiler *c, ty_term x) {
    return ty_graph_binary(&c->graph, TY_TERM_XOR, x, ty_graph_constant(&c->graph, -0.0));
}

ty_term ty_abs_term(ty_compiler *c, ty_term x) {
    return ty_graph_binary(&c->graph, TY_TERM_AND, x,
                           ty_graph_constant(&c->graph, ty_lane_of_bits(INT64_MAX)));
}

static ty_term mask_of(bool holds) { return holds ? TY_TRUE : TY_FALSE; }

/* The `accept` functions return where a value fits a kind of argument, and give its lanes. */

static ty_term accept_nil(ty_compiler *c, ty_argument_kind kind, ty_term *lanes) {
    if (kind == TY_TAKES_tolerance) *lanes = ty_graph_constant(&c->graph, TY_DEFAULT_TOLERANCE);
    if (kind == TY_TAKES_order) *lanes = ty_graph_constant(&c->graph, ty_lane_of_bits(TY_DEFAULT_ORDER));
    return mask_of(kind == TY_TAKES_none || kind == TY_TAKES_or_zero || kind == TY_TAKES_flag ||
                   kind == TY_TAKES_tolerance || kind == TY_TAKES_order);
}

static ty_term accept_number(ty_compiler *c, ty_argument_kind kind, ty_number x, ty_term *lanes) {
    if (kind == TY_TAKES_whole) return *lanes = x.whole, x.is_whole;
    if (kind == TY_TAKES_integer) return ty_number_to_integer(c, x, lanes);
    for (int i = 0; i < TY_ARGUMENT_LANES[kind]; i++) lanes[i] = x.real;
    return mask_of(kind == TY_TAKES_number || kind == TY_TAKES_or_zero || kind == TY_TAKES_tolerance ||
                   kind == TY_TAKES_scale);
}

static ty_term accept_math(ty_argument_kind kind, const ty_symbol *value, ty_term *lanes) {
    ty_kind has = value->math.kind;
    bool fits = kind >= TY_TAKES_vec2    ? has == kind_taken(kind)
                : kind == TY_TAKES_point ? has == TY_VEC2 || has == TY_VEC3
                                         : kind == TY_TAKES_scale && has == TY_VEC3;
    if (fits) memcpy(lanes, value->math.lanes, (size_t)ty_lanes_of(has) * sizeof *lanes);
    return mask_of(fits);
}

static ty_term accept_order(ty_compiler *c, const ty_symbol *name, ty_term *lanes) {
    ty_order order;
    ty_push_object(c, name);
    bool fits = ty_to_order(c->L, -1, &order);
    lua_pop(c->L, 1);
    *lanes = ty_graph_constant(&c->graph, ty_lane_of_bits(order));
    return mask_of(fits);
}

/* `value` is NULL if missing. The lanes start as zeros. */
static ty_term accept(ty_compiler *c, ty_argument_kind kind, const ty_symbol *value, ty_term *lanes) {
    if (kind == TY_TAKES_any || kind == TY_TAKES_end) return mask_of(kind == TY_TAKES_any || !value);
    switch (value ? value->is : TY_IS_NIL) {
    case TY_IS_NIL: return accept_nil(c, kind, lanes);
    case TY_IS_BOOLEAN: return *lanes = value->mask, mask_of(kind == TY_TAKES_flag);
    case TY_IS_NUMBER: return accept_number(c, kind, value->number, lanes);
    case TY_IS_MATH: return accept_math(kind, value, lanes);
    case TY_IS_OBJECT: return kind == TY_TAKES_order ? accept_order(c, value, lanes) : TY_FALSE;
    default: return TY_FALSE;
    }
}

static ty_term accept_all(ty_compiler *c, const ty_form *form, ty_symbols arguments, ty_term *lanes) {
    ty_term fits = TY_TRUE;
    for (int i = 0; i < TY_FORM_ARGUMENTS && fits != TY_FALSE; i++) {
        const ty_symbol *value = i < arguments.count ? arguments.items[i] : NULL;
        fits = ty_graph_and(&c->graph, fits, accept(c, form->arguments[i], value, lanes));
        lanes += TY_ARGUMENT_LANES[form->arguments[i]];
    }
    return fits;
}

/* A vector's operators become arithmetic on each lane, which can then be chained with what follows. */
static bool by_component(ty_compiler *c, const ty_function *function, const ty_form *form,
                         const ty_term *inputs, ty_term *outputs) {
    static const char *const names[] = {"__add", "__sub", "__mul", "__div", "min", "max", "__unm", "abs"};
    enum { NEGATE = 6, MAGNITUDE };
    int count = ty_form_outputs(form), which = 0;
    int left = TY_ARGUMENT_LANES[form->arguments[0]], right = TY_ARGUMENT_LANES[form->arguments[1]];
    while (which < (int)TY_COUNT(names) && strcmp(names[which], function->name) != 0) which++;
    if (which == (int)TY_COUNT(names) || !ty_starts_with(function->scope, "vec") || right > count)
        return false;
    for (int i = 0; i < count; i++) {
        ty_term x = inputs[left > 1 ? i : 0], y = inputs[left + (right > 1 ? i : 0)];
        outputs[i] = which == NEGATE      ? ty_negate_term(c, x)
                     : which == MAGNITUDE ? ty_abs_term(c, x)
                                          : ty_graph_binary(&c->graph, TY_TERM_ADD + which, x, y);
    }
    return true;
}

static bool only_moves_lanes(const ty_function *function) {
    const char *name = function->name;
    return (ty_starts_with(function->scope, "vec") || ty_starts_with(function->scope, "quat")) &&
           (ty_starts_with(name, "__call") || ty_starts_with(name, "with_") ||
            ty_starts_with(name, "to_vec") || ty_starts_with(name, "unpack"));
}

/* Making a vector or taking it apart needs no code. A call on marked constants shows what goes where. */
static void move_lanes(ty_compiler *c, ty_function_id function, int form, const ty_term *inputs,
                       ty_term *outputs) {
    const ty_form *layout = &TY_FUNCTIONS[function].forms[form];
    ty_term marks[TY_FORM_LANES];
    int count = ty_form_inputs(layout);
    for (int k = 0; k < count; k++) marks[k] = ty_graph_constant(&c->graph, 1000.5 + k);
    ty_graph_call(&c->graph, function, form, marks, outputs);
    for (int i = 0; i < ty_form_outputs(layout); i++) {
        int k = 0;
        while (k < count && marks[k] != outputs[i]) k++;
        if (k < count) outputs[i] = inputs[k];
    }
}

/* A formula makes many terms, so a very large kernel calls the rest. */
static bool by_formula(ty_compiler *c, ty_function_id id, int form, const ty_term *inputs, ty_term *outputs) {
    enum { MOST_INLINED_TERMS = 1 << 12 };
    if (id == TY_FN_math_sqrt)
        return *outputs = ty_graph_binary(&c->graph, TY_TERM_SQRT, *inputs, *inputs), true;
    size_t before = c->graph.terms.count;
    if (!c->inlines || c->inlined_terms > MOST_INLINED_TERMS ||
        !ty_graph_inline(&c->graph, id, form, inputs, outputs))
        return false;
    return c->inlined_terms += c->graph.terms.count - before, true;
}

static ty_symbol *result_symbol(ty_compiler *c, ty_argument_kind kind, const ty_term *lanes) {
    switch (kind) {
    case TY_TAKES_number: return ty_float_symbol(c, *lanes);
    case TY_TAKES_whole: return ty_whole_symbol(c, *lanes);
    case TY_TAKES_flag: return ty_boolean_symbol(c, *lanes);
    default: return ty_math_symbol(c, kind_taken(kind), lanes);
    }
}

static void fault_unless(ty_compiler *c, ty_term where, ty_term holds) {
    ty_add_fault(c, ty_graph_and(&c->graph, where, ty_graph_not(&c->graph, holds)), "bad arguments");
}

static ty_symbols call_form(ty_compiler *c, ty_function_id id, int index, const ty_term *inputs,
                            ty_term where) {
    const ty_function *function = &TY_FUNCTIONS[id];
    const ty_form *form = &function->forms[index];
    const ty_result_layout *layout = &TY_RESULT_LAYOUTS[form->result];
    ty_term outputs[TY_FORM_LANES] = {0}, *lane = outputs;
    if (layout->values[0] == TY_TAKES_any)
        ty_refuse_kernel(
            c,
            "a kernel cannot call %s.%s, which makes text; compute with numbers, and make the text "
            "afterwards",
            function->scope, function->name);
    if (only_moves_lanes(function))
        move_lanes(c, id, index, inputs, outputs);
    else if (!by_component(c, function, form, inputs, outputs) && !by_formula(c, id, index, inputs, outputs))
        ty_graph_call(&c->graph, id, index, inputs, outputs);

    ty_symbols results = ty_new_symbols(c, TY_FORM_RESULTS);
    for (results.count = 0;
         results.count < TY_FORM_RESULTS && layout->values[results.count] != TY_TAKES_any;) {
        ty_argument_kind kind = layout->values[results.count];
        results.items[results.count++] = result_symbol(c, kind, lane);
        lane += TY_ARGUMENT_LANES[kind];
    }
    if (layout->exists == TY_EXISTS_OR_NIL) results = ty_choose_each(c, *lane++, results, (ty_symbols){0});
    if (layout->exists == TY_EXISTS_OR_ERROR) fault_unless(c, where, *lane++);
    if (form->has_condition) fault_unless(c, where, *lane);
    return results;
}

static _Noreturn void refuse_arguments(ty_compiler *c, const ty_function *function, ty_symbols arguments) {
    bool constructs = strcmp(function->name, "__call") == 0;
    const char *types = "";
    for (int i = constructs; i < arguments.count && i <= TY_FORM_ARGUMENTS; i++)
        types =
            lua_pushfstring(c->L, "%s%s%s", types, *types ? ", " : "", ty_symbol_type(c, arguments.items[i]));
    if (strcmp(function->scope, "lua") == 0) ty_would_raise(c, "number has no integer representation");
    if (constructs) ty_would_raise(c, "%s cannot be made from (%s)", function->scope, types);
    ty_would_raise(c, "%s.%s cannot take (%s)", function->scope, function->name, types);
}

bool ty_operation_fits(ty_compiler *c, ty_function_id id, ty_symbols arguments) {
    for (int i = 0; i < TY_FUNCTIONS[id].form_count; i++)
        if (accept_all(c, &TY_FUNCTIONS[id].forms[i], arguments, (ty_term[TY_FORM_LANES]){0}) != TY_FALSE)
            return true;
    return false;
}

/* Which form fits can differ by element, where one of them wants an integer. */
ty_symbols ty_call_operation(ty_compiler *c, ty_function_id id, ty_symbols arguments) {
    const ty_function *function = &TY_FUNCTIONS[id];
    ty_symbols results = {-1, NULL};
    ty_term unmatched = TY_TRUE;
    for (int i = 0; i < function->form_count && unmatched != TY_FALSE; i++) {
        ty_term inputs[TY_FORM_LANES] = {0}, fits = accept_all(c, &function->forms[i], arguments, inputs);
        ty_term here = ty_graph_and(&c->graph, unmatched, fits);
        if (here == TY_FALSE) continue;
        results = ty_choose_each(c, unmatched, call_form(c, id, i, inputs, here), results);
        unmatched = ty_graph_and(&c->graph, unmatched, ty_graph_not(&c->graph, fits));
    }
    if (results.count < 0) refuse_arguments(c, function, arguments);
    ty_add_fault(c, unmatched, "bad arguments");
    return results;
}
