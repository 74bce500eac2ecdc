/* Gives each term of a schedule its lane, which makes the plan of a kernel. */
#include "core/kernel/kernel_data.h"

#define NO_LANE UINT32_MAX

/* Times are places in the list of instructions, from 1. */
typedef struct {
    uint32_t lane, spread; /* `spread` is the strip that repeats a uniform value */
    uint32_t first_written, last_used;
} placing;

typedef struct {
    const ty_graph *graph;
    ty_arena *work;
    ty_schedule schedule;
    ty_kernel_plan plan;
    placing *placings; /* by term, and then one for each output, for a copy of it */
    uint32_t now;
    TY_LIST(uint32_t) free_strips;
    TY_LIST(ty_term) ended; /* those whose last use is in this instruction */
} builder;

static bool is_copy(const builder *b, ty_term term) { return term >= b->graph->terms.count; }

static bool varies(const builder *b, ty_term term) {
    return is_copy(b, term) || ty_graph_at(b->graph, term)->rate == TY_VARYING;
}

static placing *placing_of(const builder *b, ty_term term) {
    return &b->placings[is_copy(b, term) ? term : b->schedule.home[term]];
}

static uint32_t add_lane(builder *b, bool is_strip, double value) {
    *TY_APPEND(b->work, b->plan.lanes) = (ty_lane_plan){is_strip, value};
    return (uint32_t)b->plan.lanes.count - 1;
}

static void prepare(builder *b, ty_preparation step) { *TY_APPEND(b->work, b->plan.preparations) = step; }

static uint32_t uniform_lane(builder *b, ty_term term) {
    placing *p = &b->placings[term];
    if (p->lane == NO_LANE) p->lane = add_lane(b, false, ty_graph_at(b->graph, term)->value);
    return p->lane;
}

/* Visitors get each term that an instruction reads or writes, and return what to put in its place. */
typedef enum { READ_STRIP, READ_UNIFORM, WRITE } access;
typedef uint32_t visitor(builder *b, ty_term term, access how);

static uint32_t note_time(builder *b, ty_term term, access how) {
    placing *p = placing_of(b, term);
    if (how == WRITE && !p->first_written) p->first_written = b->now;
    p->last_used = b->now;
    return term;
}

static void release_ended(builder *b) {
    while (b->ended.count) *TY_APPEND(b->work, b->free_strips) = b->ended.items[--b->ended.count];
}

static uint32_t give_lane(builder *b, ty_term term, access how) {
    placing *p = placing_of(b, term);
    if (!varies(b, term)) {
        uint32_t lane = uniform_lane(b, term);
        if (how == READ_STRIP && p->spread == NO_LANE) {
            p->spread = add_lane(b, true, 0);
            prepare(b, (ty_preparation){.op = TY_PREPARE_SPREAD, .to = p->spread, .a = lane});
        }
        return how == READ_STRIP ? p->spread : lane;
    }
    if (p->lane == NO_LANE)
        p->lane = b->free_strips.count ? b->free_strips.items[--b->free_strips.count] : add_lane(b, true, 0);
    if (p->last_used == b->now && p->lane >= b->plan.streams.count) {
        *TY_APPEND(b->work, b->ended) = p->lane;
        p->last_used = 0;
    }
    return p->lane;
}

static unsigned uniform_arguments(const builder *b, const ty_term_data *call) {
    const ty_term *input = b->graph->operands.items + call->c;
    unsigned uniform = ~0U;
    for (int i = 0; i < TY_FORM_ARGUMENTS; i++)
        for (int k = TY_ARGUMENT_LANES[ty_form_of_call(call)->arguments[i]]; k > 0; k--)
            if (varies(b, *input++)) uniform &= ~(1U << i);
    return uniform;
}

static ty_wide_loop best_loop(const builder *b, const ty_term_data *call) {
    ty_wide_loop best = {.uniform = call->rate == TY_VARYING ? 0 : UINT8_MAX,
                         .loop = TY_FUNCTIONS[call->a].loop};
    unsigned uniform = uniform_arguments(b, call);
    for (const ty_wide_loop *wide = b->plan.machine->wide_loops; call->rate == TY_VARYING && wide->loop;
         wide++)
        if (wide->function == call->a && wide->result == ty_form_of_call(call)->result &&
            (wide->uniform & ~uniform) == 0)
            best = *wide;
    return best;
}

static void visit_call(builder *b, ty_term term, unsigned uniform, visitor *visit, uint32_t *slots) {
    const ty_term_data *call = ty_graph_at(b->graph, term);
    const ty_form *form = ty_form_of_call(call);
    const ty_term *input = b->graph->operands.items + call->c;
    for (int i = 0; i < TY_FORM_ARGUMENTS; i++)
        for (int k = TY_ARGUMENT_LANES[form->arguments[i]]; k > 0; k--)
            *slots++ = visit(b, *input++, uniform >> i & 1 ? READ_UNIFORM : READ_STRIP);
    for (int i = 0; i < ty_form_outputs(form); i++) *slots++ = visit(b, term + 1 + (ty_term)i, WRITE);
}

static uint32_t bind_call(builder *b, ty_term term) {
    const ty_term_data *call = ty_graph_at(b->graph, term);
    const ty_form *form = ty_form_of_call(call);
    ty_wide_loop loop = best_loop(b, call);
    int count = ty_form_inputs(form) + ty_form_outputs(form);
    uint32_t *slots = TY_TAKE(b->work, uint32_t, count);
    visit_call(b, term, loop.uniform, give_lane, slots);
    *TY_APPEND(b->work, b->plan.calls) = (ty_bound_call){loop.loop, slots, (int)call->b, count};
    return (uint32_t)b->plan.calls.count - 1;
}

/* Any instruction but a call. */
static void visit_operands(builder *b, ty_instruction *at, visitor *visit) {
    if (at->code >= TY_DO_STORE) {
        at->a = visit(b, at->a, at->code == TY_DO_STORE ? WRITE : READ_STRIP);
        return;
    }
    uint32_t kind = at->code % TY_OPERAND_KINDS;
    at->a = visit(b, at->a, kind == TY_OPERAND_UNIFORM ? READ_UNIFORM : READ_STRIP);
    if (ty_uses_b(at->code)) at->b = visit(b, at->b, kind == TY_OPERAND_SCALED ? READ_UNIFORM : READ_STRIP);
    if (ty_uses_c(at->code)) at->c = visit(b, at->c, at->code >= TY_DO_SCALE_ADD ? READ_UNIFORM : READ_STRIP);
}

/* Goes on from the last instruction that has been timed. */
static void note_times(builder *b) {
    while (b->now < b->plan.instructions.count) {
        ty_instruction *at = &b->plan.instructions.items[b->now++];
        uint32_t unused[2 * TY_FORM_LANES];
        if (at->code == TY_DO_CALL)
            visit_call(b, at->a, 0, note_time, unused);
        else
            visit_operands(b, at, note_time);
    }
}

static void add_copy(builder *b, ty_term from, ty_term to) {
    uint32_t load = TY_DO_LOAD + (varies(b, from) ? TY_OPERAND_LANE : TY_OPERAND_UNIFORM);
    *TY_APPEND(b->work, b->plan.instructions) = (ty_instruction){.code = load, .a = from};
    *TY_APPEND(b->work, b->plan.instructions) = (ty_instruction){.code = TY_DO_STORE, .a = to};
}

/* An output is computed straight into its array, unless what that holds is read later on. The rest are
 * copied at the end; before that, those that are themselves in arrays are set aside. */
static void place_outputs(builder *b, const ty_kernel_output *outputs, size_t count) {
    ty_term *sources = TY_TAKE(b->work, ty_term, count);
    for (size_t i = 0; i < count; i++) {
        ty_term home = b->schedule.home[outputs[i].term];
        bool moves = home != outputs[i].stream && ty_graph_at(b->graph, home)->op == TY_TERM_STREAM;
        sources[i] = moves ? (ty_term)(b->graph->terms.count + i) : home;
        if (moves) add_copy(b, home, sources[i]);
    }
    note_times(b);
    for (size_t i = 0; i < count; i++) {
        placing *from = placing_of(b, sources[i]), *to = placing_of(b, outputs[i].stream);
        if (varies(b, sources[i]) && from->lane == NO_LANE && to->last_used <= from->first_written)
            from->lane = to->lane;
        if (from->lane != to->lane) add_copy(b, sources[i], outputs[i].stream);
    }
    note_times(b);
}

static void number_streams(builder *b, const ty_kernel_output *outputs, size_t count) {
    for (size_t i = 0; i < count; i++) b->schedule.needed[outputs[i].stream] = true;
    for (ty_term term = 0; term < b->graph->terms.count; term++) {
        const ty_term_data *data = ty_graph_at(b->graph, term);
        if (!b->schedule.needed[term] || data->op != TY_TERM_STREAM) continue;
        b->placings[term].lane = add_lane(b, false, 0);
        *TY_APPEND(b->work, b->plan.streams) = (ty_stream_source){data->a, data->b};
    }
}

static void prepare_term(builder *b, ty_term term) {
    const ty_term_data *data = ty_graph_at(b->graph, term);
    ty_preparation step = {.op = data->op, .a = data->a};
    if (data->op == TY_TERM_CALL)
        step.a = bind_call(b, term);
    else
        step.to = uniform_lane(b, term);
    if (data->op >= TY_TERM_SELECT) {
        step.a = uniform_lane(b, data->a);
        step.b = uniform_lane(b, data->b);
        step.c = uniform_lane(b, data->c);
    }
    if (data->op != TY_TERM_RESULT) prepare(b, step);
    if (data->pinned)
        prepare(b,
                (ty_preparation){.op = TY_PREPARE_CHECK, .a = step.to, .b = add_lane(b, false, data->value)});
}

static void give_lanes(builder *b) {
    for (ty_term term = 0; term < b->graph->terms.count; term++)
        if (b->schedule.needed[term] && ty_graph_at(b->graph, term)->rate == TY_UNIFORM)
            prepare_term(b, term);
    for (b->now = 1; b->now <= b->plan.instructions.count; b->now++) {
        ty_instruction *at = &b->plan.instructions.items[b->now - 1];
        if (at->code == TY_DO_CALL)
            at->a = bind_call(b, at->a);
        else
            visit_operands(b, at, give_lane);
        release_ended(b);
    }
    *TY_APPEND(b->work, b->plan.instructions) = (ty_instruction){.code = TY_DO_NEXT_STRIP};
}

static const ty_machine *machine_for(ty_cpu_level level) {
#ifdef __x86_64__
    if (level != TY_CPU_BASE) return level == TY_CPU_AVX2 ? &TY_MACHINE_AVX2 : &TY_MACHINE_AVX512;
#endif
    return (void)level, &TY_MACHINE_BASE;
}

ty_kernel *ty_kernel_build(ty_arena *arena, const ty_graph *graph, const ty_kernel_output *outputs,
                           size_t count, ty_cpu_level level) {
    builder b = {.graph = graph, .work = graph->arena, .plan.machine = machine_for(level)};
    b.schedule = ty_schedule_of(graph, outputs, count);
    b.plan.instructions = b.schedule.instructions;
    b.placings = TY_TAKE(b.work, placing, graph->terms.count + count);
    for (size_t i = 0; i < graph->terms.count + count; i++)
        b.placings[i].lane = b.placings[i].spread = NO_LANE;

    number_streams(&b, outputs, count);
    place_outputs(&b, outputs, count);
    give_lanes(&b);
    return ty_kernel_link(arena, b.work, &b.plan);
}
