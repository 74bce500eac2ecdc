/* Gives a plan its memory, and turns its numbers into addresses. */
#include "core/kernel/kernel_data.h"

enum { ALIGNMENT = 64 };

typedef struct {
    const ty_kernel_plan *plan;
    ty_arena *work;
    double **lanes;
    TY_LIST(ty_stream_use) stream_uses;
} linker;

static void *keep_copy(ty_arena *keep, const void *items, size_t bytes) {
    return bytes ? memcpy(ty_arena_take(keep, bytes), items, bytes) : NULL;
}

#define KEEP(list) keep_copy(keep, (list).items, (list).count * sizeof(__typeof__(*(list).items)))

static double **make_lanes(ty_arena *keep, const ty_kernel_plan *plan) {
    size_t strips = 0, strip = plan->machine->strip;
    for (size_t i = 0; i < plan->lanes.count; i++) strips += plan->lanes.items[i].is_strip;
    double **lanes = TY_TAKE(keep, double *, plan->lanes.count);
    double *values = TY_TAKE(keep, double, plan->lanes.count);
    double *next = TY_TAKE(keep, double, strips *strip + ALIGNMENT / sizeof(double));
    next += -(uintptr_t)next % ALIGNMENT / sizeof(double);
    for (size_t i = 0; i < plan->lanes.count; i++) {
        values[i] = plan->lanes.items[i].value;
        lanes[i] = plan->lanes.items[i].is_strip ? (next += strip) - strip : &values[i];
    }
    return lanes;
}

static void point_at(linker *l, ty_lane *operand, uint32_t lane) {
    bool is_stream = lane < l->plan->streams.count;
    *operand = (ty_lane){l->lanes[lane], is_stream ? SIZE_MAX : 0};
    if (is_stream)
        *TY_APPEND(l->work, l->stream_uses) = (ty_stream_use){operand, l->plan->streams.items[lane]};
}

static const ty_linked_call *link_calls(linker *l, ty_arena *keep) {
    ty_linked_call *calls = TY_TAKE(keep, ty_linked_call, l->plan->calls.count);
    for (size_t i = 0; i < l->plan->calls.count; i++) {
        const ty_bound_call *call = &l->plan->calls.items[i];
        ty_lane *lanes = TY_TAKE(keep, ty_lane, call->slot_count);
        for (int k = 0; k < call->slot_count; k++) point_at(l, &lanes[k], call->slots[k]);
        calls[i] = (ty_linked_call){call->loop, lanes, call->form};
    }
    return calls;
}

static void link_instruction(linker *l, ty_linked *to, ty_instruction from, const ty_linked_call *calls) {
    to->handler = l->plan->machine->run(NULL, 0)[from.code];
    if (from.code == TY_DO_CALL)
        to->call = calls[from.a];
    else if (from.code != TY_DO_NEXT_STRIP)
        point_at(l, &to->a, from.a);
    if (from.code == TY_DO_SKIP_IF_NONE || from.code == TY_DO_SKIP_IF_ALL) to->past = to + 1 + from.b;
    if (ty_uses_b(from.code)) point_at(l, &to->b, from.b);
    if (ty_uses_c(from.code)) point_at(l, &to->c, from.c);
}

ty_kernel *ty_kernel_link(ty_arena *keep, ty_arena *work, const ty_kernel_plan *plan) {
    linker l = {.plan = plan, .work = work, .lanes = make_lanes(keep, plan)};
    ty_linked *code = TY_TAKE(keep, ty_linked, plan->instructions.count);
    const ty_linked_call *calls = link_calls(&l, keep);
    for (size_t i = 0; i < plan->instructions.count; i++)
        link_instruction(&l, &code[i], plan->instructions.items[i], calls);
    ty_kernel *kernel = TY_TAKE(keep, ty_kernel, 1);
    *kernel = (ty_kernel){.machine = plan->machine,
                          .code = code,
                          .calls = calls,
                          .lanes = l.lanes,
                          .stream_uses = KEEP(l.stream_uses),
                          .stream_use_count = l.stream_uses.count,
                          .preparations = KEEP(plan->preparations),
                          .preparation_count = plan->preparations.count};
    return kernel;
}
