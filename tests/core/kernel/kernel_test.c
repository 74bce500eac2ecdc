#include "tests/core/support.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "core/kernel/answers.h"
#include "core/kernel/bulk.h"

/* An arena that frees what it gave, and jumps away when its allowance of pieces is used up. */
typedef struct {
    ty_arena arena;
    void *pieces[256];
    int count, allowance;
    jmp_buf out_of_memory;
    ty_graph graph;
    void *page; /* for the code of one kernel */
    int refusals;
} fixture;

static void *more(ty_arena *arena, size_t bytes) {
    fixture *f = (fixture *)arena;
    if (f->count == f->allowance) longjmp(f->out_of_memory, 1);
    return f->pieces[f->count++] = malloc(bytes);
}

enum { PAGE_BYTES = 4096 };

static const void *make_executable(ty_arena *arena, const void *code, size_t bytes) {
    void *page = ((fixture *)arena)->page;
    assert_true(bytes <= PAGE_BYTES && mprotect(page, PAGE_BYTES, PROT_READ | PROT_WRITE) == 0);
    assert_int_equal(mprotect(memcpy(page, code, bytes), PAGE_BYTES, PROT_READ | PROT_EXEC), 0);
    return page;
}

static const void *refuse_code(ty_arena *arena, const void *code, size_t bytes) {
    return (void)code, (void)bytes, ((fixture *)arena)->refusals++, NULL;
}

static void reset(fixture *f, int allowance) {
    while (f->count) free(f->pieces[--f->count]);
    f->arena = (ty_arena){.more = more, .make_executable = make_executable};
    f->allowance = allowance;
}

static int set_up(void **state) {
    fixture *f = *state = calloc(1, sizeof(fixture));
    f->page = mmap(NULL, PAGE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    reset(f, TY_COUNT(f->pieces));
    return ty_graph_start(&f->graph, &f->arena), 0;
}

static int tear_down(void **state) {
    fixture *f = *state;
    return reset(f, 0), munmap(f->page, PAGE_BYTES), free(f), 0;
}

/* Element i is i in every component. */
static ty_array counting(fixture *f, ty_array_kind kind, size_t count) {
    ty_array array = ty_array_in(ty_arena_take(&f->arena, ty_array_bytes(kind, count)), kind, count);
    array.count = count;
    ty_array_sequence(&array, (double[4]){0}, (double[4]){1, 1, 1, 1});
    return array;
}

static void equal_terms_are_one_and_constants_fold(void **state) {
    ty_graph *g = &((fixture *)*state)->graph;
    ty_term x = ty_graph_stream(g, 0, 0), two = ty_graph_constant(g, 2);
    assert_int_equal(ty_graph_binary(g, TY_TERM_ADD, x, two), ty_graph_binary(g, TY_TERM_ADD, x, two));
    assert_int_equal(ty_graph_binary(g, TY_TERM_MUL, two, two), ty_graph_constant(g, 4));
    assert_int_not_equal(ty_graph_constant(g, -0.0), ty_graph_constant(g, 0.0));

    ty_term a = ty_graph_binary(g, TY_TERM_LT, x, two), b = ty_graph_binary(g, TY_TERM_LT, TY_ZERO_TERM, x);
    ty_term failed = ty_graph_or(g, ty_graph_not(g, a), ty_graph_and(g, a, ty_graph_not(g, b)));
    assert_int_equal(ty_graph_or(g, failed, ty_graph_and(g, a, b)), TY_TRUE);
}

/* x < limit ? the length of (3x, 4x) : x, in place. */
static ty_kernel *build_lengths(fixture *f, ty_cpu_level level) {
    ty_graph *g = &f->graph;
    ty_graph_start(g, &f->arena);
    ty_term x = ty_graph_stream(g, 0, 0), is_below = ty_graph_binary(g, TY_TERM_LT, x, ty_graph_input(g, 0));
    ty_term sides[2], length;
    for (int i = 0; i < 2; i++) sides[i] = ty_graph_binary(g, TY_TERM_MUL, x, ty_graph_constant(g, 3 + i));
    ty_graph_call(g, TY_FN_vec2_length, 0, sides, &length);
    return ty_kernel_build(&f->arena, g, &(ty_kernel_output){ty_graph_select(g, is_below, length, x), x}, 1,
                           level);
}

static void a_branch_is_right_in_full_mixed_and_skipped_strips(void **state) {
    for (ty_cpu_level level = TY_CPU_BASE; level <= ty_cpu_best(); level++) {
        ty_array numbers = counting(*state, TY_ARRAY_NUMBER, 301);
        ty_kernel *kernel = build_lengths(*state, level);
        assert_true(ty_kernel_prepare(kernel, (double[]){130}));
        ty_kernel_run(kernel, (ty_array *[]){&numbers}, 0, numbers.count, NULL);
        for (int i = 0; i < 301; i++) assert_near(numbers.data[i], i < 130 ? 5 * i : i, 0);
    }
}

static void plain_loops_serve_where_code_is_refused(void **state) {
    fixture *f = *state;
    f->arena.make_executable = refuse_code;
    a_branch_is_right_in_full_mixed_and_skipped_strips(state);
    assert_int_equal(f->refusals, ty_cpu_best() - TY_CPU_BASE);
}

static bool builds(fixture *f) {
    if (setjmp(f->out_of_memory)) return false;
    return build_lengths(f, ty_cpu_best()) != NULL;
}

/* The sanitizer finds any leak. */
static void building_can_be_abandoned_at_each_allocation(void **state) {
    int allowance = 0;
    while (reset(*state, allowance), !builds(*state)) allowance++;
    assert_true(allowance > 0);
}

static void a_pinned_input_must_keep_its_value(void **state) {
    fixture *f = *state;
    ty_term pinned = ty_graph_pin(&f->graph, ty_graph_input(&f->graph, 7));
    ty_kernel_output output = {pinned, ty_graph_stream(&f->graph, 0, 0)};
    ty_kernel *kernel = ty_kernel_build(&f->arena, &f->graph, &output, 1, TY_CPU_BASE);
    assert_false(ty_kernel_prepare(kernel, (double[]){8}));
    assert_true(ty_kernel_prepare(kernel, (double[]){7}));
}

static void removal_keeps_the_order_across_batches(void **state) {
    fixture *f = *state;
    ty_graph *g = &f->graph;
    ty_term rest, operands[] = {ty_graph_stream(g, 0, 0), ty_graph_input(g, 1)};
    ty_graph_call(g, TY_FN_lua___mod, 1, operands, &rest);
    ty_kernel_output answer = {ty_graph_binary(g, TY_TERM_EQ, rest, TY_ZERO_TERM),
                               ty_graph_stream(g, TY_ANSWERS, 0)};
    ty_kernel *kernel = ty_kernel_build(&f->arena, g, &answer, 1, ty_cpu_best());
    for (int every = 2; every <= 2000; every *= 10) {
        ty_array numbers = counting(f, TY_ARRAY_NUMBER, 2000), points = counting(f, TY_ARRAY_VEC3, 2000);
        assert_true(ty_kernel_prepare(kernel, (double[]){every}));
        assert_int_equal(ty_kernel_remove(kernel, (ty_array *[]){&numbers, &points}, 2), 2000 / every);
        size_t place = 0;
        for (int i = 0; i < 2000; i++)
            if (i % every) assert_vec3_near(ty_array_point(&points, place++), ty_vec3_splat(i), 0);
        assert_int_equal(points.count, place);
    }
}

/* Vector loops reduce angles without fmod. */
static void far_angles_reduce_exactly(void **state) {
    ty_rng rng = {1};
    for (int i = 0; i < 20000; i++) {
        double degrees = ldexp(ty_rng_range(&rng, -1, 1), i % (i % 2 ? 1024 : 100));
        if (i % 5 == 0 && fabs(degrees) < 1e300) degrees = nextafter(360 * floor(degrees), i % 3 - 1.0);
        assert_int_equal(ty_lane_bits(ty_angle_reduce_far(degrees)), ty_lane_bits(fmod(degrees, 360)));
    }
    (void)state;
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(equal_terms_are_one_and_constants_fold),
        TEST(a_branch_is_right_in_full_mixed_and_skipped_strips),
        TEST(plain_loops_serve_where_code_is_refused),
        TEST(building_can_be_abandoned_at_each_allocation),
        TEST(a_pinned_input_must_keep_its_value),
        TEST(removal_keeps_the_order_across_batches),
        TEST(far_angles_reduce_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
