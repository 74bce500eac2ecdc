/* Cuts a schedule into passes and gives each term its place, which makes the plan of a kernel. A run of
 * arithmetic is one pass of generated code, or else one pass for each step. */
#include "core/kernel/arithmetic.h"
#include "core/kernel/kernel_data.h"
#include "core/kernel/wide/wide.h"

/* Times are places in the list of steps, from 1. */
typedef struct {
    uint32_t written, last_used;
    ty_place spread; /* the strip that repeats a uniform value */
} life;

typedef struct {
    const ty_graph *graph;
    ty_arena *work;
    ty_cpu_level level;
    ty_generator *generator; /* or NULL */
    ty_schedule schedule;
    ty_kernel_plan plan;
    life *lives;      /* by term, and then one for each output, for a copy of it */
    ty_place *places; /* likewise */
    uint32_t now, pass_end;
    TY_LIST(ty_place) free_strips, ended_strips; /* the second are free after this step */
} builder;

static bool varies(const builder *b, ty_term term) {
    return term >= b->graph->terms.count || ty_graph_at(b->graph, term)->rate == TY_VARYING;
}

static ty_place add_single(builder *b, double value) {
    *TY_NEW_ITEM(b->work, b->plan.singles) = value;
    return (ty_place){TY_IN_SINGLE, -(int32_t)(b->plan.singles.count * sizeof value)};
}

static ty_place add_strip(builder *b) {
    b->plan.strip_bytes += TY_STRIP_BYTES;
    return (ty_place){TY_IN_STRIP, (int32_t)(b->plan.strip_bytes - TY_STRIP_BYTES)};
}

static void prepare(builder *b, ty_preparation step) { *TY_NEW_ITEM(b->work, b->plan.preparations) = step; }

static ty_place single_of(builder *b, ty_term term) {
    if (!b->places[term].in) b->places[term] = add_single(b, ty_graph_at(b->graph, term)->value);
    return b->places[term];
}

static ty_place spread_of(builder *b, ty_term term) {
    ty_place *spread = &b->lives[term].spread;
    if (spread->in) return *spread;
    *spread = add_strip(b);
    prepare(b, (ty_preparation){.op = TY_PREPARE_SPREAD, .to = spread->at, .a = single_of(b, term).at});
    return *spread;
}

/* Visitors get each term that a step reads or writes. Generated code can hold one in registers alone. */
typedef enum { READ_STRIP, READ_SINGLE, WRITE, WRITE_OR_HOLD } access;
typedef ty_place visitor(builder *b, ty_term term, access how);

static ty_place note_time(builder *b, ty_term term, access how) {
    life *l = &b->lives[term];
    if (how >= WRITE && !l->written) l->written = b->now;
    l->last_used = b->now;
    return (ty_place){0};
}

static ty_place give_place(builder *b, ty_term term, access how) {
    if (!varies(b, term)) return how == READ_STRIP ? spread_of(b, term) : single_of(b, term);
    life *l = &b->lives[term];
    ty_place *place = &b->places[term];
    if (!place->in && (how == WRITE || (how == WRITE_OR_HOLD && l->last_used > b->pass_end)))
        *place = b->free_strips.count ? b->free_strips.items[--b->free_strips.count] : add_strip(b);
    if (l->last_used == b->now && place->in == TY_IN_STRIP) {
        *TY_NEW_ITEM(b->work, b->ended_strips) = *place;
        l->last_used = 0;
    }
    return *place;
}

static void release_ended(builder *b) {
    while (b->ended_strips.count)
        *TY_NEW_ITEM(b->work, b->free_strips) = b->ended_strips.items[--b->ended_strips.count];
}

static unsigned uniform_arguments(const builder *b, const ty_term_data *call) {
    const ty_term *input = b->graph->operands.items + call->c;
    unsigned uniform = ~0U;
    for (int i = 0; i < TY_FORM_ARGUMENTS; i++)
        for (int k = TY_ARGUMENT_LANES[ty_form_of_call(call)->arguments[i]]; k > 0; k--)
            if (varies(b, *input++)) uniform &= ~(1U << i);
    return uniform;
}

static void visit_call(builder *b, ty_term term, unsigned uniform, visitor *visit, ty_place *places) {
    const ty_term_data *call = ty_graph_at(b->graph, term);
    const ty_form *form = ty_form_of_call(call);
    const ty_term *input = b->graph->operands.items + call->c;
    for (int i = 0; i < TY_FORM_ARGUMENTS; i++)
        for (int k = TY_ARGUMENT_LANES[form->arguments[i]]; k > 0; k--)
            *places++ = visit(b, *input++, uniform >> i & 1 ? READ_SINGLE : READ_STRIP);
    for (int i = 0; i < ty_form_outputs(form); i++) *places++ = visit(b, term + 1 + (ty_term)i, WRITE);
}

static void visit_arithmetic(builder *b, const ty_step *step, visitor *visit, ty_place places[4]) {
    for (int i = 0; i < 3; i++) places[i] = visit(b, step->operands[i], READ_SINGLE);
    places[3] = visit(b, step->to, b->generator ? WRITE_OR_HOLD : WRITE);
}

static ty_planned_pass plan_call(builder *b, ty_term term) {
    const ty_term_data *call = ty_graph_at(b->graph, term);
    const ty_form *form = ty_form_of_call(call);
    ty_wide_loop loop = {.uniform = UINT8_MAX, .loop = TY_FUNCTIONS[call->a].loop};
    if (call->rate == TY_VARYING) loop = ty_best_loop(call->a, form, uniform_arguments(b, call), b->level);
    size_t count = (size_t)ty_form_inputs(form) + (size_t)ty_form_outputs(form);
    ty_place *places = TY_TAKE(b->work, ty_place, count);
    visit_call(b, term, loop.uniform, give_place, places);
    return (ty_planned_pass){TY_PASS_LOOP, (int)call->b, loop.loop, places, .place_count = count};
}

static const ty_step *step_at(const builder *b, uint32_t time) { return &b->schedule.steps.items[time - 1]; }

static bool starts_guard(const builder *b, uint32_t time) {
    return step_at(b, time)->guard && (time == 1 || step_at(b, time - 1)->guard != step_at(b, time)->guard);
}

/* Goes on from the last step that has been timed. */
static void note_times(builder *b) {
    while (b->now < b->schedule.steps.count) {
        const ty_step *step = step_at(b, ++b->now);
        ty_place unused[2 * TY_FORM_LANES];
        if (starts_guard(b, b->now)) note_time(b, step->guard / 2, READ_STRIP);
        if (step->op == TY_TERM_CALL)
            visit_call(b, step->to, 0, note_time, unused);
        else
            visit_arithmetic(b, step, note_time, unused);
    }
}

static void add_copy(builder *b, ty_term from, ty_term to) {
    ty_step *copy = TY_NEW_ITEM(b->work, b->schedule.steps);
    *copy = (ty_step){.op = TY_TERM_AND, .to = to, .operands = {from, from, from}};
    copy->starts_loop = ty_must_start_loop(&b->schedule, b->schedule.steps.count - 1);
}

/* An output is computed straight into its array, unless what that holds is read later on or a doubt is still
 * to come. The rest are copied at the end; before that, those that are themselves in arrays are set aside. */
static void place_outputs(builder *b, const ty_kernel_output *outputs, size_t count) {
    ty_term *sources = TY_TAKE(b->work, ty_term, count);
    for (size_t i = 0; i < count; i++) {
        ty_term term = outputs[i].term;
        bool moves = term != outputs[i].stream && ty_graph_at(b->graph, term)->op == TY_TERM_STREAM;
        sources[i] = moves ? (ty_term)(b->graph->terms.count + i) : term;
        if (moves) add_copy(b, term, sources[i]);
    }
    note_times(b);
    for (size_t i = 0; i < count; i++) {
        ty_term from = sources[i], to = outputs[i].stream;
        uint32_t written = b->lives[from].written;
        if (!b->places[from].in && written > b->schedule.last_doubt && b->lives[to].last_used <= written)
            b->places[from] = b->places[to];
        else if (from != to)
            add_copy(b, from, to);
    }
    note_times(b);
}

static void number_streams(builder *b) {
    for (ty_term term = 0; term < b->graph->terms.count; term++) {
        const ty_term_data *data = ty_graph_at(b->graph, term);
        if (!b->schedule.needed[term] || data->op != TY_TERM_STREAM) continue;
        b->places[term] = (ty_place){TY_IN_STREAM, (int32_t)b->plan.streams.count};
        *TY_NEW_ITEM(b->work, b->plan.streams) = (ty_stream_source){data->a, data->b};
    }
}

static void prepare_term(builder *b, ty_term term) {
    const ty_term_data *data = ty_graph_at(b->graph, term);
    ty_preparation step = {.op = data->op, .a = (int32_t)data->a};
    if (data->op == TY_TERM_CALL) {
        ty_planned_pass call = plan_call(b, term);
        step.a = (int32_t)b->plan.uniform_calls.count;
        *TY_NEW_ITEM(b->work, b->plan.uniform_calls) = call;
    } else {
        step.to = single_of(b, term).at;
    }
    if (data->op >= TY_TERM_SELECT) {
        step.a = single_of(b, data->a).at;
        step.b = single_of(b, data->b).at;
        step.c = single_of(b, data->c).at;
    }
    if (data->op != TY_TERM_RESULT) prepare(b, step);
    if (data->pinned)
        prepare(b,
                (ty_preparation){.op = TY_PREPARE_CHECK, .a = step.to, .b = add_single(b, data->value).at});
}

static bool goes_on(const builder *b, uint32_t time) {
    return time < b->schedule.steps.count && !step_at(b, time + 1)->starts_loop;
}

/* Each of these plans the pass that starts now, and leaves the time at its last step. */
static ty_planned_pass plan_generated(builder *b) {
    uint32_t first = b->now;
    for (b->pass_end = first; goes_on(b, b->pass_end);) b->pass_end++;
    for (; b->now <= b->pass_end; b->now++) {
        visit_arithmetic(b, step_at(b, b->now), give_place, (ty_place[4]){0});
        release_ended(b);
    }
    b->now--;
    size_t start = ty_generate_loop(b->generator, step_at(b, first), b->now - first + 1);
    return (ty_planned_pass){TY_PASS_GENERATED, .start = start};
}

static ty_planned_pass plan_pass(builder *b) {
    const ty_step *step = step_at(b, b->now);
    if (step->op == TY_TERM_CALL) return plan_call(b, step->to);
    if (b->generator) return plan_generated(b);
    ty_place *places = TY_TAKE(b->work, ty_place, 4);
    visit_arithmetic(b, step, give_place, places);
    int form = (int)step->op;
    for (int i = 0; i < 3; i++) form |= places[i].in == TY_IN_SINGLE ? TY_SINGLE_OPERAND << i : 0;
    return (ty_planned_pass){TY_PASS_LOOP, form, ty_arithmetic_loop, places, .place_count = 4};
}

static size_t add_skip(builder *b, ty_guard guard) {
    ty_place *mask = TY_TAKE(b->work, ty_place, 1);
    *mask = give_place(b, guard / 2, READ_STRIP);
    *TY_NEW_ITEM(b->work, b->plan.passes) =
        (ty_planned_pass){TY_PASS_SKIP, .places = mask, .place_count = 1, .wanted = guard % 2 == 0};
    return b->plan.passes.count - 1;
}

static void plan_passes(builder *b) {
    size_t skip = 0;
    for (b->now = 1; b->now <= b->schedule.steps.count; b->now++) {
        ty_guard guard = step_at(b, b->now)->guard;
        if (starts_guard(b, b->now)) skip = add_skip(b, guard);
        ty_planned_pass pass = plan_pass(b);
        *TY_NEW_ITEM(b->work, b->plan.passes) = pass;
        if (guard) b->plan.passes.items[skip].count++;
        if (b->now == b->schedule.last_doubt)
            *TY_NEW_ITEM(b->work, b->plan.passes) = (ty_planned_pass){.kind = TY_PASS_DOUBT};
        release_ended(b);
    }
}

ty_kernel_plan ty_plan_kernel(const ty_graph *graph, ty_schedule schedule, const ty_kernel_output *outputs,
                              size_t count, ty_cpu_level level, ty_x86 *code) {
    size_t terms = graph->terms.count + count;
    builder b = {.graph = graph,
                 .work = graph->arena,
                 .level = level,
                 .schedule = schedule,
                 .plan = {.input_count = graph->input_count, .strip_bytes = TY_SLOT_BYTES},
                 .lives = TY_TAKE(graph->arena, life, terms),
                 .places = TY_TAKE(graph->arena, ty_place, terms)};
    if (code) b.generator = ty_generator_new(code, b.places, terms, &b.plan.strip_bytes);
    number_streams(&b);
    place_outputs(&b, outputs, count);
    for (ty_term term = 0; term < graph->terms.count; term++)
        if (schedule.needed[term] && ty_graph_at(graph, term)->rate == TY_UNIFORM) prepare_term(&b, term);
    plan_passes(&b);
    return b.plan;
}
