/* Gives a plan its memory, and turns its numbers into addresses. */
#include "core/kernel/kernel_data.h"

enum { ALIGNMENT = 64 };

typedef struct {
    const ty_kernel_plan *plan;
    ty_arena *work;
    double **lanes;
    bool *is_moving; /* by stream: whether its place in `lanes` is */
    TY_LIST(double **) moving;
    TY_LIST(ty_stream) starts;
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

static void point_at(linker *l, double **pointer, uint32_t lane) {
    *pointer = l->lanes[lane];
    if (lane >= l->plan->streams.count) return;
    *TY_APPEND(l->work, l->moving) = pointer;
    *TY_APPEND(l->work, l->starts) = l->plan->streams.items[lane];
}

static void link_call(linker *l, const ty_bound_call *call) {
    for (int i = 0; i < call->slot_count; i++) {
        uint32_t lane = call->slots[i];
        if (lane >= l->plan->streams.count || l->is_moving[lane]) continue;
        l->is_moving[lane] = true;
        point_at(l, &l->lanes[lane], lane);
    }
}

static void link_instruction(linker *l, ty_linked *to, ty_instruction from, const ty_bound_call *calls) {
    to->handler = l->plan->machine->run(NULL, 0)[from.code];
    if (from.code == TY_DO_CALL)
        link_call(l, to->call = &calls[from.a]);
    else if (from.code != TY_DO_NEXT_STRIP)
        point_at(l, &to->a, from.a);
    if (from.code == TY_DO_SKIP_IF_NONE || from.code == TY_DO_SKIP_IF_ALL) to->past = to + 1 + from.b;
    if (ty_uses_b(from.code)) point_at(l, &to->b, from.b);
    if (ty_uses_c(from.code)) point_at(l, &to->c, from.c);
}

ty_kernel *ty_kernel_link(ty_arena *keep, ty_arena *work, const ty_kernel_plan *plan) {
    linker l = {.plan = plan, .work = work, .lanes = make_lanes(keep, plan)};
    l.is_moving = TY_TAKE(work, bool, plan->streams.count);
    ty_kernel *kernel = TY_TAKE(keep, ty_kernel, 1);
    ty_linked *instructions = TY_TAKE(keep, ty_linked, plan->instructions.count);
    kernel->calls = KEEP(plan->calls);
    for (size_t i = 0; i < plan->instructions.count; i++)
        link_instruction(&l, &instructions[i], plan->instructions.items[i], kernel->calls);
    kernel->machine = plan->machine;
    kernel->code = (ty_code){instructions, l.lanes, KEEP(l.moving), l.moving.count};
    kernel->streams = KEEP(l.starts);
    kernel->preparations = KEEP(plan->preparations);
    kernel->preparation_count = plan->preparations.count;
    return kernel;
}
