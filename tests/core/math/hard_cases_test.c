/* The input on which math libraries tend to go wrong. */
#include "core/math/operations.h"
#include "core/math/rng.h"
#include "tests/core/support.h"

#define V(x, y, z) ty_vec3_of(x, y, z)
#define assert_same_rotation(a, b) assert_true(ty_quat_same_rotation(a, b, 1e-13))

enum { ROUNDS = 1000, WIDEST_EXPONENT = 300 };

static const ty_vec3 ZERO = {0, 0, 0}, X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

/* The six axes come first. */
static ty_vec3 direction(int round) {
    ty_rng rng = {(uint64_t)round};
    return round < 6 ? ty_vec3_scale(ty_vec3_axis(round % 3), round < 3 ? 1 : -1) : ty_rng_direction3(&rng);
}

static void angles_between_parallel_vectors_are_accurate(void **state) {
    (void)state;
    for (int round = 0; round <= ROUNDS; round++) {
        ty_vec3 v = round < ROUNDS ? direction(round) : V(-1, -1, 1);
        assert_near(ty_vec3_angle(v, v), 0, 0);
        assert_near(ty_vec3_angle(v, ty_vec3_negate(v)), 180, 0);
    }
    assert_near(ty_vec3_angle(X, V(1, 1e-9, 0)), 5.7296e-8, 1e-12);
}

static void slerp_takes_the_short_way_however_short(void **state) {
    (void)state;
    ty_rng rng = {1};
    for (int round = 0; round < ROUNDS; round++) {
        ty_quat q = ty_rng_rotation(&rng);
        double gap = pow(10, ty_rng_range(&rng, -18, 2)), t = ty_rng_unit(&rng);
        assert_same_rotation(ty_quat_slerp(q, q, t), q);
        assert_true(ty_quat_near(ty_quat_slerp(q, ty_quat_negate(q), t), q, 1e-14));
        assert_same_rotation(ty_quat_slerp(q, ty_quat_mul(q, ty_quat_axis_angle(X, gap)), t),
                             ty_quat_mul(q, ty_quat_axis_angle(X, gap * t)));
    }
    assert_same_rotation(ty_quat_slerp(ty_quat_axis_angle(Z, 10), ty_quat_axis_angle(Z, 350), 0.5),
                         TY_QUAT_IDENTITY);
}

static void opposite_vectors_are_a_half_turn_apart(void **state) {
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        ty_vec3 v = direction(round);
        ty_quat turn = ty_quat_from_to(v, ty_vec3_scale(v, -3));
        assert_near(ty_quat_to_axis_angle(turn).degrees, 180, 1e-12);
        assert_vec3_near(ty_quat_rotate(turn, v), ty_vec3_negate(v), 1e-14);
    }
}

static void looking_along_the_up_axis_is_a_rotation(void **state) {
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        ty_vec3 forward = direction(round / 2), up = ty_vec3_scale(forward, round % 2 ? 3 : -3);
        ty_mat3 view = ty_mat4_to_mat3(ty_mat4_view(ZERO, forward, up));
        assert_true(ty_mat3_near(ty_mat3_mul(view, ty_mat3_transpose(view)), TY_MAT3_IDENTITY, 1e-14));
        assert_near(ty_mat3_determinant(view), 1, 1e-14);
        assert_vec3_near(ty_mat3_transform(view, forward), V(0, 0, -1), 1e-14);
        assert_vec3_near(ty_quat_rotate(ty_quat_look(forward, up), Y), forward, 1e-14);
    }
}

static void euler_angles_survive_the_poles(void **state) {
    (void)state;
    ty_rng rng = {2};
    for (int round = 0; round < 6 * ROUNDS; round++) {
        ty_order order = (ty_order)(round % 6);
        bool is_locked = round < ROUNDS;
        double angles[3] = {ty_rng_range(&rng, -180, 180), 0, 0};
        angles[1] = angles[2] = ty_rng_range(&rng, -180, 180);
        double short_by = is_locked ? 0 : pow(10, ty_rng_range(&rng, -15, 0));
        angles[ty_order_axis(order, 1)] = copysign(90 - short_by, angles[0]);
        ty_quat q = ty_quat_euler(V(angles[0], angles[1], angles[2]), order);
        ty_vec3 found = ty_quat_to_euler(q, order);
        assert_same_rotation(ty_quat_euler(found, order), q);
        if (is_locked) assert_near(ty_vec3_at(found, ty_order_axis(order, 0)), 0, 0);
    }
}

static void half_turns_come_back_from_matrices(void **state) {
    (void)state;
    assert_same_rotation(ty_quat_from_mat3((ty_mat3){{{-1, 0, 0}, {0, 0, -1}, {0, -1, 0}}}),
                         ty_quat_of(0, 0, 0.7071, -0.7071));
    for (int round = 0; round < ROUNDS; round++) {
        ty_quat q = ty_quat_from_parts(0, direction(round));
        assert_same_rotation(ty_quat_from_mat3(ty_mat3_rotation(q)), q);
    }
}

static void no_turn_still_has_an_axis(void **state) {
    (void)state;
    const double ws[] = {1, -1, 1.0000001};
    for (int i = 0; i < 3; i++) {
        ty_axis_angle turn = ty_quat_to_axis_angle(ty_quat_of(ws[i], 0, 0, 0));
        assert_near(turn.degrees, 0, 0);
        assert_near(ty_vec3_length(turn.axis), 1, 0);
    }
}

static void directions_and_rotations_ignore_their_size(void **state) {
    (void)state;
    for (int exponent = -WIDEST_EXPONENT; exponent <= WIDEST_EXPONENT; exponent++) {
        double s = pow(10, exponent);
        assert_vec3_near(ty_vec3_normalize(V(3 * s, 4 * s, 0)), V(0.6, 0.8, 0), 1e-15);
        ty_quat quarter = {s, 0, 0, s};
        assert_vec3_near(ty_quat_rotate(quarter, X), Y, 1e-15);
        assert_vec3_near(ty_mat3_transform(ty_mat3_rotation(quarter), X), Y, 1e-15);
    }
}

static void mirrors_and_flattenings_decompose(void **state) {
    (void)state;
    ty_rng rng = {3};
    for (int round = 0; round < ROUNDS; round++) {
        ty_ivec3 signs = {round % 3 - 1, round / 3 % 3 - 1, round / 9 % 3 - 1};
        ty_quat turn = round < 27 ? TY_QUAT_IDENTITY : ty_rng_rotation(&rng);
        ty_mat3x4 m = ty_mat3x4_trs(X, turn, ty_ivec3_to_vec3(signs));
        ty_trs parts = ty_mat3x4_decompose(m);
        assert_true(ty_mat3x4_near(ty_mat3x4_trs(parts.position, parts.rotation, parts.scale), m, 1e-14));
    }
}

static void being_singular_does_not_depend_on_scale(void **state) {
    (void)state;
    const ty_mat3 flat = {{{0.1, 0.2, 0.3}, {0.4, 0.5, 0.6}, {0.7, 0.8, 0.9}}};
    for (int exponent = -WIDEST_EXPONENT; exponent <= WIDEST_EXPONENT; exponent++) {
        ty_mat3 scaling = ty_mat3_scaling(ty_vec3_splat(pow(10, exponent)));
        ty_maybe_mat3 inverse = ty_mat3_inverse(scaling);
        assert_true(inverse.exists);
        assert_true(ty_mat3_near(ty_mat3_mul(inverse.value, scaling), TY_MAT3_IDENTITY, 1e-15));
        assert_false(ty_mat3_inverse(ty_mat3_mul(scaling, flat)).exists);
        assert_false(ty_mat4_inverse(ty_mat3_to_mat4(ty_mat3_mul(scaling, flat))).exists);
    }
}

static void numbers_reach_their_ends_exactly(void **state) {
    (void)state;
    assert_near(ty_angle_wrap(1e20), -80, 0);
    assert_true(ty_angle_wrap360(-1e-20) < 360);
    assert_near(ty_angle_delta(350, 10), 20, 0);
    assert_near(ty_lerp(0.7, 0.1, 1), 0.1, 0);
    assert_near(ty_lerp(0.1, 0.1, 0.18), 0.1, 0);
#define FAMILY(name) ty_ease_##name##_in, ty_ease_##name##_out, ty_ease_##name##_in_out
    double (*const easings[])(double) = {ty_ease_linear, FAMILY(quad),  FAMILY(cubic), FAMILY(quart),
                                         FAMILY(quint),  FAMILY(sine),  FAMILY(expo),  FAMILY(circ),
                                         FAMILY(back),   FAMILY(bounce)};
    double (*const springs[])(double, double) = {FAMILY(elastic)};
    for (int end = 0; end <= 1; end++) {
        for (size_t i = 0; i < sizeof easings / sizeof *easings; i++) assert_near(easings[i](end), end, 0);
        for (int i = 0; i < 3; i++) assert_near(springs[i](end, TY_ELASTIC_PERIOD), end, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_between_parallel_vectors_are_accurate),
        cmocka_unit_test(slerp_takes_the_short_way_however_short),
        cmocka_unit_test(opposite_vectors_are_a_half_turn_apart),
        cmocka_unit_test(looking_along_the_up_axis_is_a_rotation),
        cmocka_unit_test(euler_angles_survive_the_poles),
        cmocka_unit_test(half_turns_come_back_from_matrices),
        cmocka_unit_test(no_turn_still_has_an_axis),
        cmocka_unit_test(directions_and_rotations_ignore_their_size),
        cmocka_unit_test(mirrors_and_flattenings_decompose),
        cmocka_unit_test(being_singular_does_not_depend_on_scale),
        cmocka_unit_test(numbers_reach_their_ends_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
