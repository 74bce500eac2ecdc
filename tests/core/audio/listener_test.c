#include "core/audio/listener.h"
#include "core/math/rng.h"
#include "tests/core/support.h"

static ty_hearing hear(double yaw, double pitch, double x, double y, double z) {
    ty_listener listener = ty_listener_at((ty_vec3){0, 0, 0}, yaw, pitch);
    ty_falloff falloff = ty_falloff_defaults();
    return ty_hear(&listener, (ty_vec3){x, y, z}, &falloff);
}

static void assert_centred(ty_hearing heard, double gain, double cutoff) {
    assert_near(heard.left, heard.right, 1e-9);
    assert_near(heard.gain, gain, 1e-9);
    assert_near(ty_dullness_cutoff(heard.dullness), cutoff, 1);
}

static void the_four_centred_directions_differ_in_gain_and_cutoff(void **state) {
    (void)state;
    assert_centred(hear(0, 0, 0, 1, 0), 1, 20000);
    assert_centred(hear(0, 0, 0, 0, 1), 1, 20000);
    assert_centred(hear(0, 0, 0, -1, 0), 0.70, 2500);
    assert_centred(hear(0, 0, 0, 0, -1), 0.85, 7071);
}

static void directions_are_measured_from_the_head(void **state) {
    (void)state;
    ty_hearing south = hear(90, 0, 0, -5, 0);
    assert_near(south.right / south.left, 9, 1e-9);
    assert_centred(hear(0, 90, 0, 0, 1), 1, 20000);
    assert_centred(hear(0, 90, 0, 1, 0), 0.85, 7071);
}

static void a_source_at_the_listener_is_equal_in_both_ears(void **state) {
    (void)state;
    const double offsets[] = {0, 1e-6, -1e-6, 1e-200, 5e-324};
    for (int i = 0; i < 5; i++) assert_centred(hear(0, 0, offsets[i], 0, 0), 1, 20000);
}

static void gain_falls_with_distance_and_fades_out(void **state) {
    (void)state;
    assert_near(hear(0, 0, 0, 0.5, 0).gain, 1, 1e-12);
    assert_near(hear(0, 0, 0, 3, 4).gain, 0.2, 1e-12);
    assert_near(hear(0, 0, 0, 75, 0).gain, 1 / 75.0, 1e-12);
    assert_near(hear(0, 0, 0, 87.5, 0).gain, 0.5 / 87.5, 1e-12);
    assert_near(hear(0, 0, 0, 100, 0).gain, 0, 0);
    assert_near(hear(0, 0, 1e300, 1e300, 0).gain, 0, 0);
    ty_listener listener = ty_listener_at((ty_vec3){0, 0, 0}, 0, 0);
    assert_near(ty_hear(&listener, (ty_vec3){0, 8, 0}, &(ty_falloff){2, INFINITY, 2}).gain, 1 / 16.0, 1e-12);
}

static void hearing_keeps_power_and_never_jumps(void **state) {
    (void)state;
    ty_rng rng = {4};
    for (int i = 0; i < 20000; i++) {
        ty_vec3 a = ty_vec3_scale(ty_rng_direction3(&rng), pow(10, ty_rng_range(&rng, -3, 2.1)));
        ty_vec3 b = ty_vec3_add(a, ty_vec3_scale(ty_rng_direction3(&rng), 1e-5));
        ty_hearing here = hear(40, -20, a.x, a.y, a.z), there = hear(40, -20, b.x, b.y, b.z);
        assert_near(hypot(here.left, here.right), here.gain, 1e-12);
        assert_near(here.left, there.left, 1e-3);
        assert_near(here.dullness, there.dullness, 1e-2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_four_centred_directions_differ_in_gain_and_cutoff),
        cmocka_unit_test(directions_are_measured_from_the_head),
        cmocka_unit_test(a_source_at_the_listener_is_equal_in_both_ears),
        cmocka_unit_test(gain_falls_with_distance_and_fades_out),
        cmocka_unit_test(hearing_keeps_power_and_never_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
