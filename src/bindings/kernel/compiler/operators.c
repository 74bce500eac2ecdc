/* Indexing, length and the operators, on values of any type. */
#include "bindings/kernel/compiler/compiler.h"
#include "bindings/math/fields.h"

enum { LONGEST_LOOKUP = 256 };

static ty_symbol *field_of(ty_compiler *c, const ty_symbol *object) {
    return ty_setting_symbol(c, TY_FROM_FIELD, object, ty_keep_value(c));
}

/* The table in which the values of a kind find their methods. */
static ty_symbol *methods_of(ty_compiler *c, ty_kind kind) {
    ty_push_methods(c->L, kind);
    if (lua_isnil(c->L, -1))
        ty_refuse_kernel(c, "a kernel cannot use a %s whose __index has been replaced", TY_TYPES[kind].name);
    return ty_setting_symbol(c, TY_FROM_KEPT, NULL, ty_keep_value(c));
}

/* A component or a swizzle; NULL if the letters are neither. */
static ty_symbol *components_of(ty_compiler *c, const ty_symbol *value, const char *letters, size_t count) {
    ty_kind kind = value->math.kind;
    const char *names = ty_component_names(kind);
    ty_term lanes[4];
    if (count == 0 || count > (kind == TY_QUAT ? 1U : ty_is_ivec(kind) ? 3U : 4U)) return NULL;
    for (size_t i = 0; i < count; i++) {
        const char *found = letters[i] ? strchr(names, letters[i]) : NULL;
        if (!found) return NULL;
        lanes[i] = value->math.lanes[found - names];
    }
    if (count == 1) return ty_is_ivec(kind) ? ty_whole_symbol(c, lanes[0]) : ty_float_symbol(c, lanes[0]);
    return ty_math_symbol(c, (ty_kind)((ty_is_ivec(kind) ? TY_IVEC2 : TY_VEC2) + count - 2), lanes);
}

static ty_symbol *index_math(ty_compiler *c, const ty_symbol *value, const ty_symbol *key) {
    const char *type = ty_symbol_type(c, value);
    if (!ty_is_object(key, LUA_TSTRING))
        ty_would_raise(c, "a %s cannot be indexed by a %s", type, ty_symbol_type(c, key));
    size_t size;
    const char *name = ty_text_of(c, key, &size);
    ty_symbol *components = components_of(c, value, name, size);
    if (components && size == 1) return components;
    const ty_symbol *methods = methods_of(c, value->math.kind);
    ty_push_object(c, key);
    ty_symbol *method = field_of(c, methods);
    if (ty_is_object(method, LUA_TFUNCTION)) return method;
    if (!components) ty_would_raise(c, "unknown %s field '%s'", type, name);
    return components;
}

/* With the key on top, which it pops. */
static ty_symbol *item_of(ty_compiler *c, const ty_symbol *container) {
    if (container->is == TY_IS_OBJECT) return field_of(c, container);
    lua_Integer place = lua_type(c->L, -1) == LUA_TNUMBER ? lua_tointeger(c->L, -1) : 0;
    lua_pop(c->L, 1);
    return place >= 1 && place <= container->list.count ? container->list.items[place - 1] : &c->nil;
}

/* An index that differs by element is compared with each place in turn. */
static ty_symbol *look_up(ty_compiler *c, ty_symbol *container, ty_term index) {
    ty_graph *graph = &c->graph;
    const ty_symbol *length = ty_length_of(c, container);
    lua_Integer count = 0;
    if (length->is == TY_IS_NUMBER && ty_push_pinned_number(c, length->number))
        count = lua_tointeger(c->L, -1), lua_pop(c->L, 1);
    if (count < 1 || count > LONGEST_LOOKUP)
        ty_refuse_kernel(
            c,
            "a kernel can look up an index that depends on the data only in a list of 1 to %d items; "
            "use array:gather before the call",
            LONGEST_LOOKUP);
    ty_symbol *item = NULL;
    ty_term found = TY_FALSE;
    for (lua_Integer place = 1; place <= count; place++) {
        ty_term here = ty_graph_binary(graph, TY_TERM_EQ, index, ty_graph_constant(graph, (double)place));
        lua_pushinteger(c->L, place);
        item = ty_choose(c, item ? here : TY_TRUE, item_of(c, container), item);
        found = ty_graph_or(graph, found, here);
    }
    ty_add_fault(c, ty_graph_not(graph, found),
                 "in a kernel, an index that depends on the data must be within its list; use tycho.clamp");
    return item;
}

ty_symbol *ty_index_symbol(ty_compiler *c, ty_symbol *container, ty_symbol *key) {
    if (container->is == TY_IS_MATH) return index_math(c, container, key);
    if (ty_is_object(container, LUA_TSTRING))
        ty_refuse_kernel(c, "a kernel cannot work on text; do that before the call");
    if (container->is != TY_IS_LIST && !ty_is_object(container, LUA_TTABLE) &&
        !ty_is_object(container, LUA_TUSERDATA))
        ty_would_raise(c, "attempt to index a %s value", ty_symbol_type(c, container));
    if (key->is == TY_IS_OBJECT) {
        ty_pin_object(c, key);
        ty_push_object(c, key);
    } else if (key->is != TY_IS_NUMBER) {
        ty_refuse_kernel(c, "a kernel cannot index by a %s; use a number or a name", ty_symbol_type(c, key));
    } else if (!ty_push_pinned_number(c, key->number)) {
        return look_up(c, container, key->number.real);
    } else if (isnan(lua_tonumber(c->L, -1))) {
        ty_refuse_kernel(c, "the index is not a number");
    }
    return item_of(c, container);
}

ty_symbol *ty_length_of(ty_compiler *c, ty_symbol *container) {
    if (container->is == TY_IS_LIST) return ty_integer_symbol(c, container->list.count);
    if (ty_is_object(container, LUA_TSTRING)) {
        size_t size;
        ty_text_of(c, container, &size);
        return ty_integer_symbol(c, (lua_Integer)size);
    }
    if (container->is == TY_IS_OBJECT) return ty_setting_symbol(c, TY_FROM_LENGTH, container, 0);
    ty_would_raise(c, "attempt to get length of a %s value", ty_symbol_type(c, container));
}

static _Noreturn void refuse_operands(ty_compiler *c, ty_function_id op, const ty_symbol *a,
                                      const ty_symbol *b) {
    static const char *const signs[] = {"+", "-", "*",  "%",  "^", "/", "//", "&",
                                        "|", "~", "<<", ">>", "-", "~", "<",  "<="};
    const char *left = ty_symbol_type(c, a), *right = ty_symbol_type(c, b),
               *sign = signs[op - TY_FN_lua___add];
    if (ty_is_object(a, LUA_TSTRING) || ty_is_object(b, LUA_TSTRING))
        ty_refuse_kernel(c, "a kernel cannot apply %s to text; use numbers", sign);
    if (op == TY_FN_lua___unm || op == TY_FN_lua___bnot) ty_would_raise(c, "%s%s is not defined", sign, left);
    ty_would_raise(c, "%s %s %s is not defined", left, sign, right);
}

/* The operators of the math types are the table's, unless a script has set its own. */
static ty_function_id built_in_operator(ty_compiler *c, const ty_symbol *value, const char *event) {
    if (value->is != TY_IS_MATH) return TY_FUNCTION_COUNT;
    lua_rawgetp(c->L, LUA_REGISTRYINDEX, &TY_TYPES[value->math.kind]);
    lua_getfield(c->L, -1, event);
    ty_function_id function = ty_operation_on_top(c->L);
    return lua_pop(c->L, 2), function;
}

/* By the left operand's metamethod or else the right one's. False if there is neither, or none that fits. */
static bool by_metamethod(ty_compiler *c, ty_function_id op, ty_symbol *a, ty_symbol *b, ty_symbol **result) {
    const char *event = TY_FUNCTIONS[op].name;
    ty_symbols operands = {2, (ty_symbol *[]){a, b}};
    for (int side = 0; side < 2; side++) {
        ty_function_id built_in = built_in_operator(c, operands.items[side], event);
        ty_symbol *handler =
            built_in == TY_FUNCTION_COUNT ? ty_metamethod_of(c, operands.items[side], event) : NULL;
        if (handler && handler->is == TY_IS_NIL) continue;
        if (!handler && !ty_operation_fits(c, built_in, operands)) return false;
        ty_symbols results =
            handler ? ty_call_symbol(c, handler, operands) : ty_call_operation(c, built_in, operands);
        *result = results.count < 0 ? NULL : ty_symbol_at(c, results, 0);
        if (*result && op >= TY_FN_lua___lt) *result = ty_boolean_symbol(c, ty_truth_of(c, *result));
        return true;
    }
    return false;
}

static bool same_object(ty_compiler *c, const ty_symbol *a, const ty_symbol *b) {
    ty_pin_object(c, a), ty_pin_object(c, b);
    ty_push_object(c, a), ty_push_object(c, b);
    bool same = lua_rawequal(c->L, -1, -2);
    return lua_pop(c->L, 2), same;
}

/* Where they are equal without the help of a metamethod. */
static ty_term identical(ty_compiler *c, const ty_symbol *a, const ty_symbol *b) {
    ty_graph *graph = &c->graph;
    if (a->is != b->is) return TY_FALSE;
    switch (a->is) {
    case TY_IS_BOOLEAN: return ty_graph_select(graph, a->mask, b->mask, ty_graph_not(graph, b->mask));
    case TY_IS_MATH: return ty_graph_binary(graph, TY_TERM_EQ, a->math.address, b->math.address);
    case TY_IS_OBJECT: return same_object(c, a, b) ? TY_TRUE : TY_FALSE;
    case TY_IS_LIST: return a->list.items == b->list.items ? TY_TRUE : TY_FALSE;
    case TY_IS_CLOSURE: return a->closure.captured == b->closure.captured ? TY_TRUE : TY_FALSE;
    default: return TY_TRUE;
    }
}

static bool is_userdata(const ty_symbol *x) { return x->is == TY_IS_MATH || ty_is_object(x, LUA_TUSERDATA); }
static bool is_table(const ty_symbol *x) { return x->is == TY_IS_LIST || ty_is_object(x, LUA_TTABLE); }

static ty_symbol *equality(ty_compiler *c, ty_symbol *a, ty_symbol *b) {
    ty_term same = identical(c, a, b);
    ty_symbol *equal = NULL;
    bool may_ask = same != TY_TRUE && ((is_userdata(a) && is_userdata(b)) || (is_table(a) && is_table(b)));
    if (!may_ask || !by_metamethod(c, TY_FN_lua___eq, a, b, &equal)) return ty_boolean_symbol(c, same);
    return equal ? ty_boolean_symbol(c, ty_graph_or(&c->graph, same, equal->mask)) : NULL;
}

ty_symbol *ty_operator(ty_compiler *c, ty_function_id op, ty_symbol *a, ty_symbol *b) {
    if (a->is == TY_IS_NUMBER && b->is == TY_IS_NUMBER) return ty_number_operator(c, op, a, b);
    if (op == TY_FN_lua___eq) return equality(c, a, b);
    ty_symbol *result = NULL;
    if (!by_metamethod(c, op, a, b, &result)) refuse_operands(c, op, a, b);
    return result;
}
