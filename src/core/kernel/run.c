#include "core/kernel/kernel_data.h"

static void spread(double *strip, double value) {
    if (ty_lane_bits(*strip) == ty_lane_bits(value)) return;
    for (size_t i = 0; i < TY_STRIP; i++) strip[i] = value;
}

static bool prepare(const ty_kernel *kernel, const double *inputs) {
#define AT(operand) (*(double *)(kernel->frame + step->operand))
    for (size_t i = 0; i < kernel->preparation_count; i++) {
        const ty_preparation *step = &kernel->preparations[i];
        if (step->op == TY_TERM_INPUT) {
            AT(to) = inputs[step->a];
        } else if (step->op == TY_TERM_CALL) {
            const ty_pass *call = &kernel->uniform_calls[step->a];
            call->loop(call->lanes, 0, call->form, 1);
        } else if (step->op == TY_PREPARE_CHECK) {
            if (ty_lane_bits(AT(a)) != ty_lane_bits(AT(b))) return false;
        } else if (step->op == TY_PREPARE_SPREAD) {
            spread(&AT(to), AT(a));
        } else {
            AT(to) = ty_term_evaluate(step->op, AT(a), AT(b), AT(c));
        }
    }
    return true;
#undef AT
}

bool ty_kernel_prepare(ty_kernel *kernel, const double *inputs) {
    size_t bytes = kernel->input_count * sizeof *inputs;
    if (kernel->is_prepared && (!bytes || memcmp(kernel->inputs, inputs, bytes) == 0)) return true;
    if (bytes) memcpy(kernel->inputs, inputs, bytes);
    return kernel->is_prepared = prepare(kernel, inputs);
}

static bool has_mask(const double *masks, size_t count, bool wanted) {
    int64_t other = ty_lane_bits(ty_lane_mask(!wanted)), differences = 0;
    for (size_t i = 0; i < count; i++) differences |= ty_lane_bits(masks[i]) ^ other;
    return differences != 0;
}

static void run_strip(const ty_kernel *kernel, size_t passed, size_t count) {
    for (const ty_pass *pass = kernel->passes; pass < kernel->passes + kernel->pass_count; pass++) {
        if (pass->kind == TY_PASS_GENERATED)
            pass->generated(kernel->streams, kernel->frame, passed, passed + count * sizeof(double));
        else if (pass->kind == TY_PASS_LOOP)
            pass->loop(pass->lanes, passed, pass->form, count);
        else if (!has_mask(ty_lane_at(*pass->lanes, passed), count, pass->form))
            pass += pass->count;
    }
}

void ty_kernel_run(ty_kernel *kernel, ty_array *const *arrays, size_t first, size_t count, double *answers) {
    if (count == 0) return;
    for (size_t i = 0; i < kernel->stream_count; i++) {
        ty_stream_source source = kernel->sources[i];
        kernel->streams[i] =
            source.array == TY_ANSWERS ? answers : ty_array_lane(arrays[source.array], source.lane) + first;
    }
    for (size_t i = 0; i < kernel->stream_use_count; i++)
        kernel->stream_uses[i].operand->start = kernel->streams[kernel->stream_uses[i].stream];
    bool needs_strips = kernel->pass_count != 1 || kernel->passes->kind != TY_PASS_GENERATED;
    for (size_t done = 0, strip = needs_strips ? TY_STRIP : count; done < count; done += strip)
        run_strip(kernel, done * sizeof(double), count - done < strip ? count - done : strip);
}
