/* Results worked out by hand. */
#include "core/math/operations.h"
#include "tests/core/support.h"

#define V(x, y, z) ty_vec3_of(x, y, z)
#define assert_vec3_equal(actual, expected) assert_vec3_near(actual, expected, 0)
#define assert_vec2_equal(actual, x, y) assert_vec3_equal(ty_flat(actual), V(x, y, 0))

static const ty_vec3 ZERO = {0, 0, 0}, X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1}, v = {1, 2, 3};

static void vectors_add_scale_and_measure(void **state) {
    (void)state;
    ty_vec3 a = {1, 2, 0}, b = {4, 6, 0};
    assert_vec3_equal(ty_vec3_add(a, b), V(5, 8, 0));
    assert_vec3_equal(ty_vec3_sub(b, a), V(3, 4, 0));
    assert_vec3_equal(ty_vec3_scale(a, 2), V(2, 4, 0));
    assert_vec3_equal(ty_vec3_divide(b, 2), V(2, 3, 0));
    assert_near(ty_vec3_distance(a, b), 5, 0);
    assert_vec3_equal(ty_vec3_normalize(ty_vec3_sub(b, a)), V(0.6, 0.8, 0));
    assert_near(ty_vec3_length(V(3, 0, 4)), 5, 0);
    assert_vec3_near(ty_vec3_lerp(X, Y, 0.2), V(0.8, 0.2, 0), 1e-15);
    assert_near(ty_lerp(0, 1, ty_ease_back_in_out(0.2)), -0.092555656, 1e-9);
    assert_vec2_equal(ty_ivec2_to_vec2(ty_ivec2_of(1, 2)), 1, 2);
}

static void products_give_angles_and_normals(void **state) {
    (void)state;
    assert_true(ty_vec3_dot(X, Y) == 0 && ty_vec3_dot(X, V(1, 5, 0)) > 0 && ty_vec3_dot(X, V(-1, 5, 0)) < 0);
    assert_near(ty_vec3_dot(v, v), 14, 0);
    assert_near(ty_vec2_scalar_project(ty_vec2_of(3, 4), ty_vec2_of(1, 0)), 3, 0);
    assert_vec3_equal(ty_vec3_cross(v, V(4, 5, 6)), V(-3, 6, -3));
    assert_vec3_equal(ty_vec3_cross(V(4, 5, 6), v), V(3, -6, 3));
    assert_vec3_equal(ty_vec3_cross(v, V(2, 4, 6)), ZERO);
    assert_true(ty_collinear(v, V(2, 4, 6), 0) && !ty_collinear(v, X, 1e-9));
    assert_vec3_equal(ty_triangle_normal(ZERO, V(2, 0, 0), V(0, 3, 0)), Z);
}

static void flat_vectors_reflect_and_turn(void **state) {
    (void)state;
    assert_vec2_equal(ty_vec2_reflect(ty_vec2_of(1, -1), ty_vec2_of(0, 1)), 1, 1);
    assert_vec2_equal(ty_vec2_reflect(ty_vec2_of(1, 0), ty_vec2_of(-1, 1)), 0, 1);
    assert_vec2_equal(ty_vec2_reflect(ty_vec2_of(100, 100), ty_vec2_of(0, -5)), 100, -100);
    assert_vec2_equal(ty_vec2_perp(ty_vec2_of(1, 0), false), 0, 1);
    assert_vec2_equal(ty_vec2_perp(ty_vec2_of(1, 0), true), 0, -1);
    assert_near(ty_vec2_length(ty_vec2_perp(ty_vec2_of(9, 12), false)), 15, 0);
}

static void angles_are_exact(void **state) {
    (void)state;
    const double points[][3] = {{0, 0, 0},    {0, 1, 0},      {1, 1, 45},   {1, 0, 90},
                                {1, -1, 135}, {-1, -1, -135}, {-1, 1, -45}, {-0.0, -1, 180}};
    for (int i = 0; i < 8; i++) assert_near(ty_atan2(points[i][0], points[i][1]), points[i][2], 0);
    const double wraps[][2] = {{190, -170}, {-190, 170}, {360, 0}, {540, 180}, {-540, -180}, {-360.5, -0.5}};
    for (int i = 0; i < 6; i++) assert_near(ty_angle_wrap(wraps[i][0]), wraps[i][1], 0);
    assert_near(ty_y_up_yaw(ty_quat_rotate(ty_quat_euler(V(0, 70, 0), TY_ZXY), Z)), 70, 1e-12);
}

static void quarter_and_half_turns_agree_in_every_form(void **state) {
    (void)state;
    const ty_vec3 quarters[] = {{1, -3, 2}, {3, 2, -1}, {-2, 1, 3}};
    const ty_vec3 halves[] = {{1, -2, -3}, {-1, 2, -3}, {-1, -2, 3}};
    for (int axis = 0; axis < 3; axis++) {
        ty_quat q = ty_quat_axis_angle(ty_vec3_axis(axis), 90);
        ty_mat3 m = ty_mat3_rotation(q);
        assert_vec3_near(ty_quat_rotate(q, v), quarters[axis], 1e-15);
        assert_vec3_equal(ty_mat3_transform(m, v), quarters[axis]);
        assert_vec3_equal(ty_mat3x4_transform_point(ty_mat3_to_mat3x4(m), v), quarters[axis]);
        assert_vec3_equal(ty_mat4_transform_point(ty_mat3_to_mat4(m), v), quarters[axis]);
        assert_vec3_equal(ty_quat_rotate(ty_quat_from_parts(0, ty_vec3_axis(axis)), v), halves[axis]);
    }
}

static void matrices_apply_the_right_hand_factor_first(void **state) {
    (void)state;
    ty_vec3 offset = {10, 20, 30};
    ty_quat q = ty_quat_axis_angle(Y, 90);
    ty_mat3x4 r = ty_mat3_to_mat3x4(ty_mat3_rotation(q)), t = ty_mat3x4_translation(offset);
    ty_mat3x4 moved = ty_mat3x4_with_translation(r, offset);
    assert_vec3_equal(ty_mat3x4_transform_point(moved, v), V(13, 22, 29));
    assert_vec3_equal(ty_mat3x4_transform(moved, ty_vec3_to_vec4(v, 0)), V(3, 2, -1));
    assert_vec3_equal(ty_mat3x4_transform_point(ty_mat3x4_mul(r, t), v), V(33, 22, -11));
    assert_vec3_equal(ty_mat3x4_transform_point(r, ty_mat3x4_transform_point(t, v)), V(33, 22, -11));
    assert_vec3_equal(ty_mat3x4_transform_point(ty_mat3x4_mul(t, r), v), V(13, 22, 29));
    assert_vec3_equal(ty_mat3x4_transform_point(ty_mat3x4_trs(offset, q, V(2, 1, 1)), v), V(13, 22, 28));
}

static void quaternions_compose_alike(void **state) {
    (void)state;
    ty_quat x = ty_quat_axis_angle(X, 90), y = ty_quat_axis_angle(Y, 90);
    assert_vec3_near(ty_quat_rotate(ty_quat_mul(y, x), v), V(2, -3, -1), 1e-14);
    assert_vec3_near(ty_quat_rotate(ty_quat_mul(x, y), v), V(3, 1, 2), 1e-14);
    assert_vec3_near(ty_quat_rotate(ty_quat_inverse(y), v), V(-3, 2, 1), 1e-14);
    ty_quat sandwich = ty_quat_mul(ty_quat_mul(y, ty_quat_from_parts(0, v)), ty_quat_conjugate(y));
    assert_true(ty_quat_near(sandwich, ty_quat_of(0, 3, 2, -1), 1e-14));
}

static void euler_angles_follow_their_order(void **state) {
    (void)state;
    ty_vec3 angles = {10, 20, 30}, xyz = {1.067425379, 2.289059483, 2.760581414};
    assert_vec3_near(ty_quat_rotate(ty_quat_euler(angles, TY_XYZ), v), xyz, 1e-9);
    assert_vec3_near(ty_quat_rotate(ty_quat_euler(angles, TY_ZXY), v),
                     V(1.017141446, 1.677196407, 3.18628867), 1e-9);
    ty_mat3 for_rows = TY_MAT3_IDENTITY;
    for (int axis = 0; axis < 3; axis++) {
        ty_quat turn = ty_quat_axis_angle(ty_vec3_axis(axis), ty_vec3_at(angles, axis));
        for_rows = ty_mat3_mul(for_rows, ty_mat3_transpose(ty_mat3_rotation(turn)));
    }
    assert_vec3_near(ty_mat3_transform_row(v, for_rows), xyz, 1e-9);
}

static void the_compass_has_north_at_y(void **state) {
    (void)state;
    assert_vec3_equal(ty_compass_forward(90, 0), X);
    assert_vec3_equal(ty_compass_right(0), X);
    assert_vec3_near(ty_compass_forward(0, 45), V(0, 0.7071, 0.7071), 1e-4);
    assert_vec3_equal(ty_compass_up(0, 90), V(0, -1, 0));
    assert_near(ty_compass_bearing(ZERO, V(0, -4, -4)), 180, 0);
    assert_near(ty_compass_elevation(ZERO, V(0, -4, -4)), -45, 0);
    assert_near(ty_compass_elevation(ZERO, V(3, 0, 3)), 45, 0);
}

static void assert_described(ty_vec3 target, const char *text) {
    ty_description words = ty_compass_describe(ZERO, 0, target);
    assert_string_equal(words.text, text);
}

static void places_are_described_in_whole_metres(void **state) {
    (void)state;
    assert_described(V(7.8, 4.5, 0), "2 o'clock, 9 meters");
    assert_described(V(7.8, 4.5, 0.9), "2 o'clock, 9 meters");
    assert_described(V(0, 10, 4), "12 o'clock, 11 meters, 4 meters above");
    assert_described(V(0, 0, -5), "directly below, 5 meters");
    assert_described(V(0, 1, 0), "12 o'clock, 1 meter");
    assert_described(V(0.1, 0, 0), "here");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_add_scale_and_measure),
        cmocka_unit_test(products_give_angles_and_normals),
        cmocka_unit_test(flat_vectors_reflect_and_turn),
        cmocka_unit_test(angles_are_exact),
        cmocka_unit_test(quarter_and_half_turns_agree_in_every_form),
        cmocka_unit_test(matrices_apply_the_right_hand_factor_first),
        cmocka_unit_test(quaternions_compose_alike),
        cmocka_unit_test(euler_angles_follow_their_order),
        cmocka_unit_test(the_compass_has_north_at_y),
        cmocka_unit_test(places_are_described_in_whole_metres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
