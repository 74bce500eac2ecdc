#include "core/kernel/answers.h"

enum { BATCH = 8 * TY_ARRAY_GROUP };

typedef struct {
    _Alignas(64) double answers[BATCH];
    size_t first, count, picked;
} batch;

/* Answers for the elements after those that it holds. False at the end. */
static bool next_batch(batch *b, ty_kernel *kernel, ty_array *const *arrays, size_t total) {
    size_t first = b->first + b->count, count = total - first < BATCH ? total - first : BATCH, picked = 0;
    ty_kernel_run(kernel, arrays, first, count, b->answers);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = (uint64_t)ty_lane_bits(b->answers[i]);
        picked += (bits | -bits) >> 63;
    }
    b->first = first, b->count = count, b->picked = picked;
    return count > 0;
}

static bool is_picked(const batch *b, size_t i) { return ty_lane_bits(b->answers[i]) != 0; }

size_t ty_kernel_find(ty_kernel *kernel, ty_array *const *arrays, size_t count, double *answer) {
    batch b;
    for (b.first = b.count = 0; next_batch(&b, kernel, arrays, count);)
        for (size_t i = 0; b.picked && i < b.count; i++)
            if (is_picked(&b, i)) return *answer = b.answers[i], b.first + i;
    return count;
}

size_t ty_kernel_pick(ty_kernel *kernel, ty_array *const *arrays, size_t count, uint32_t *places,
                      size_t room) {
    batch b;
    size_t picked = 0, listed = 0;
    for (b.first = b.count = 0; next_batch(&b, kernel, arrays, count); picked += b.picked)
        for (size_t i = 0; places && b.picked && i < b.count && listed < room; i++)
            if (is_picked(&b, i)) places[listed++] = (uint32_t)(b.first + i);
    return picked;
}

/* With few picked, what stays lies in long runs. */
static void move_runs(const batch *b, ty_array *const *arrays, int array_count, size_t to) {
    for (size_t start = 0, end = 0; start < b->count; to += end - start, start = end + 1) {
        for (end = b->picked ? start : b->count; end < b->count && !is_picked(b, end);) end++;
        for (int a = 0; to != b->first + start && a < array_count; a++)
            ty_array_copy(arrays[a], to, arrays[a], b->first + start, end - start);
    }
}

static void move_singly(const batch *b, ty_array *const *arrays, int array_count, size_t to) {
    uint16_t staying[BATCH];
    size_t count = 0;
    for (size_t i = 0; i < b->count; i++) staying[count] = (uint16_t)i, count += !is_picked(b, i);
    for (int a = 0; a < array_count; a++) {
        for (int c = 0; c < ty_array_width(arrays[a]->kind); c++) {
            double *lane = ty_array_lane(arrays[a], c);
            for (size_t i = 0; i < count; i++) lane[to + i] = lane[b->first + staying[i]];
        }
    }
}

size_t ty_kernel_remove(ty_kernel *kernel, ty_array *const *arrays, int array_count) {
    enum { LONG_RUN = 32 };
    batch b;
    size_t count = arrays[0]->count, kept = 0;
    for (b.first = b.count = 0; next_batch(&b, kernel, arrays, count); kept += b.count - b.picked)
        (b.picked * LONG_RUN < b.count ? move_runs : move_singly)(&b, arrays, array_count, kept);
    for (int a = 0; a < array_count; a++) arrays[a]->count = kept;
    return count - kept;
}
