/* Gives registers to the terms of a loop. The uniform terms that it uses most keep one throughout; the rest
 * are widened into slots of the frame before it starts. */
#include "core/kernel/x86/generate.h"

enum { MOST_REGISTERS = 32, NONE = 0 };

/* Of a term, in the loop that is being made. Steps, registers and slots are 1 more than they are
 * elsewhere, so that 0 is none. */
typedef struct {
    uint32_t next_use; /* a step */
    uint32_t uses;     /* counted only for a uniform term */
    int in_register;
    int32_t slot; /* bytes from the frame */
} holding;

struct ty_generator {
    ty_x86 *x86;
    const ty_place *places;
    holding *holdings;
    int shared;                    /* the registers below this pass from term to term */
    ty_term terms[MOST_REGISTERS]; /* 1 more than what each of those holds */
    TY_LIST(int32_t) free_slots;
    size_t *frame_bytes;
};

/* For the operands and then the result of a step: the next step to read it. */
typedef struct {
    uint32_t next[4];
} later_uses;

ty_generator *ty_generator_new(ty_x86 *code, const ty_place *places, size_t terms, size_t *frame_bytes) {
    ty_generator *g = TY_TAKE(code->arena, ty_generator, 1);
    *g = (ty_generator){code, places, TY_TAKE(code->arena, holding, terms), .frame_bytes = frame_bytes};
    return g;
}

static int operand_count(const ty_step *step) { return step->op == TY_TERM_SELECT ? 3 : 2; }
static bool is_uniform(const ty_generator *g, ty_term term) { return g->places[term].in == TY_IN_SINGLE; }
static int register_of(const ty_generator *g, ty_term term) { return g->holdings[term].in_register - 1; }

static ty_x86_operand address_of(ty_generator *g, ty_term term) {
    ty_place place = g->places[term];
    if (g->holdings[term].slot) return ty_x86_in_frame(g->holdings[term].slot - 1);
    return place.in == TY_IN_STRIP ? ty_x86_in_strip(place.at) : ty_x86_in_stream(g->x86, place.at);
}

static void store_in_slot(ty_generator *g, ty_term term, int from) {
    if (!g->free_slots.count) {
        *TY_NEW_ITEM(g->x86->arena, g->free_slots) = (int32_t)*g->frame_bytes + 1;
        *g->frame_bytes += TY_SLOT_BYTES;
    }
    g->holdings[term].slot = g->free_slots.items[--g->free_slots.count];
    ty_x86_store(g->x86, address_of(g, term), from);
}

static void leave_slot(ty_generator *g, ty_term term) {
    if (g->holdings[term].slot) *TY_NEW_ITEM(g->x86->arena, g->free_slots) = g->holdings[term].slot;
    g->holdings[term].slot = NONE;
}

static void leave_register(ty_generator *g, ty_term term) {
    int number = register_of(g, term);
    if (number >= 0 && number < g->shared) g->terms[number] = g->holdings[term].in_register = NONE;
}

static uint32_t needed_at(const ty_generator *g, int number) {
    return g->terms[number] ? g->holdings[g->terms[number] - 1].next_use : UINT32_MAX;
}

/* With none free, it takes the one whose term is needed last. */
static int take_register(ty_generator *g, ty_term term) {
    int best = 0;
    for (int number = 1; g->terms[best] && number < g->shared; number++)
        if (needed_at(g, number) > needed_at(g, best)) best = number;
    if (g->terms[best]) {
        ty_term evicted = g->terms[best] - 1;
        if (!g->places[evicted].in && !g->holdings[evicted].slot) store_in_slot(g, evicted, best);
        leave_register(g, evicted);
    }
    g->terms[best] = term + 1;
    g->holdings[term].in_register = best + 1;
    return best;
}

static void move_on(ty_generator *g, ty_term term, uint32_t next_use) {
    g->holdings[term].next_use = next_use;
    if (next_use) return;
    leave_register(g, term);
    if (!is_uniform(g, term)) leave_slot(g, term);
}

static int fetch(ty_generator *g, ty_term term) {
    if (g->holdings[term].in_register) return register_of(g, term);
    int number = take_register(g, term);
    return ty_x86_load(g->x86, number, address_of(g, term)), number;
}

/* The operand, if any, that is not worth a register. */
static int operand_in_memory(const ty_generator *g, const ty_step *step, const later_uses *later) {
    const ty_term *terms = step->operands;
    for (int i = 0; i < 2; i++) {
        bool repeats = terms[0] == terms[1] || (step->op == TY_TERM_SELECT && terms[0] == terms[2]);
        bool comes_again = later->next[i] && !is_uniform(g, terms[i]);
        if (ty_x86_takes_memory(step->op, i) && !g->holdings[terms[i]].in_register && !repeats &&
            !comes_again)
            return i;
    }
    return -1;
}

static void generate_step(ty_generator *g, const ty_step *step, const later_uses *later) {
    ty_x86_operand operands[3];
    int count = operand_count(step), in_memory = operand_in_memory(g, step, later);
    for (int i = 0; i < count; i++)
        if (i != in_memory) operands[i] = ty_x86_register(fetch(g, step->operands[i]));
    for (int i = 0; i < count; i++)
        if (i != in_memory) move_on(g, step->operands[i], later->next[i]);
    /* This may spill, so the operand in memory keeps its slot until afterwards. */
    int to = take_register(g, step->to);
    if (in_memory >= 0) {
        operands[in_memory] = address_of(g, step->operands[in_memory]);
        move_on(g, step->operands[in_memory], later->next[in_memory]);
    }
    ty_x86_operate(g->x86, step->op, to, operands);
    if (step->is_doubt) ty_x86_either(g->x86, ty_x86_register_count(g->x86) - 1, to);
    if (g->places[step->to].in) ty_x86_store(g->x86, address_of(g, step->to), to);
    move_on(g, step->to, later->next[3]);
}

/* Leaves each term's `next_use` at its first. */
static const later_uses *find_later_uses(ty_generator *g, const ty_step *steps, size_t count) {
    later_uses *later = TY_TAKE(g->x86->arena, later_uses, count);
    for (size_t i = count; i-- > 0;) {
        for (int k = 0; k < 3; k++) later[i].next[k] = g->holdings[steps[i].operands[k]].next_use;
        later[i].next[3] = g->holdings[steps[i].to].next_use;
        g->holdings[steps[i].to].next_use = NONE;
        for (int k = 0; k < 3; k++) g->holdings[steps[i].operands[k]].next_use = (uint32_t)i + 1;
    }
    return later;
}

static void hold_stream(ty_x86 *x, ty_place place) {
    int i = 0;
    while (i < x->held_count && x->held[i] != place.at) i++;
    if (place.in == TY_IN_STREAM && i == x->held_count && i < TY_X86_HELD_STREAMS)
        x->held[x->held_count++] = place.at;
}

/* Those that are written come first. */
static void hold_streams(ty_generator *g, const ty_step *steps, size_t count) {
    g->x86->held_count = 0;
    for (size_t i = 0; i < count; i++) hold_stream(g->x86, g->places[steps[i].to]);
    for (size_t i = 0; i < count; i++)
        for (int k = 0; k < 3; k++) hold_stream(g->x86, g->places[steps[i].operands[k]]);
}

typedef TY_LIST(ty_term) term_list;

static term_list find_uniforms(ty_generator *g, const ty_step *steps, size_t count) {
    term_list found = {0};
    for (const ty_step *step = steps; step < steps + count; step++)
        for (int k = 0; k < operand_count(step); k++)
            if (is_uniform(g, step->operands[k]) && g->holdings[step->operands[k]].uses++ == 0)
                *TY_NEW_ITEM(g->x86->arena, found) = step->operands[k];
    return found;
}

static void widen_uniforms(ty_generator *g, term_list uniforms) {
    size_t kept = (size_t)ty_x86_register_count(g->x86) / 3;
    for (ty_term *first = uniforms.items; uniforms.count; first++, uniforms.count--) {
        for (ty_term *other = first; kept && other < first + uniforms.count; other++) {
            ty_term term = *other;
            if (g->holdings[term].uses > g->holdings[*first].uses) *other = *first, *first = term;
        }
        ty_x86_broadcast(g->x86, g->shared - 1, ty_x86_in_frame(g->places[*first].at));
        if (kept)
            g->holdings[*first].in_register = g->shared--, kept--;
        else
            store_in_slot(g, *first, g->shared - 1);
    }
}

size_t ty_generate_loop(ty_generator *g, const ty_step *steps, size_t count) {
    const later_uses *later = find_later_uses(g, steps, count);
    term_list uniforms = find_uniforms(g, steps, count);
    bool doubts = false;
    for (size_t i = 0; i < count; i++) doubts |= steps[i].is_doubt;
    hold_streams(g, steps, count);

    size_t start = g->x86->bytes.count;
    int last_register = ty_x86_register_count(g->x86) - 1; /* gathers the doubts */
    g->shared = last_register + !doubts;
    ty_x86_begin_function(g->x86);
    if (doubts) ty_x86_load(g->x86, last_register, ty_x86_in_frame(TY_DOUBTS_SLOT));
    widen_uniforms(g, uniforms);
    size_t body = g->x86->bytes.count;
    for (size_t i = 0; i < count; i++) generate_step(g, &steps[i], &later[i]);
    ty_x86_end_loop(g->x86, body);
    if (doubts) ty_x86_store(g->x86, ty_x86_in_frame(TY_DOUBTS_SLOT), last_register);
    ty_x86_end_function(g->x86);

    for (size_t i = 0; i < uniforms.count; i++) {
        leave_slot(g, uniforms.items[i]);
        g->holdings[uniforms.items[i]] = (holding){0};
    }
    return start;
}
