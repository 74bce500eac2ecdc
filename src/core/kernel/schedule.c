#include "core/kernel/schedule.h"

/* Costs are in additions. A test for skipping also cuts a loop in three, so little arithmetic is not worth
 * one. */
enum { DEEPEST_GUARD = 4, DIVISION_COST = 8, WORTH_SKIPPING = 64, CALL_COST = WORTH_SKIPPING };

typedef struct {
    ty_guard under;      /* the innermost guard that all its uses share */
    ty_guard outside[2]; /* for a mask, of each of its guards: the one that it lies within */
    uint32_t cost[2];    /* and how much lies under it */
    uint32_t ready;      /* the cycle by which it is computed, if each loop had all the room it could use */
    bool is_guard, done;
} note;

typedef struct {
    const ty_graph *graph;
    note *notes;
    ty_schedule result;
} scheduler;

static const ty_term_data *data_of(const scheduler *s, ty_term term) { return ty_graph_at(s->graph, term); }
static ty_guard outside(const scheduler *s, ty_guard g) { return s->notes[g / 2].outside[g % 2]; }
static uint32_t *cost_under(const scheduler *s, ty_guard g) { return &s->notes[g / 2].cost[g % 2]; }

static ty_guard shared_guard(const scheduler *s, ty_guard a, ty_guard b) {
    for (int i = 0; a && i < DEEPEST_GUARD; i++, a = outside(s, a)) {
        ty_guard other = b;
        for (int k = 0; other && k < DEEPEST_GUARD; k++, other = outside(s, other))
            if (other == a) return a;
    }
    return 0;
}

static void use(scheduler *s, ty_term term, ty_guard under) {
    note *n = &s->notes[term];
    n->under = s->result.needed[term] ? shared_guard(s, n->under, under) : under;
    s->result.needed[term] = true;
}

static void use_select(scheduler *s, const ty_term_data *select, ty_guard under) {
    note *mask = &s->notes[select->c];
    for (int side = 0; side < 2; side++)
        mask->outside[side] = !mask->is_guard || mask->outside[side] == under ? under : 0;
    mask->is_guard = true;
    use(s, select->c, under);
    use(s, select->a, select->c * 2);
    use(s, select->b, select->c * 2 + 1);
}

static bool is_step(const ty_term_data *data) {
    return data->rate == TY_VARYING && data->op != TY_TERM_RESULT && data->op != TY_TERM_STREAM;
}

static uint32_t cost_of(ty_term_op op) {
    return op == TY_TERM_CALL ? CALL_COST : op == TY_TERM_DIV || op == TY_TERM_SQRT ? DIVISION_COST : 1;
}

/* From the outputs back, so that all the uses of a term are known when its turn comes. */
static void find_uses(scheduler *s) {
    for (ty_term term = (ty_term)s->graph->terms.count; term-- > 0;) {
        const ty_term_data *data = data_of(s, term);
        if (data->pinned || data->is_doubt) use(s, term, 0);
        if (!s->result.needed[term]) continue;
        ty_guard under = s->notes[term].under;
        if (is_step(data)) *cost_under(s, under) += cost_of(data->op);
        if (data->op == TY_TERM_RESULT) use(s, data->a, under);
        if (data->op == TY_TERM_SELECT) use_select(s, data, under);
        if (data->op > TY_TERM_SELECT) use(s, data->a, under), use(s, data->b, under);
        for (int i = data->op == TY_TERM_CALL ? ty_form_inputs(ty_form_of_call(data)) : 0; i-- > 0;)
            use(s, s->graph->operands.items[data->c + (uint32_t)i], under);
    }
}

/* The innermost of a term's guards whose mask is known by now, and that saves more than it costs. */
static ty_guard usable(const scheduler *s, ty_guard g) {
    for (int i = 0; g && i < DEEPEST_GUARD; i++, g = outside(s, g))
        if (*cost_under(s, g) >= WORTH_SKIPPING &&
            (s->notes[g / 2].done || data_of(s, g / 2)->rate != TY_VARYING))
            return g;
    return 0;
}

static void add_step(scheduler *s, ty_term term) {
    const ty_term_data *data = data_of(s, term);
    if (is_step(data) && !s->notes[term].done) {
        ty_term c = data->op == TY_TERM_SELECT ? data->c : data->a;
        ty_step step = {data->op,       term, {data->a, data->b, c}, usable(s, s->notes[term].under),
                        data->is_doubt, false};
        *TY_NEW_ITEM(s->graph->arena, s->result.steps) = step;
        if (data->is_doubt) s->result.last_doubt = s->result.steps.count;
    }
    s->notes[term].done = true;
}

/* The mask of `a and b` is made after the branch that it guards. This computes it ahead of the term `now`,
 * if all that it is made from comes before that. */
static bool bring_forward(scheduler *s, ty_term mask, ty_term now, int depth) {
    const ty_term_data *data = data_of(s, mask);
    if (mask < now || data->rate != TY_VARYING || s->notes[mask].done) return true;
    if (depth == 0 || (data->op != TY_TERM_AND && data->op != TY_TERM_XOR)) return false;
    if (!bring_forward(s, data->a, now, depth - 1) || !bring_forward(s, data->b, now, depth - 1))
        return false;
    return add_step(s, mask), true;
}

/* A guard's steps may lie in several runs. One that is too short goes unguarded, and so may compute with what
 * a skipped run did not write; no element takes that result. */
static void unguard_short_runs(ty_step *steps, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint32_t cost = 0;
        for (; end < count && steps[end].guard == steps[first].guard; end++) cost += cost_of(steps[end].op);
        for (size_t i = first; cost < WORTH_SKIPPING && i < end; i++) steps[i].guard = 0;
    }
}

bool ty_must_start_loop(const ty_schedule *schedule, size_t index) {
    const ty_step *step = &schedule->steps.items[index];
    return index == 0 || index == schedule->last_doubt || step->op == TY_TERM_CALL ||
           step[-1].op == TY_TERM_CALL || step->guard != step[-1].guard;
}

/* A processor overlaps the rounds of a loop only if their chains of dependent steps are short. */
static void cut_into_loops(scheduler *s) {
    enum { LONGEST_CHAIN = 70, CYCLES = 3, DIVISION_CYCLES = 13, ROOT_CYCLES = 20 };
    uint32_t start = 0, end = 0;
    for (size_t i = 0; i < s->result.steps.count; i++) {
        ty_step *step = &s->result.steps.items[i];
        uint32_t ready = start;
        for (int k = 0; k < 3 && step->op != TY_TERM_CALL; k++)
            if (s->notes[step->operands[k]].ready > ready) ready = s->notes[step->operands[k]].ready;
        uint32_t cycles = step->op == TY_TERM_DIV    ? DIVISION_CYCLES
                          : step->op == TY_TERM_SQRT ? ROOT_CYCLES
                                                     : CYCLES;
        step->starts_loop = ty_must_start_loop(&s->result, i) || ready + cycles > start + LONGEST_CHAIN;
        if (step->starts_loop) ready = start = end;
        s->notes[step->to].ready = ready += cycles;
        if (ready > end) end = ready;
    }
}

ty_schedule ty_schedule_of(const ty_graph *graph, const ty_kernel_output *outputs, size_t count) {
    size_t terms = graph->terms.count;
    scheduler s = {.graph = graph, .notes = TY_TAKE(graph->arena, note, terms)};
    s.result.needed = TY_TAKE(graph->arena, bool, terms);
    for (size_t i = 0; i < count; i++) use(&s, outputs[i].term, 0), use(&s, outputs[i].stream, 0);
    find_uses(&s);
    for (ty_term term = 0; term < terms; term++) {
        ty_guard under = s.notes[term].under;
        if (!s.result.needed[term]) continue;
        if (is_step(data_of(&s, term)) && *cost_under(&s, under) >= WORTH_SKIPPING)
            bring_forward(&s, under / 2, term, DEEPEST_GUARD);
        add_step(&s, term);
    }
    unguard_short_runs(s.result.steps.items, s.result.steps.count);
    cut_into_loops(&s);
    return s.result;
}
