/* The C functions that a kernel can call, which are known by their addresses, whatever they are named. */
#include <lualib.h>

#include "bindings/kernel/compiler/compile.h"
#include "bindings/kernel/compiler/compiler.h"
#include "bindings/kernel/kernel.h"
#include "bindings/math/fields.h"
#include "bindings/math/math.h"
#include "bindings/math/matrix_lists.h"
#include "bindings/modules.h"

typedef struct {
    ty_compiler *c;
    ty_symbol *function;
    const char *name;
    ty_symbols arguments;
} call;

static ty_symbol *argument(call k, int i) { return ty_symbol_at(k.c, k.arguments, i); }
static ty_symbols give(call k, ty_symbol *result) { return ty_one_symbol(k.c, result); }
static ty_symbol *text(call k, const char *word) { return ty_string_symbol(k.c, word, strlen(word)); }

static _Noreturn void refuse_argument(call k, int i, const char *expected) {
    ty_would_raise(k.c, "bad argument #%d to '%s' (%s expected, got %s)", i + 1, k.name, expected,
                   i < k.arguments.count ? ty_symbol_type(k.c, argument(k, i)) : "no value");
}

static ty_symbol *number(call k, int i) {
    if (argument(k, i)->is != TY_IS_NUMBER) refuse_argument(k, i, "number");
    return argument(k, i);
}

static ty_symbol *anything(call k) {
    if (k.arguments.count == 0) refuse_argument(k, 0, "value");
    return argument(k, 0);
}

static ty_term is_less(call k, ty_symbol *a, ty_symbol *b) {
    return ty_resolve(k.c, ty_number_operator(k.c, TY_FN_lua___lt, a, b))->mask;
}

static ty_symbols extreme(call k, bool largest) {
    ty_symbol *best = number(k, 0);
    for (int i = 1; i < k.arguments.count; i++) {
        ty_symbol *next = number(k, i);
        best = ty_resolve(
            k.c, ty_choose(k.c, largest ? is_less(k, best, next) : is_less(k, next, best), next, best));
    }
    return give(k, best);
}

static ty_symbols math_min(call k) { return extreme(k, false); }
static ty_symbols math_max(call k) { return extreme(k, true); }
static ty_symbols math_abs(call k) { return give(k, ty_number_abs(k.c, number(k, 0))); }
static ty_symbols math_floor(call k) { return give(k, ty_number_round(k.c, TY_FN_lua_floor, number(k, 0))); }
static ty_symbols math_ceil(call k) { return give(k, ty_number_round(k.c, TY_FN_lua_ceil, number(k, 0))); }

static ty_symbols math_modf(call k) {
    ty_graph *graph = &k.c->graph;
    ty_term real = number(k, 0)->number.real,
            is_negative = ty_graph_binary(graph, TY_TERM_LT, real, TY_ZERO_TERM);
    ty_symbols parts = ty_new_symbols(k.c, 2);
    parts.items[0] =
        ty_resolve(k.c, ty_choose(k.c, is_negative, math_ceil(k).items[0], math_floor(k).items[0]));
    ty_term whole = parts.items[0]->number.real, rest = ty_graph_binary(graph, TY_TERM_SUB, real, whole);
    ty_term is_round = ty_graph_binary(graph, TY_TERM_EQ, real, whole);
    parts.items[1] = ty_float_symbol(k.c, ty_graph_select(graph, is_round, TY_ZERO_TERM, rest));
    return parts;
}

static ty_symbols math_tointeger(call k) {
    ty_term bits, fits = ty_number_to_integer(k.c, number(k, 0)->number, &bits);
    return give(k, ty_choose(k.c, fits, ty_whole_symbol(k.c, bits), &k.c->nil));
}

static ty_symbols math_type(call k) {
    if (anything(k)->is != TY_IS_NUMBER) return give(k, &k.c->nil);
    return give(k, ty_choose(k.c, argument(k, 0)->number.is_whole, text(k, "integer"), text(k, "float")));
}

static ty_symbols math_random(call k) {
    ty_refuse_kernel(k.c,
                     "a kernel cannot call math.random; fill an array with array:random(rng) and pass it in, "
                     "or use tycho.noise");
}

static ty_symbols tycho_type(call k) { return give(k, text(k, ty_symbol_type(k.c, anything(k)))); }

static ty_symbols base_type(call k) {
    const ty_symbol *value = anything(k);
    return value->is == TY_IS_MATH || ty_is_object(value, LUA_TUSERDATA) ? give(k, text(k, "userdata"))
                                                                         : tycho_type(k);
}

static ty_symbols base_error(call k) { return ty_add_fault(k.c, TY_TRUE, "error"), (ty_symbols){-1, NULL}; }

static ty_symbols base_assert(call k) {
    ty_term holds = ty_truth_of(k.c, anything(k));
    if (holds == TY_FALSE) return base_error(k);
    ty_add_fault(k.c, ty_graph_not(&k.c->graph, holds), "assertion failed");
    return k.arguments;
}

static ty_symbols base_pairs(call k) {
    ty_refuse_kernel(k.c, "a kernel cannot call pairs; use a list with ipairs or a numeric for");
}

static ty_symbols base_ipairs(call k) {
    ty_symbols results = ty_new_symbols(k.c, 3);
    results.items[0] = ty_new_symbol(k.c, (ty_symbol){.is = TY_IS_IPAIRS});
    results.items[1] = anything(k);
    results.items[2] = ty_integer_symbol(k.c, 0);
    return results;
}

static ty_symbols next_item(call k) {
    ty_symbols results = ty_new_symbols(k.c, 2);
    ty_symbol *list = argument(k, 0);
    ty_symbol *place =
        ty_resolve(k.c, ty_number_operator(k.c, TY_FN_lua___add, number(k, 1), ty_integer_symbol(k.c, 1)));
    if (ty_is_object(list, LUA_TUSERDATA))
        ty_refuse_kernel(k.c, "in a kernel, ipairs takes a table; use a numeric for");
    ty_symbol *item = ty_resolve(k.c, ty_index_symbol(k.c, list, place));
    if (item->is == TY_IS_CHOICE)
        ty_refuse_kernel(k.c, "in a kernel, each item for ipairs must keep one type");
    results.items[0] = item->is == TY_IS_NIL ? item : place;
    results.items[1] = item;
    return results;
}

static ty_symbols bezier_easing(call k) {
    ty_symbols arguments = ty_new_symbols(k.c, 5);
    arguments.items[0] = number(k, 0);
    for (int i = 1; i < 5; i++) arguments.items[i] = ty_setting_symbol(k.c, TY_FROM_UPVALUE, k.function, i);
    return ty_call_operation(k.c, TY_FN_lua_bezier, arguments);
}

/* The places in a matrix's lanes of the items of its flat list, and the matrix's kind. */
static ty_kind matrix_layout(call k, int places[16]) {
    ty_push_object(k.c, k.function);
    ty_kind kind = ty_matrix_list_layout(k.c->L, -1, places);
    return lua_pop(k.c->L, 1), kind;
}

static ty_symbols matrix_from_list(call k) {
    int places[16];
    ty_kind kind = matrix_layout(k, places);
    ty_term lanes[16] = {0};
    const ty_symbol *length = ty_length_of(k.c, argument(k, 0));
    if (length->is != TY_IS_NUMBER || !ty_push_pinned_number(k.c, length->number) ||
        lua_tointeger(k.c->L, -1) != ty_lanes_of(kind))
        ty_would_raise(k.c, "a flat list of %d numbers expected", ty_lanes_of(kind));
    lua_pop(k.c->L, 1);
    for (int i = 0; i < ty_lanes_of(kind); i++) {
        const ty_symbol *item =
            ty_resolve(k.c, ty_index_symbol(k.c, argument(k, 0), ty_integer_symbol(k.c, i + 1)));
        if (item->is != TY_IS_NUMBER) ty_would_raise(k.c, "item %d must be a number", i + 1);
        lanes[places[i]] = item->number.real;
    }
    return give(k, ty_math_symbol(k.c, kind, lanes));
}

static ty_symbols matrix_to_list(call k) {
    int places[16];
    ty_kind kind = matrix_layout(k, places);
    const ty_symbol *matrix = argument(k, 0);
    if (matrix->is != TY_IS_MATH || matrix->math.kind != kind) refuse_argument(k, 0, TY_TYPES[kind].name);
    ty_symbols items = ty_new_symbols(k.c, ty_lanes_of(kind));
    for (int i = 0; i < items.count; i++)
        items.items[i] = ty_float_symbol(k.c, matrix->math.lanes[places[i]]);
    return give(k, ty_new_symbol(k.c, (ty_symbol){TY_IS_LIST, .list = items}));
}

static ty_symbols other_kernel(call k) {
    if (!ty_is_object(argument(k, 0), LUA_TUSERDATA)) refuse_argument(k, 0, "kernel");
    ty_symbol *function = ty_setting_symbol(k.c, TY_FROM_USER_VALUE, argument(k, 0), TY_KERNEL_FUNCTION);
    return ty_call_symbol(k.c, function, (ty_symbols){k.arguments.count - 1, k.arguments.items + 1});
}

static const struct {
    const char *scope, *name;
    ty_symbols (*compile)(call k);
} SPECIAL[] = {
    {"math", "min", math_min},           {"math", "max", math_max},
    {"math", "abs", math_abs},           {"math", "floor", math_floor},
    {"math", "ceil", math_ceil},         {"math", "modf", math_modf},
    {"math", "type", math_type},         {"math", "tointeger", math_tointeger},
    {"math", "random", math_random},     {"tycho", "type", tycho_type},
    {"_G", "type", base_type},           {"_G", "error", base_error},
    {"_G", "assert", base_assert},       {"_G", "pairs", base_pairs},
    {"_G", "ipairs", base_ipairs},       {"mat3", "from_rows", matrix_from_list},
    {"mat3", "to_rows", matrix_to_list},
};

/* The registry's key for a map from C functions to their ty_function_id, or TY_FUNCTION_COUNT plus their
 * place in SPECIAL. */
static const char LIBRARY_KEY;

/* With the map, then the scopes by name, on top. */
static void learn(lua_State *L, const char *scope, const char *name, size_t meaning) {
    int top = lua_gettop(L);
    if (lua_getfield(L, top, scope) == LUA_TTABLE && lua_pushstring(L, name) && lua_rawget(L, -2) &&
        lua_iscfunction(L, -1)) {
        lua_pushcfunction(L, lua_tocfunction(L, -1));
        lua_pushinteger(L, (lua_Integer)meaning);
        lua_rawset(L, top - 1);
    }
    lua_settop(L, top);
}

void ty_learn_library(lua_State *L) {
    lua_newtable(L);
    lua_newtable(L);
    lua_pushcfunction(L, luaopen_math); /* afresh, in case a script has changed its own */
    lua_call(L, 0, 1);
    lua_setfield(L, -2, "math");
    lua_pushglobaltable(L);
    lua_setfield(L, -2, "_G");
    ty_push_tycho(L);
    lua_setfield(L, -2, "tycho");
    ty_push_methods(L, TY_MAT3);
    lua_setfield(L, -2, "mat3");
    for (size_t i = 0; i < TY_FUNCTION_COUNT; i++)
        if (strcmp(TY_FUNCTIONS[i].scope, "math") == 0) learn(L, "math", TY_FUNCTIONS[i].name, i);
    for (size_t i = 0; i < TY_COUNT(SPECIAL); i++)
        learn(L, SPECIAL[i].scope, SPECIAL[i].name, TY_FUNCTION_COUNT + i);
    lua_pop(L, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &LIBRARY_KEY);
}

/* The name under which the kernel found the function. */
static const char *name_of(ty_compiler *c, const ty_symbol *function) {
    const ty_setting *setting = &c->settings.items[function->object.setting];
    if (setting->source == TY_FROM_UPVALUE) {
        ty_push_object(c, c->setting_symbols.items[setting->parent]);
        return lua_getupvalue(c->L, -1, setting->key);
    }
    bool is_named =
        setting->source == TY_FROM_FIELD && lua_rawgeti(c->L, c->kept, setting->key) == LUA_TSTRING;
    return is_named ? lua_tostring(c->L, -1) : "this function";
}

ty_symbols ty_call_library(ty_compiler *c, ty_symbol *function, ty_symbols arguments) {
    lua_State *L = c->L;
    if (function->is == TY_IS_IPAIRS) return next_item((call){c, function, "ipairs", arguments});
    ty_push_object(c, function);
    lua_CFunction address = lua_tocfunction(L, -1);
    lua_Integer meaning = ty_operation_on_top(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &LIBRARY_KEY);
    lua_pushcfunction(L, address);
    bool is_known = lua_rawget(L, -2) != LUA_TNIL;
    if (is_known) meaning = lua_tointeger(L, -1);
    lua_pop(L, 3);

    if (meaning < TY_FUNCTION_COUNT) return ty_call_operation(c, (ty_function_id)meaning, arguments);
    meaning -= TY_FUNCTION_COUNT;
    if (is_known) return SPECIAL[meaning].compile((call){c, function, SPECIAL[meaning].name, arguments});
    if (address == ty_call_kernel_plainly) return other_kernel((call){c, function, "kernel", arguments});
    if (address == ty_bezier_easing) return bezier_easing((call){c, function, "bezier", arguments});
    ty_refuse_kernel(
        c,
        "a kernel cannot call %s, which is not a math function; call it outside the kernel and pass in "
        "the result (for random numbers, an array filled by array:random)",
        name_of(c, function));
}
