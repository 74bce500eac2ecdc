/* Each case as one loop in C, on the functions that kernels call and in the best vector instructions. */
#define TY_BRANCH_FREE

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/cpu.h"
#include "core/list.h"
#include "core/math/operations.h"

#define DT (1.0 / 60)

/* The lanes of all the case's arrays, in order. */
typedef struct {
    double *data;
    size_t count, stride;
} lanes;

#define AT(lane) s.data[(lane)*s.stride + i]
#define VEC3(lane) ty_vec3_of(AT(lane), AT(lane + 1), AT(lane + 2))

TY_INLINE void put(lanes s, size_t i, int lane, ty_vec3 v) {
    AT(lane) = v.x, AT(lane + 1) = v.y, AT(lane + 2) = v.z;
}

TY_INLINE void move(lanes s, size_t i, ty_vec3 p, ty_vec3 v) {
    put(s, i, 0, ty_vec3_add_scaled(p, v, DT));
    put(s, i, 3, v);
}

TY_INLINE void fall(lanes s, size_t i) {
    ty_vec3 p = VEC3(0), v = ty_vec3_add_scaled(VEC3(3), ty_vec3_of(0, 0, -9.81), DT);
    move(s, i, p,
         ty_vec3_select((p.z < 0) & (v.z < 0), ty_vec3_scale(ty_vec3_reflect(v, ty_vec3_axis(2)), 0.8), v));
}

TY_INLINE void steer(lanes s, size_t i) {
    ty_vec3 p = VEC3(0), v = VEC3(3),
            wanted = ty_vec3_scale(ty_vec3_normalize(ty_vec3_sub(ty_vec3_of(1, 2, 3), p)), 8);
    move(s, i, p, ty_vec3_add_scaled(v, ty_vec3_clamp_length(ty_vec3_sub(wanted, v), 3), DT));
}

TY_INLINE void transform(lanes s, size_t i) {
    const ty_mat3x4 matrix = {{{0.36, 0.48, -0.8, 1}, {-0.8, 0.6, 0.01, 2}, {0.48, 0.64, 0.6, 3}}};
    put(s, i, 0, ty_mat3x4_transform_point(matrix, VEC3(0)));
}

TY_INLINE void rotate(lanes s, size_t i) {
    put(s, i, 0, ty_quat_rotate(ty_quat_from_parts(AT(3), VEC3(4)), VEC3(0)));
}

TY_INLINE void ease(lanes s, size_t i) {
    double t = AT(1) + DT * 0.5;
    AT(0) = 10 + 90 * ty_ease_cubic_in_out(t), AT(1) = t;
}

TY_INLINE void spring(lanes s, size_t i) {
    ty_vec3 p = VEC3(0), v = VEC3(3);
    ty_vec3 pull = ty_vec3_sub(ty_vec3_scale(ty_vec3_sub(VEC3(6), p), 40), ty_vec3_scale(v, 0.5));
    move(s, i, p, ty_vec3_add_scaled(v, pull, DT));
}

#ifdef __clang__
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

#define LOOP(name, suffix, target)                                                                           \
    target __attribute__((flatten)) static void name##_##suffix(lanes s) {                                   \
        INDEPENDENT for (size_t i = 0; i < s.count; i++) name(s, i);                                         \
    }
#define LOOPS(name) LOOP(name, base, ) LOOP(name, avx2, TY_TARGET_AVX2) LOOP(name, avx512, TY_TARGET_AVX512)
#define LIST(name) {#name, {name##_base, name##_avx2, name##_avx512}},
#define EACH_CASE(X) X(fall) X(steer) X(transform) X(rotate) X(ease) X(spring)
EACH_CASE(LOOPS)

static const struct {
    const char *name;
    void (*loops[TY_CPU_LEVELS])(lanes);
} CASES[] = {EACH_CASE(LIST)};

/* As method.lua. `ranges` has the lowest and the highest starting value of each lane. */
static double time_loop(void (*loop)(lanes), size_t count, size_t lane_count, char **ranges) {
    size_t stride = count + 8, bytes = stride * lane_count * sizeof(double);
    lanes s = {aligned_alloc(64, bytes), count, stride};
    double *start = calloc(1, bytes), best = INFINITY;
    if (!s.data || !start) abort();
    for (size_t lane = 1; lane <= lane_count; lane++, ranges += 2) {
        double low = atof(ranges[0]), high = atof(ranges[1]);
        for (size_t i = 0; i < count; i++) {
            double spread = (i * 0.6180339887498949 + lane * 0.7548776662466927) * (lane + 1);
            start[(lane - 1) * stride + i] = low + (high - low) * (spread - floor(spread));
        }
    }
    int ticks = (int)ty_clamp(4e6 / count, 4, 120);
    for (double spent = 0; spent <= 0.06;) {
        memcpy(s.data, start, bytes);
        clock_t before = clock();
        for (int tick = 0; tick < ticks; tick++) loop(s);
        double seconds = (double)(clock() - before) / CLOCKS_PER_SEC;
        best = ty_min(best, seconds), spent += seconds;
    }
    free(s.data), free(start);
    return best / ticks / count * 1e9;
}

/* kernel_fused CASE LOW HIGH LOW HIGH ... */
int main(int argc, char **argv) {
    for (size_t k = 0; argc > 2 && k < TY_COUNT(CASES); k++)
        for (size_t count = 1000; count <= 1000000 && strstr(argv[1], CASES[k].name); count *= 10)
            printf("%zu %g\n", count,
                   time_loop(CASES[k].loops[ty_cpu_best()], count, (size_t)argc / 2 - 1, argv + 2));
    return 0;
}
