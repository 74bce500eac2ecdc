#include "core/kernel/kernel_data.h"

static void spread(double *strip, double value, size_t count) {
    for (size_t i = 0; i < count; i++) strip[i] = value;
}

bool ty_kernel_prepare(ty_kernel *kernel, const double *inputs) {
    double *const *lanes = kernel->lanes;
    for (size_t i = 0; i < kernel->preparation_count; i++) {
        const ty_preparation *step = &kernel->preparations[i];
        if (step->op == TY_TERM_INPUT) {
            *lanes[step->to] = inputs[step->a];
        } else if (step->op == TY_TERM_CALL) {
            const ty_linked_call *call = &kernel->calls[step->a];
            call->loop(call->lanes, 0, call->form, 1);
        } else if (step->op == TY_PREPARE_CHECK) {
            if (ty_lane_bits(*lanes[step->a]) != ty_lane_bits(*lanes[step->b])) return false;
        } else if (step->op == TY_PREPARE_SPREAD) {
            if (ty_lane_bits(*lanes[step->to]) != ty_lane_bits(*lanes[step->a]))
                spread(lanes[step->to], *lanes[step->a], kernel->machine->strip);
        } else {
            *lanes[step->to] = ty_term_evaluate(step->op, *lanes[step->a], *lanes[step->b], *lanes[step->c]);
        }
    }
    return true;
}

void ty_kernel_run(ty_kernel *kernel, ty_array *const *arrays, size_t first, size_t count, double *answers) {
    if (count == 0 || kernel->stream_use_count == 0) return;
    for (size_t i = 0; i < kernel->stream_use_count; i++) {
        const ty_stream_use *use = &kernel->stream_uses[i];
        ty_stream_source stream = use->stream;
        use->operand->start =
            stream.array == TY_ANSWERS ? answers : ty_array_lane(arrays[stream.array], stream.lane) + first;
    }
    kernel->machine->run(kernel->code, count);
}
