#include "core/kernel/schedule.h"

/* A guard is a mask times two, plus one for its opposite, or 0 for none. What is computed under a guard
 * matters only to the elements where that holds, so a strip with none of them can skip it. */
typedef uint32_t guard;

enum {
    DEEPEST_CHAIN = 48,
    DEEPEST_GUARD = 4,
    CALL_COST = 12, /* in simple instructions */
    DIVISION_COST = 8,
    WORTH_SKIPPING = 12,
};

typedef struct {
    uint32_t uses;    /* those that are still to come */
    guard under;      /* the innermost guard that all its uses share */
    guard outside[2]; /* for a mask, of each of its guards: the one that it lies within */
    uint32_t cost[2]; /* and how much lies under it */
    ty_term stream;   /* where it goes, if it is an output */
    uint8_t depth;
    bool is_guard, stored, done; /* a term that is not stored is computed within the chain that uses it */
} note;

typedef struct {
    const ty_graph *graph;
    note *notes;
    ty_schedule result;
    TY_LIST(guard) guards; /* by instruction */
    ty_term held;          /* what the accumulator is known to hold, or 0 */
} scheduler;

static const ty_term_data *data_of(const scheduler *s, ty_term term) { return ty_graph_at(s->graph, term); }
static bool varies(const scheduler *s, ty_term term) { return data_of(s, term)->rate == TY_VARYING; }
static guard outside(const scheduler *s, guard g) { return s->notes[g / 2].outside[g % 2]; }

static guard shared_guard(const scheduler *s, guard a, guard b) {
    for (int i = 0; a && i < DEEPEST_GUARD; i++, a = outside(s, a)) {
        guard other = b;
        for (int k = 0; other && k < DEEPEST_GUARD; k++, other = outside(s, other))
            if (other == a) return a;
    }
    return 0;
}

static void use(scheduler *s, ty_term term, guard under, bool from_lane) {
    note *n = &s->notes[term];
    n->under = n->uses++ ? shared_guard(s, n->under, under) : under;
    n->stored |= from_lane || n->uses > 1;
    s->result.needed[term] = true;
}

static void use_select(scheduler *s, const ty_term_data *select, guard under) {
    note *mask = &s->notes[select->c];
    for (int side = 0; side < 2; side++)
        mask->outside[side] = !mask->is_guard || mask->outside[side] == under ? under : 0;
    mask->is_guard = true;
    use(s, select->c, under, true);
    use(s, select->a, select->c * 2, false);
    use(s, select->b, select->c * 2 + 1, false);
}

static uint32_t cost_of(const ty_term_data *data) {
    if (data->rate != TY_VARYING || data->op == TY_TERM_RESULT || data->op == TY_TERM_STREAM) return 0;
    return data->op == TY_TERM_CALL ? CALL_COST : data->op == TY_TERM_DIV ? DIVISION_COST : 1;
}

/* From the outputs back, so that all the uses of a term are known when its turn comes. */
static void find_uses(scheduler *s) {
    for (ty_term term = (ty_term)s->graph->terms.count; term-- > 0;) {
        const ty_term_data *data = data_of(s, term);
        if (data->pinned) use(s, term, 0, false);
        if (!s->result.needed[term]) continue;
        guard under = s->notes[term].under;
        s->notes[under / 2].cost[under % 2] += cost_of(data);
        if (data->op == TY_TERM_RESULT) use(s, data->a, under, true);
        if (data->op == TY_TERM_SELECT) use_select(s, data, under);
        if (data->op > TY_TERM_SELECT) use(s, data->a, under, false), use(s, data->b, under, false);
        for (int i = data->op == TY_TERM_CALL ? ty_form_inputs(ty_form_of_call(data)) : 0; i-- > 0;)
            use(s, s->graph->operands.items[data->c + (uint32_t)i], under, true);
    }
}

static bool is_leaf(const scheduler *s, ty_term term) {
    return s->notes[term].stored || !varies(s, term) || data_of(s, term)->op < TY_TERM_SELECT;
}

/* Whether one instruction can take it as its operand. */
static bool is_operand(const scheduler *s, ty_term term) {
    const ty_term_data *data = data_of(s, term);
    return is_leaf(s, term) || (data->op == TY_TERM_MUL && is_leaf(s, data->a) && is_leaf(s, data->b));
}

/* Chains are emitted by recursion, so a long one is cut. */
static void limit_depth(scheduler *s, ty_term term) {
    if (is_leaf(s, term)) return;
    uint8_t a = s->notes[data_of(s, term)->a].depth, b = s->notes[data_of(s, term)->b].depth;
    note *n = &s->notes[term];
    n->depth = (a > b ? a : b) + 1;
    if (n->depth == DEEPEST_CHAIN) n->stored = true, n->depth = 0;
}

static bool is_ready(const scheduler *s, ty_term term) { return !varies(s, term) || s->notes[term].done; }

/* The innermost of a guard and those round it that is known by now and saves more than it costs. */
static guard usable(const scheduler *s, guard g) {
    for (int i = 0; g && i < DEEPEST_GUARD; i++, g = outside(s, g))
        if (s->notes[g / 2].cost[g % 2] >= WORTH_SKIPPING && is_ready(s, g / 2)) return g;
    return 0;
}

/* The code that does the last instruction, with its operand as c, and then this one; 0 if there is none. */
static uint32_t fused(uint32_t last, uint32_t code) {
    if (last == TY_DO_LOAD + TY_OPERAND_LANE && code <= TY_DO_MAX_LAST)
        return TY_DO_LOAD_ADD + code - TY_DO_ADD;
    if (last == TY_DO_MUL + TY_OPERAND_UNIFORM && code <= TY_DO_SUB_R_LAST)
        return TY_DO_SCALE_ADD + code - TY_DO_ADD;
    return 0;
}

static ty_instruction *last_instruction(const scheduler *s) {
    return &s->result.instructions.items[s->result.instructions.count - 1];
}

static void emit(scheduler *s, ty_instruction instruction, guard under) {
    under = usable(s, under);
    s->held = 0;
    bool may_fuse = s->guards.count && s->guards.items[s->guards.count - 1] == under;
    uint32_t both = may_fuse ? fused(last_instruction(s)->code, instruction.code) : 0;
    if (both) {
        *last_instruction(s) = (ty_instruction){both, instruction.a, instruction.b, last_instruction(s)->a};
        return;
    }
    *TY_APPEND(s->graph->arena, s->result.instructions) = instruction;
    *TY_APPEND(s->graph->arena, s->guards) = under;
}

static ty_term consume(scheduler *s, ty_term term) { return s->notes[term].uses--, term; }

static ty_instruction with_product(scheduler *s, uint32_t step, const ty_term_data *product) {
    ty_term a = consume(s, product->a), b = consume(s, product->b);
    if (!varies(s, a)) return (ty_instruction){step + TY_OPERAND_SCALED, b, a, 0};
    return (ty_instruction){step + (varies(s, b) ? TY_OPERAND_PRODUCT : TY_OPERAND_SCALED), a, b, 0};
}

static ty_instruction with_operand(scheduler *s, uint32_t step, ty_term term) {
    if (!is_leaf(s, term)) return with_product(s, step, data_of(s, term));
    return (ty_instruction){step + (varies(s, term) ? TY_OPERAND_LANE : TY_OPERAND_UNIFORM), consume(s, term),
                            0, 0};
}

static void compute(scheduler *s, ty_term term);
static void store(scheduler *s, ty_term term);

static void load(scheduler *s, ty_term term, guard under) {
    if (term == s->held && term != 0)
        consume(s, term);
    else if (is_operand(s, term))
        emit(s, with_operand(s, TY_DO_LOAD, term), under);
    else
        compute(s, term);
}

/* Whether the accumulator should hold the right operand. */
static bool starts_right(scheduler *s, const ty_term_data *data) {
    if (!is_operand(s, data->a) && !is_operand(s, data->b)) store(s, data->b);
    if (!is_operand(s, data->a) || !is_operand(s, data->b)) return is_operand(s, data->a);
    if (data->op == TY_TERM_SELECT && varies(s, data->a) && varies(s, data->b)) return data->b > data->a;
    if (data->op == TY_TERM_SELECT) return varies(s, data->a);
    if (s->held && (data->a == s->held || data->b == s->held)) return data->a != s->held;
    return !varies(s, data->a) || (!is_leaf(s, data->a) && varies(s, data->b));
}

static void compute(scheduler *s, ty_term term) {
    static const uint8_t steps[][2] = {
        [TY_TERM_SELECT] = {TY_DO_SELECT, TY_DO_SELECT_R},
        [TY_TERM_ADD] = {TY_DO_ADD, TY_DO_ADD},
        [TY_TERM_SUB] = {TY_DO_SUB, TY_DO_SUB_R},
        [TY_TERM_MUL] = {TY_DO_MUL, TY_DO_MUL},
        [TY_TERM_DIV] = {TY_DO_DIV, TY_DO_DIV_R},
        [TY_TERM_MIN] = {TY_DO_MIN, TY_DO_MIN_R},
        [TY_TERM_MAX] = {TY_DO_MAX, TY_DO_MAX_R},
        [TY_TERM_LT] = {TY_DO_LT, TY_DO_LT_R},
        [TY_TERM_LE] = {TY_DO_LE, TY_DO_LE_R},
        [TY_TERM_EQ] = {TY_DO_EQ, TY_DO_EQ},
        [TY_TERM_AND] = {TY_DO_AND, TY_DO_AND},
        [TY_TERM_XOR] = {TY_DO_XOR, TY_DO_XOR},
    };
    const ty_term_data *data = data_of(s, term);
    guard under = s->notes[term].under;
    if (data->op == TY_TERM_MUL && is_leaf(s, data->a) && is_leaf(s, data->b)) {
        emit(s, with_product(s, TY_DO_LOAD, data), under);
        return;
    }
    bool right = starts_right(s, data), selects = data->op == TY_TERM_SELECT;
    load(s, right ? data->b : data->a, selects ? data->c * 2 + right : under);
    ty_instruction instruction = with_operand(s, steps[data->op][right], right ? data->a : data->b);
    if (selects) instruction.c = consume(s, data->c);
    emit(s, instruction, under);
}

/* A select can write over the side that it took from a lane, if that has no further use. Then a strip
 * that would take nothing from the other side can skip it altogether. Returns the guard for that, or 0. */
static guard write_over(scheduler *s, ty_term term) {
    const ty_instruction *last = last_instruction(s);
    if (last->code != TY_DO_SELECT + TY_OPERAND_LANE && last->code != TY_DO_SELECT_R + TY_OPERAND_LANE)
        return 0;
    guard changed = last->c * 2 + (last->code == TY_DO_SELECT_R + TY_OPERAND_LANE);
    ty_term home = s->result.home[last->a];
    if (usable(s, changed) != changed || s->notes[last->a].uses > 0) return 0;
    if (data_of(s, home)->op == TY_TERM_STREAM && s->notes[term].stream != home) return 0;
    s->result.home[term] = home;
    return s->guards.items[s->guards.count - 1] = changed;
}

static void store(scheduler *s, ty_term term) {
    const ty_term_data *data = data_of(s, term);
    note *n = &s->notes[term];
    if (data->op == TY_TERM_CALL) {
        for (int i = ty_form_inputs(ty_form_of_call(data)); i-- > 0;)
            consume(s, s->graph->operands.items[data->c + (uint32_t)i]);
        emit(s, (ty_instruction){.code = TY_DO_CALL, .a = term}, n->under);
    } else if (data->op >= TY_TERM_SELECT) {
        compute(s, term);
        guard changed = write_over(s, term);
        emit(s, (ty_instruction){.code = TY_DO_STORE, .a = term}, changed ? changed : n->under);
        s->held = changed ? 0 : term;
    }
    n->stored = n->done = true;
}

static bool is_logic(const ty_term_data *data) { return data->op == TY_TERM_AND || data->op == TY_TERM_XOR; }

/* The mask of `a and b` is made after the branch that it guards. This stores it ahead of the term `now`,
 * if all that it is made from comes before that. */
static bool bring_forward(scheduler *s, ty_term mask, ty_term now, int depth) {
    const ty_term_data *data = data_of(s, mask);
    if (mask < now || is_ready(s, mask)) return true;
    if (depth == 0 || !is_logic(data)) return false;
    if (!bring_forward(s, data->a, now, depth - 1) || !bring_forward(s, data->b, now, depth - 1))
        return false;
    if (s->notes[mask].stored) store(s, mask);
    return true;
}

static uint32_t cost_of_code(uint32_t code) {
    return code == TY_DO_CALL ? CALL_COST : code >= TY_DO_DIV && code <= TY_DO_DIV_R_LAST ? DIVISION_COST : 1;
}

/* Puts a test before each run of instructions under one guard, where the run is long enough. */
static void add_skips(scheduler *s) {
    const ty_instruction *plain = s->result.instructions.items;
    size_t count = s->result.instructions.count;
    memset(&s->result.instructions, 0, sizeof s->result.instructions);
    for (size_t first = 0, end = 0; first < count; first = end) {
        guard g = s->guards.items[first];
        uint32_t cost = 0;
        for (; end < count && s->guards.items[end] == g; end++) cost += cost_of_code(plain[end].code);
        if (g && cost >= WORTH_SKIPPING / 2)
            *TY_APPEND(s->graph->arena, s->result.instructions) =
                (ty_instruction){g % 2 ? TY_DO_SKIP_IF_ALL : TY_DO_SKIP_IF_NONE, g / 2, end - first, 0};
        for (size_t i = first; i < end; i++) *TY_APPEND(s->graph->arena, s->result.instructions) = plain[i];
    }
}

ty_schedule ty_schedule_of(const ty_graph *graph, const ty_kernel_output *outputs, size_t count) {
    size_t terms = graph->terms.count;
    scheduler s = {.graph = graph, .notes = TY_TAKE(graph->arena, note, terms)};
    s.result.needed = TY_TAKE(graph->arena, bool, terms);
    s.result.home = TY_TAKE(graph->arena, ty_term, terms);
    for (size_t i = 0; i < count; i++) {
        use(&s, outputs[i].term, 0, true);
        s.notes[outputs[i].term].stream = outputs[i].stream;
    }
    find_uses(&s);
    for (ty_term term = 0; term < terms; term++) {
        s.result.home[term] = term;
        if (s.result.needed[term]) limit_depth(&s, term);
    }
    for (ty_term term = 0; term < terms; term++) {
        const note *n = &s.notes[term];
        if (!s.result.needed[term] || !is_leaf(&s, term) || is_ready(&s, term)) continue;
        if (s.notes[n->under / 2].cost[n->under % 2] >= WORTH_SKIPPING)
            bring_forward(&s, n->under / 2, term, DEEPEST_GUARD);
        store(&s, term);
    }
    add_skips(&s);
    return s.result;
}
