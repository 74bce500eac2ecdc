#include "bindings/kernel/compiler/compiler.h"

enum { MOST_UNSETTLED = 32 }; /* settling is recursive */

ty_symbol *ty_new_symbol(ty_compiler *c, ty_symbol symbol) {
    return memcpy(TY_TAKE(c->arena, ty_symbol, 1), &symbol, sizeof symbol);
}

ty_symbols ty_new_symbols(ty_compiler *c, int count) {
    return (ty_symbols){count, TY_TAKE(c->arena, ty_symbol *, count)};
}

ty_symbols ty_one_symbol(ty_compiler *c, ty_symbol *symbol) {
    ty_symbols one = ty_new_symbols(c, 1);
    return one.items[0] = symbol, one;
}

ty_symbol *ty_boolean_symbol(ty_compiler *c, ty_term mask) {
    return ty_new_symbol(c, (ty_symbol){TY_IS_BOOLEAN, .mask = mask});
}

ty_symbol *ty_number_symbol(ty_compiler *c, ty_number number) {
    return ty_new_symbol(c, (ty_symbol){TY_IS_NUMBER, .number = number});
}

ty_symbol *ty_float_symbol(ty_compiler *c, ty_term real) {
    return ty_number_symbol(c, (ty_number){.real = real});
}

ty_symbol *ty_whole_symbol(ty_compiler *c, ty_term bits) {
    ty_term real = ty_apply_to_term(c, TY_FN_lua_to_float, bits);
    const ty_term_data *data = ty_graph_at(&c->graph, real);
    double bound = data->rate == TY_CONSTANT ? fabs(data->value) : 0x1p63;
    return ty_number_symbol(c, (ty_number){real, TY_TRUE, bits, bound >= 0x1p53, bound});
}

ty_symbol *ty_integer_symbol(ty_compiler *c, lua_Integer value) {
    return ty_whole_symbol(c, ty_graph_constant(&c->graph, ty_lane_of_bits(value)));
}

/* Those made in the kernel have negative addresses, which no value from outside has. */
ty_symbol *ty_math_symbol(ty_compiler *c, ty_kind kind, const ty_term *lanes) {
    ty_symbol symbol = {TY_IS_MATH, .math = {kind, .address = ty_graph_constant(&c->graph, -++c->addresses)}};
    memcpy(symbol.math.lanes, lanes, (size_t)ty_lanes_of(kind) * sizeof *lanes);
    return ty_new_symbol(c, symbol);
}

/* Whether one symbol can stand for either. */
static bool alike(const ty_symbol *a, const ty_symbol *b) {
    if (a->is != b->is) return false;
    switch (a->is) {
    case TY_IS_MATH: return a->math.kind == b->math.kind;
    case TY_IS_OBJECT: return a->object.anchor == b->object.anchor;
    case TY_IS_LIST: return a->list.items == b->list.items;
    case TY_IS_CLOSURE: return a->closure.captured == b->closure.captured;
    case TY_IS_CHOICE: return false;
    default: return true;
    }
}

static ty_number blend_numbers(ty_graph *graph, ty_term mask, ty_number a, ty_number b) {
    ty_term real = ty_graph_select(graph, mask, a.real, b.real);
    ty_term is_whole = ty_graph_select(graph, mask, a.is_whole, b.is_whole);
    ty_term whole = a.is_whole == TY_FALSE   ? b.whole
                    : b.is_whole == TY_FALSE ? a.whole
                                             : ty_graph_select(graph, mask, a.whole, b.whole);
    return (ty_number){real, is_whole, whole, a.rounded || b.rounded, ty_max(a.bound, b.bound)};
}

static ty_symbol *blend(ty_compiler *c, ty_term mask, const ty_symbol *a, const ty_symbol *b) {
    ty_graph *graph = &c->graph;
    ty_symbol *both = ty_new_symbol(c, *a);
    if (a->is == TY_IS_BOOLEAN) both->mask = ty_graph_select(graph, mask, a->mask, b->mask);
    if (a->is == TY_IS_NUMBER) both->number = blend_numbers(graph, mask, a->number, b->number);
    if (a->is != TY_IS_MATH) return both;
    for (int i = 0; i < ty_lanes_of(a->math.kind); i++)
        both->math.lanes[i] = ty_graph_select(graph, mask, a->math.lanes[i], b->math.lanes[i]);
    both->math.address = ty_graph_select(graph, mask, a->math.address, b->math.address);
    return both;
}

static ty_symbol choice_of(ty_term mask, ty_symbol *then, ty_symbol *otherwise) {
    return (ty_symbol){TY_IS_CHOICE, .choice = {mask, then, otherwise, 0}};
}

/* Folds `other` into the choice, which is taken where the mask holds, if their types allow. This keeps a
 * value that is nil or a vector a choice of two, however many branches set it. */
static bool absorb(ty_compiler *c, ty_term mask, const ty_symbol *choice, const ty_symbol *other,
                   ty_symbol *out) {
    ty_graph *graph = &c->graph;
    for (int flipped = 0; choice->is == TY_IS_CHOICE && flipped < 2; flipped++) {
        ty_symbol *first = flipped ? choice->choice.otherwise : choice->choice.then;
        ty_symbol *second = flipped ? choice->choice.then : choice->choice.otherwise;
        bool is_plain = alike(second, other);
        bool is_pair = other->is == TY_IS_CHOICE && alike(first, other->choice.then) &&
                       alike(second, other->choice.otherwise);
        if (!is_plain && !is_pair) continue;
        ty_term is_first = flipped ? ty_graph_not(graph, choice->choice.mask) : choice->choice.mask;
        is_first = is_pair ? ty_graph_select(graph, mask, is_first, other->choice.mask)
                           : ty_graph_and(graph, mask, is_first);
        if (is_pair) first = blend(c, mask, first, other->choice.then);
        *out = choice_of(is_first, first, blend(c, mask, second, is_pair ? other->choice.otherwise : other));
        return true;
    }
    return false;
}

/* Choices start unsettled, since most are of registers that nothing reads again. */
static ty_symbol *settle(ty_compiler *c, ty_symbol *symbol) {
    if (symbol->is != TY_IS_CHOICE || !symbol->choice.unsettled) return symbol;
    ty_term mask = symbol->choice.mask;
    ty_symbol *then = settle(c, symbol->choice.then), *otherwise = settle(c, symbol->choice.otherwise);
    if (alike(then, otherwise))
        *symbol = *blend(c, mask, then, otherwise);
    else if (!absorb(c, mask, then, otherwise, symbol) &&
             !absorb(c, ty_graph_not(&c->graph, mask), otherwise, then, symbol))
        symbol->choice.unsettled = 0;
    return symbol;
}

static int unsettled(const ty_symbol *symbol) {
    return symbol->is == TY_IS_CHOICE ? symbol->choice.unsettled : 0;
}

ty_symbol *ty_choose(ty_compiler *c, ty_term mask, ty_symbol *then, ty_symbol *otherwise) {
    if (then == otherwise || mask == TY_TRUE) return then;
    if (mask == TY_FALSE) return otherwise;
    ty_symbol *choice = ty_new_symbol(c, choice_of(mask, then, otherwise));
    choice->choice.unsettled = 1 + (int)ty_int_max(unsettled(then), unsettled(otherwise));
    return choice->choice.unsettled < MOST_UNSETTLED ? choice : settle(c, choice);
}

ty_symbols ty_choose_each(ty_compiler *c, ty_term mask, ty_symbols then, ty_symbols otherwise) {
    if (then.count < 0 || otherwise.count < 0) return then.count < 0 ? otherwise : then;
    ty_symbols chosen = ty_new_symbols(c, (int)ty_int_max(then.count, otherwise.count));
    for (int i = 0; i < chosen.count; i++)
        chosen.items[i] = ty_choose(c, mask, ty_symbol_at(c, then, i), ty_symbol_at(c, otherwise, i));
    return chosen;
}

ty_symbol *ty_resolve(ty_compiler *c, ty_symbol *symbol) {
    while (symbol->is == TY_IS_CHOICE) {
        ty_term mask = ty_decide(c, symbol->choice.mask);
        if (mask == TY_TRUE || mask == TY_FALSE)
            symbol = mask == TY_TRUE ? symbol->choice.then : symbol->choice.otherwise;
        else if (symbol->choice.unsettled)
            settle(c, symbol);
        else
            break;
    }
    return symbol;
}

static ty_term truth_within(ty_compiler *c, ty_symbol *symbol, int depth) {
    symbol = ty_resolve(c, symbol);
    if (symbol->is == TY_IS_BOOLEAN) return symbol->mask;
    if (symbol->is != TY_IS_CHOICE) return symbol->is == TY_IS_NIL ? TY_FALSE : TY_TRUE;
    if (depth == TY_DEEPEST_CHOICE || ++c->steps > TY_MOST_STEPS) ty_refuse_choices(c);
    ty_term then = truth_within(c, symbol->choice.then, depth + 1);
    return ty_graph_select(&c->graph, symbol->choice.mask, then,
                           truth_within(c, symbol->choice.otherwise, depth + 1));
}

ty_term ty_truth_of(ty_compiler *c, ty_symbol *symbol) { return truth_within(c, symbol, 0); }
