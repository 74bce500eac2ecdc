#include "core/kernel/graph.h"

#include "core/kernel/arithmetic.h"
#include "core/math/rng.h"

/* Terms that are never looked up, such as TY_FALSE, are in no bucket, so 0 can end a chain. */
static ty_term append(ty_graph *graph, ty_term_data data) {
    *TY_NEW_ITEM(graph->arena, graph->terms) = data;
    return (ty_term)graph->terms.count - 1;
}

static const ty_term *inputs_of(const ty_graph *graph, const ty_term_data *call) {
    return graph->operands.items + call->c;
}

static ty_term *bucket_of(const ty_graph *graph, const ty_term_data *data) {
    uint64_t hash = ty_mix_bits((uint64_t)data->a << 32 | data->b) + data->op;
    if (data->op != TY_TERM_CALL) return &graph->buckets[ty_mix_bits(hash + data->c) % graph->bucket_count];
    for (int i = ty_form_inputs(ty_form_of_call(data)); i-- > 0;)
        hash = ty_mix_bits(hash + inputs_of(graph, data)[i]);
    return &graph->buckets[hash % graph->bucket_count];
}

static bool same(const ty_graph *graph, const ty_term_data *x, const ty_term_data *y) {
    if (x->op != y->op || x->a != y->a || x->b != y->b) return false;
    if (x->op != TY_TERM_CALL) return x->c == y->c;
    size_t bytes = (size_t)ty_form_inputs(ty_form_of_call(x)) * sizeof(ty_term);
    return memcmp(inputs_of(graph, x), inputs_of(graph, y), bytes) == 0;
}

static void enter(ty_graph *graph, ty_term term) {
    ty_term *bucket = bucket_of(graph, ty_graph_at(graph, term));
    graph->terms.items[term].same_hash = *bucket;
    *bucket = term;
}

static void add_buckets(ty_graph *graph) {
    graph->bucket_count = graph->bucket_count * 4 + 127;
    graph->buckets = TY_TAKE(graph->arena, ty_term, graph->bucket_count);
    for (ty_term term = TY_TRUE; term < graph->terms.count; term++)
        if (ty_graph_at(graph, term)->op != TY_TERM_RESULT) enter(graph, term);
}

static ty_term intern(ty_graph *graph, ty_term_data data) {
    if (graph->terms.count >= graph->bucket_count) add_buckets(graph);
    for (ty_term term = *bucket_of(graph, &data); term; term = ty_graph_at(graph, term)->same_hash)
        if (same(graph, ty_graph_at(graph, term), &data)) return term;
    ty_term term = append(graph, data);
    return enter(graph, term), term;
}

void ty_graph_start(ty_graph *graph, ty_arena *arena) {
    *graph = (ty_graph){.arena = arena};
    append(graph, (ty_term_data){.op = TY_TERM_CONSTANT});
    ty_graph_constant(graph, ty_lane_mask(true));
    *TY_NEW_ITEM(arena, graph->operands) = TY_ZERO_TERM; /* so that the list exists */
}

ty_term ty_graph_constant(ty_graph *graph, double value) {
    uint64_t bits = (uint64_t)ty_lane_bits(value);
    if (bits == 0) return TY_ZERO_TERM;
    return intern(graph, (ty_term_data){.op = TY_TERM_CONSTANT, .a = bits >> 32, .b = bits, .value = value});
}

ty_term ty_graph_stream(ty_graph *graph, int array, int lane) {
    return intern(graph, (ty_term_data){.op = TY_TERM_STREAM, .rate = TY_VARYING, .a = array, .b = lane});
}

ty_term ty_graph_input(ty_graph *graph, double value) {
    ty_term_data input = {.op = TY_TERM_INPUT, .rate = TY_UNIFORM, .a = graph->input_count++, .value = value};
    return intern(graph, input);
}

ty_term ty_graph_pin(ty_graph *graph, ty_term term) {
    ty_term_data *data = &graph->terms.items[term];
    data->pinned = data->rate == TY_UNIFORM;
    return ty_graph_constant(graph, data->value);
}

static uint8_t faster(uint8_t a, uint8_t b) { return a > b ? a : b; }

static ty_term operate(ty_graph *graph, ty_term_op op, ty_term a, ty_term b, ty_term c) {
    const ty_term_data *x = ty_graph_at(graph, a), *y = ty_graph_at(graph, b), *z = ty_graph_at(graph, c);
    uint8_t rate = faster(x->rate, faster(y->rate, z->rate));
    double value = ty_term_evaluate(op, x->value, y->value, z->value);
    if (rate == TY_CONSTANT) return ty_graph_constant(graph, value);
    return intern(graph, (ty_term_data){.op = op, .rate = rate, .a = a, .b = b, .c = c, .value = value});
}

/* Dividing by a power of two is multiplying by its reciprocal, exactly. */
static bool has_exact_reciprocal(const ty_term_data *data) {
    int exponent;
    return data->rate == TY_CONSTANT && fabs(frexp(data->value, &exponent)) == 0.5 && exponent > -1000 &&
           exponent < 1000;
}

static bool is_one(const ty_term_data *data) { return data->rate == TY_CONSTANT && data->value == 1; }

ty_term ty_graph_binary(ty_graph *graph, ty_term_op op, ty_term a, ty_term b) {
    const ty_term_data *right = ty_graph_at(graph, b);
    if (op == TY_TERM_MUL && is_one(ty_graph_at(graph, a))) return b;
    if ((op == TY_TERM_MUL || op == TY_TERM_DIV) && is_one(right)) return a;
    if (op == TY_TERM_DIV && has_exact_reciprocal(right))
        return operate(graph, TY_TERM_MUL, a, ty_graph_constant(graph, 1 / right->value), 0);
    return operate(graph, op, a, b, 0);
}

static bool is_negation(const ty_term_data *data) { return data->op == TY_TERM_XOR && data->b == TY_TRUE; }

bool ty_graph_opposite(const ty_graph *graph, ty_term a, ty_term b) {
    const ty_term_data *later = ty_graph_at(graph, a > b ? a : b);
    return is_negation(later) && later->a == (a > b ? b : a);
}

ty_term ty_graph_not(ty_graph *graph, ty_term a) {
    const ty_term_data *data = ty_graph_at(graph, a);
    return is_negation(data) ? data->a : operate(graph, TY_TERM_XOR, a, TY_TRUE, 0);
}

/* Where `known` holds, not (known and x) is not x. This is what rejoins the ways through `a and b`. */
static ty_term given(ty_graph *graph, ty_term known, ty_term mask) {
    const ty_term_data *data = ty_graph_at(graph, mask);
    if (mask == known) return TY_TRUE;
    if (ty_graph_opposite(graph, known, mask)) return TY_FALSE;
    if (!is_negation(data)) return mask;
    data = ty_graph_at(graph, data->a);
    if (data->op != TY_TERM_AND || (data->a != known && data->b != known)) return mask;
    return ty_graph_not(graph, data->a == known ? data->b : data->a);
}

ty_term ty_graph_and(ty_graph *graph, ty_term a, ty_term b) {
    b = given(graph, a, b);
    a = given(graph, b, a);
    ty_term first = a < b ? a : b, second = a < b ? b : a;
    if (first <= TY_TRUE) return first == TY_TRUE ? second : TY_FALSE;
    return operate(graph, TY_TERM_AND, first, second, 0);
}

ty_term ty_graph_or(ty_graph *graph, ty_term a, ty_term b) {
    ty_term not_a = ty_graph_not(graph, a);
    return ty_graph_not(graph, ty_graph_and(graph, not_a, ty_graph_not(graph, b)));
}

ty_term ty_graph_select(ty_graph *graph, ty_term mask, ty_term then, ty_term otherwise) {
    const ty_term_data *test = ty_graph_at(graph, mask);
    if (mask == TY_TRUE || then == otherwise) return then;
    if (mask == TY_FALSE) return otherwise;
    if (is_negation(test)) return ty_graph_select(graph, test->a, otherwise, then);
    if (test->op == TY_TERM_LT && test->a == then && test->b == otherwise)
        return operate(graph, TY_TERM_MIN, otherwise, then, 0);
    if (test->op == TY_TERM_LT && test->a == otherwise && test->b == then)
        return operate(graph, TY_TERM_MAX, otherwise, then, 0);
    if (then == TY_TRUE && otherwise == TY_FALSE) return mask;
    if (then == TY_FALSE && otherwise == TY_TRUE) return ty_graph_not(graph, mask);
    return operate(graph, TY_TERM_SELECT, then, otherwise, mask);
}

static void evaluate_call(const ty_graph *graph, const ty_term_data *call, double *results) {
    const ty_form *form = ty_form_of_call(call);
    int input_count = ty_form_inputs(form), count = input_count + ty_form_outputs(form);
    ty_lane lanes[2 * TY_FORM_LANES];
    for (int i = 0; i < input_count; i++)
        lanes[i] = (ty_lane){&graph->terms.items[inputs_of(graph, call)[i]].value, 0};
    for (int i = input_count; i < count; i++) lanes[i] = (ty_lane){&results[i - input_count], 0};
    TY_FUNCTIONS[call->a].loop(lanes, 0, (int)call->b, 1);
}

void ty_graph_call(ty_graph *graph, ty_function_id function, int form, const ty_term *inputs,
                   ty_term *outputs) {
    ty_term_data call = {.op = TY_TERM_CALL, .a = function, .b = form, .c = (uint32_t)graph->operands.count};
    int input_count = ty_form_inputs(ty_form_of_call(&call)), count = ty_form_outputs(ty_form_of_call(&call));
    for (int i = 0; i < input_count; i++) {
        *TY_NEW_ITEM(graph->arena, graph->operands) = inputs[i];
        call.rate = faster(call.rate, ty_graph_at(graph, inputs[i])->rate);
    }
    double results[TY_FORM_LANES] = {0};
    if (call.rate != TY_VARYING) evaluate_call(graph, &call, results);
    if (call.rate == TY_CONSTANT) {
        graph->operands.count = call.c;
        for (int i = 0; i < count; i++) outputs[i] = ty_graph_constant(graph, results[i]);
        return;
    }
    ty_term term = intern(graph, call);
    bool is_new = term + 1 == graph->terms.count;
    if (!is_new) graph->operands.count = call.c;
    for (int i = 0; i < count; i++) {
        if (is_new)
            append(graph,
                   (ty_term_data){.op = TY_TERM_RESULT, .rate = call.rate, .a = term, .value = results[i]});
        outputs[i] = term + 1 + (ty_term)i;
    }
}
