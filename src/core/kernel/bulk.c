#include "core/kernel/bulk.h"

#include "core/cpu.h"

/* Each addition waits for the last, so the lanes go side by side. A missing lane repeats the first. */
void ty_array_sum(const ty_array *array, double *value) {
    int width = ty_array_width(array->kind);
    const double *lanes[4];
    double sums[4] = {0};
    for (int c = 0; c < 4; c++) lanes[c] = ty_array_lane(array, c < width ? c : 0);
    for (size_t i = 0; i < array->count; i++)
        for (int c = 0; c < 4; c++) sums[c] += lanes[c][i];
    for (int c = 0; c < width; c++) value[c] = sums[c];
}

TY_INLINE double extreme_of(const double *lane, size_t count, double (*better)(double, double)) {
    enum { SIDE_BY_SIDE = 32 };
    double best[SIDE_BY_SIDE], all = lane[0];
    size_t i = 0;
    for (int k = 0; k < SIDE_BY_SIDE; k++) best[k] = lane[0];
    for (; i + SIDE_BY_SIDE <= count; i += SIDE_BY_SIDE)
        for (size_t k = 0; k < SIDE_BY_SIDE; k++) best[k] = better(best[k], lane[i + k]);
    for (int k = 0; k < SIDE_BY_SIDE; k++) all = better(all, best[k]);
    for (; i < count; i++) all = better(all, lane[i]);
    return all;
}

void ty_array_min(const ty_array *array, double *value) {
    for (int c = 0; c < ty_array_width(array->kind); c++)
        value[c] = extreme_of(ty_array_lane(array, c), array->count, ty_min);
}

void ty_array_max(const ty_array *array, double *value) {
    for (int c = 0; c < ty_array_width(array->kind); c++)
        value[c] = extreme_of(ty_array_lane(array, c), array->count, ty_max);
}

void ty_array_sequence(const ty_array *array, const double *start, const double *step) {
    for (int c = 0; c < ty_array_width(array->kind); c++) {
        double *lane = ty_array_lane(array, c), first = start[c], stride = step[c];
        for (int i = 0, count = (int)array->count; i < count; i++) lane[i] = first + stride * i;
    }
}

/* A point in a flat box takes three draws too. */
void ty_array_random(const ty_array *array, ty_rng *rng, const double *low, const double *high) {
    for (size_t i = 0; i < array->count; i++) {
        if (array->kind == TY_ARRAY_QUAT) {
            ty_quat q = ty_rng_rotation(rng);
            ty_array_set(array, i, (double[]){q.w, q.x, q.y, q.z});
            continue;
        }
        for (int c = 0; c < ty_array_width(array->kind); c++)
            ty_array_lane(array, c)[i] = ty_rng_range(rng, low[c], high[c]);
        if (array->kind == TY_ARRAY_VEC2) ty_rng_bits(rng);
    }
}

void ty_array_random_directions(const ty_array *array, ty_rng *rng, double shortest, double longest) {
    for (size_t i = 0; i < array->count; i++) {
        ty_vec3 direction = array->kind == TY_ARRAY_VEC2 ? ty_vec2_to_vec3(ty_rng_direction2(rng), 0)
                                                         : ty_rng_direction3(rng);
        double length = shortest == longest ? longest : ty_rng_range(rng, shortest, longest);
        ty_array_set_point(array, i, ty_vec3_scale(direction, length));
    }
}

size_t ty_array_bad_index(const ty_array *indices, size_t limit) {
    for (size_t i = 0; i < indices->count; i++) {
        double index = indices->data[i];
        if (!(index >= 1 && index <= (double)limit) || (int)index != index) return i;
    }
    return indices->count;
}

void ty_array_gather(const ty_array *to, const ty_array *from, const ty_array *indices) {
    for (int c = 0; c < ty_array_width(to->kind); c++) {
        double *lane = ty_array_lane(to, c);
        const double *source = ty_array_lane(from, c);
        for (size_t i = 0; i < indices->count; i++) lane[i] = source[(int)indices->data[i] - 1];
    }
}

void ty_array_scatter_add(const ty_array *to, const ty_array *from, const ty_array *indices) {
    for (int c = 0; c < ty_array_width(to->kind); c++) {
        double *lane = ty_array_lane(to, c);
        const double *source = ty_array_lane(from, c);
        for (size_t i = 0; i < indices->count; i++) lane[(int)indices->data[i] - 1] += source[i];
    }
}
