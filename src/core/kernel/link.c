/* Gives a plan its memory, and turns its places into addresses. */
#include "core/kernel/kernel_data.h"

enum { ALIGNMENT = 64 };

typedef struct {
    const uint8_t *code;
    ty_arena *keep, *work;
    char *frame;
    TY_LIST(ty_stream_use) stream_uses;
} linker;

static void *keep_copy(ty_arena *keep, const void *items, size_t bytes) {
    return bytes ? memcpy(ty_arena_take(keep, bytes), items, bytes) : NULL;
}

#define KEEP(list) keep_copy(keep, (list).items, (list).count * sizeof(__typeof__(*(list).items)))

static char *make_frame(ty_arena *keep, const ty_kernel_plan *plan) {
    size_t before = plan->singles.count * sizeof(double);
    char *frame = TY_TAKE(keep, char, before + ALIGNMENT + plan->strip_bytes) + before;
    frame += -(uintptr_t)frame % ALIGNMENT;
    for (size_t i = 0; i < plan->singles.count; i++) *((double *)frame - 1 - i) = plan->singles.items[i];
    return frame;
}

static const ty_lane *link_lanes(linker *l, const ty_place *places, size_t count) {
    ty_lane *lanes = TY_TAKE(l->keep, ty_lane, count);
    for (size_t i = 0; i < count; i++) {
        if (places[i].in == TY_IN_STREAM) {
            lanes[i].moves = SIZE_MAX;
            *TY_NEW_ITEM(l->work, l->stream_uses) = (ty_stream_use){&lanes[i], (size_t)places[i].at};
        } else {
            lanes[i].start = (double *)(l->frame + places[i].at);
        }
    }
    return lanes;
}

static const ty_pass *link_passes(linker *l, const ty_planned_pass *planned, size_t count) {
    ty_pass *passes = TY_TAKE(l->keep, ty_pass, count);
    for (ty_pass *pass = passes; pass < passes + count; pass++, planned++) {
        *pass = (ty_pass){planned->kind,
                          (int16_t)planned->form,
                          planned->wanted,
                          {planned->loop},
                          link_lanes(l, planned->places, planned->place_count)};
        if (pass->kind == TY_PASS_SKIP) pass->count = planned->count;
        if (pass->kind == TY_PASS_GENERATED)
            pass->generated = (ty_generated_loop *)(uintptr_t)(l->code + planned->start);
    }
    return passes;
}

ty_kernel *ty_kernel_link(ty_arena *keep, ty_arena *work, const ty_kernel_plan *plan, const uint8_t *code) {
    linker l = {.code = code, .keep = keep, .work = work, .frame = make_frame(keep, plan)};
    const ty_pass *passes = link_passes(&l, plan->passes.items, plan->passes.count);
    ty_kernel *kernel = TY_TAKE(keep, ty_kernel, 1);
    *kernel = (ty_kernel){
        .frame = l.frame,
        .passes = passes,
        .pass_count = plan->passes.count,
        .uniform_calls = link_passes(&l, plan->uniform_calls.items, plan->uniform_calls.count),
        .preparations = KEEP(plan->preparations),
        .preparation_count = plan->preparations.count,
        .sources = KEEP(plan->streams),
        .streams = TY_TAKE(keep, double *, plan->streams.count),
        .stream_count = plan->streams.count,
        .inputs = TY_TAKE(keep, double, plan->input_count),
        .input_count = plan->input_count,
    };
    kernel->stream_uses = KEEP(l.stream_uses), kernel->stream_use_count = l.stream_uses.count;
    return kernel;
}
