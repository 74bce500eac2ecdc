#include "core/kernel/arithmetic.h"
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
    if (kernel->state == TY_UNPREPARED || (bytes && memcmp(kernel->inputs, inputs, bytes) != 0)) {
        if (bytes) memcpy(kernel->inputs, inputs, bytes);
        kernel->state = prepare(kernel, inputs) ? TY_PREPARED : TY_UNFIT;
    }
    return kernel->state == TY_PREPARED;
}

static bool has_mask(const double *masks, size_t count, bool wanted) {
    int64_t other = ty_lane_bits(ty_lane_mask(!wanted)), differences = 0;
    for (size_t i = 0; i < count; i++) differences |= ty_lane_bits(masks[i]) ^ other;
    return differences != 0;
}

/* Leaves none for the next strip. */
static bool take_doubts(const ty_kernel *kernel) {
    double *doubts = (double *)(kernel->frame + TY_DOUBTS_SLOT);
    if (!has_mask(doubts, TY_SLOT_BYTES / sizeof *doubts, true)) return false;
    return memset(doubts, 0, TY_SLOT_BYTES), true;
}

/* False if it gave up, having written nothing. */
static bool run_strip(const ty_kernel *kernel, size_t first, size_t count) {
    size_t passed = first * sizeof(double);
    for (const ty_pass *pass = kernel->passes; pass < kernel->passes + kernel->pass_count; pass++) {
        if (pass->kind == TY_PASS_GENERATED)
            pass->generated(kernel->streams, kernel->frame, passed, passed + count * sizeof(double));
        else if (pass->kind == TY_PASS_LOOP)
            pass->loop(pass->lanes, passed, pass->form, count);
        else if (pass->kind == TY_PASS_SKIP)
            pass += has_mask(ty_lane_at(*pass->lanes, passed), count, pass->wanted) ? 0 : pass->count;
        else if (take_doubts(kernel))
            return false;
    }
    return true;
}

/* Returns how many elements it did before giving up. */
static size_t run_strips(const ty_kernel *kernel, size_t first, size_t end) {
    bool is_one_loop = kernel->pass_count == 1 && kernel->passes->kind == TY_PASS_GENERATED;
    for (size_t at = first, strip = is_one_loop ? end - first : TY_STRIP; at < end; at += strip)
        if (!run_strip(kernel, at, end - at < strip ? end - at : strip)) return at - first;
    return end - first;
}

static void point_streams(ty_kernel *kernel, ty_array *const *arrays, size_t first, double *answers) {
    for (size_t i = 0; i < kernel->stream_count; i++) {
        ty_stream_source source = kernel->sources[i];
        kernel->streams[i] =
            source.array == TY_ANSWERS ? answers : ty_array_lane(arrays[source.array], source.lane) + first;
    }
    for (size_t i = 0; i < kernel->stream_use_count; i++)
        kernel->stream_uses[i].operand->start = kernel->streams[kernel->stream_uses[i].stream];
}

void ty_kernel_run(ty_kernel *kernel, ty_array *const *arrays, size_t first, size_t count, double *answers) {
    ty_kernel *usual = kernel->usual;
    point_streams(kernel, arrays, first, answers);
    if (!usual || count < TY_STRIP || !ty_kernel_prepare(usual, kernel->inputs)) {
        run_strips(kernel, 0, count);
        return;
    }
    /* Where doubts are many, as among zero vectors, it tries the usual case ever more seldom. */
    point_streams(usual, arrays, first, answers);
    for (size_t done = 0, stretch = 0; done < count; done += stretch) {
        size_t sure = run_strips(usual, done, count);
        stretch = sure > stretch ? TY_STRIP : 2 * stretch + TY_STRIP;
        done += sure;
        run_strips(kernel, done, count - done < stretch ? count : done + stretch);
    }
}
