/* A round of a loop does several vectors of elements side by side, so that one's divisions overlap another's.
 * A varying term therefore takes a group of that many registers. Two more registers take uniform operands. */
#include "core/kernel/x86/generate.h"

#include "core/kernel/x86/encode.h"

enum { MOST_GROUPS = 30, SINGLE_REGISTERS = 2, NONE = 0 };

/* Of a term, in the loop that is being made. Steps, groups and spills count from 1. */
typedef struct {
    uint32_t next_use, group;
    int32_t spill; /* 1 more than its offset in the frame */
} holding;

struct ty_generator {
    ty_x86 x86;
    const ty_place *places;
    holding *holdings;
    int vector_bytes, side_by_side, group_count;
    ty_term groups[MOST_GROUPS + 1]; /* what each holds; no varying term is 0 */
    TY_LIST(int32_t) free_spills;
    size_t *frame_bytes;
};

/* For the operands and then the result of a step: the next step to read it. */
typedef struct {
    uint32_t next[4];
} later_uses;

ty_generator *ty_generator_new(ty_arena *arena, ty_cpu_level level, const ty_place *places, size_t terms) {
    ty_generator *g = TY_TAKE(arena, ty_generator, 1);
    bool is_avx512 = level == TY_CPU_AVX512;
    *g = (ty_generator){.x86 = {.arena = arena, .is_avx512 = is_avx512},
                        .places = places,
                        .holdings = TY_TAKE(arena, holding, terms),
                        .vector_bytes = is_avx512 ? 64 : 32,
                        .side_by_side = is_avx512 ? 4 : 2};
    g->group_count = ((is_avx512 ? 32 : 16) - SINGLE_REGISTERS) / g->side_by_side;
    return g;
}

static int32_t round_bytes(const ty_generator *g) { return g->side_by_side * g->vector_bytes; }
static bool is_single(const ty_generator *g, ty_term term) { return g->places[term].in == TY_IN_SINGLE; }

static int register_of(const ty_generator *g, ty_term term, int vector) {
    return SINGLE_REGISTERS + ((int)g->holdings[term].group - 1) * g->side_by_side + vector;
}

static ty_x86_address address_of(ty_generator *g, ty_term term) {
    ty_place place = g->places[term];
    if (place.in == TY_NOWHERE) return ty_x86_in_frame(g->holdings[term].spill - 1);
    return place.in == TY_IN_STRIP ? ty_x86_in_strip(place.at) : ty_x86_in_stream(&g->x86, place.at);
}

static void transfer(ty_generator *g, ty_term term, bool stores) {
    ty_x86_address at = address_of(g, term);
    for (int vector = 0; vector < g->side_by_side; vector++, at.offset += g->vector_bytes) {
        if (stores)
            ty_x86_store(&g->x86, at, register_of(g, term, vector));
        else
            ty_x86_load(&g->x86, register_of(g, term, vector), at);
    }
}

static void spill(ty_generator *g, ty_term term) {
    if (g->free_spills.count) {
        g->holdings[term].spill = g->free_spills.items[--g->free_spills.count];
    } else {
        g->holdings[term].spill = (int32_t)*g->frame_bytes + 1;
        *g->frame_bytes += (size_t)(round_bytes(g) + 63) / 64 * 64;
    }
    transfer(g, term, true);
}

static void leave_group(ty_generator *g, ty_term term) {
    g->groups[g->holdings[term].group] = NONE;
    g->holdings[term].group = NONE;
}

/* With none free, it takes the group whose term is needed last. */
static void take_group(ty_generator *g, ty_term term) {
    uint32_t best = 1;
    for (uint32_t group = 2; g->groups[best] && group <= (uint32_t)g->group_count; group++)
        if (!g->groups[group] ||
            g->holdings[g->groups[group]].next_use > g->holdings[g->groups[best]].next_use)
            best = group;
    ty_term evicted = g->groups[best];
    if (evicted && !g->places[evicted].in && !g->holdings[evicted].spill) spill(g, evicted);
    if (evicted) leave_group(g, evicted);
    g->groups[best] = term;
    g->holdings[term].group = best;
}

static void move_on(ty_generator *g, ty_term term, uint32_t next_use) {
    holding *h = &g->holdings[term];
    h->next_use = next_use;
    if (next_use) return;
    if (h->group) leave_group(g, term);
    if (h->spill) *TY_APPEND(g->x86.arena, g->free_spills) = h->spill;
    h->spill = NONE;
}

/* Gives the register of each operand for the first vector, and how far on it is for each further one. */
static void fetch(ty_generator *g, const ty_term operands[3], int registers[3], int strides[3]) {
    for (int i = 0, singles = 0; i < 3; i++) {
        ty_term term = operands[i];
        strides[i] = !is_single(g, term);
        if (i > 0 && term == operands[0]) {
            registers[i] = registers[0];
        } else if (is_single(g, term)) {
            registers[i] = singles++;
            ty_x86_broadcast(&g->x86, registers[i], ty_x86_in_frame(g->places[term].at));
        } else {
            if (!g->holdings[term].group) take_group(g, term), transfer(g, term, false);
            registers[i] = register_of(g, term, 0);
        }
    }
}

static void generate_step(ty_generator *g, const ty_step *step, const later_uses *later) {
    const ty_term operands[] = {step->a, step->b, step->c};
    int registers[3], strides[3];
    fetch(g, operands, registers, strides);
    for (int i = 0; i < 3; i++) move_on(g, operands[i], later->next[i]);
    take_group(g, step->to);
    for (int v = 0; v < g->side_by_side; v++)
        ty_x86_operate(&g->x86, step->op, register_of(g, step->to, v), registers[0] + v * strides[0],
                       registers[1] + v * strides[1], registers[2] + v * strides[2]);
    if (g->places[step->to].in) transfer(g, step->to, true);
    move_on(g, step->to, later->next[3]);
}

/* Leaves each term's `next_use` at its first. */
static const later_uses *find_later_uses(ty_generator *g, const ty_step *steps, size_t count) {
    later_uses *later = TY_TAKE(g->x86.arena, later_uses, count);
    for (size_t i = count; i-- > 0;) {
        const ty_term terms[] = {steps[i].a, steps[i].b, steps[i].c, steps[i].to};
        for (int k = 0; k < 4; k++) later[i].next[k] = g->holdings[terms[k]].next_use;
        g->holdings[steps[i].to].next_use = NONE;
        for (int k = 0; k < 3; k++) g->holdings[terms[k]].next_use = (uint32_t)i + 1;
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
    g->x86.held_count = 0;
    for (size_t i = 0; i < count; i++) hold_stream(&g->x86, g->places[steps[i].to]);
    for (size_t i = 0; i < count; i++)
        hold_stream(&g->x86, g->places[steps[i].a]), hold_stream(&g->x86, g->places[steps[i].b]);
}

size_t ty_generate_loop(ty_generator *g, const ty_step *steps, size_t count, size_t *frame_bytes) {
    const later_uses *later = find_later_uses(g, steps, count);
    hold_streams(g, steps, count);
    size_t start = g->x86.bytes.count, body = ty_x86_begin_loop(&g->x86);
    g->frame_bytes = frame_bytes;
    for (size_t i = 0; i < count; i++) generate_step(g, &steps[i], &later[i]);
    ty_x86_end_loop(&g->x86, body, round_bytes(g));
    return start;
}

const uint8_t *ty_generated_code(const ty_generator *g, size_t *size) {
    return *size = g->x86.bytes.count, g->x86.bytes.items;
}
