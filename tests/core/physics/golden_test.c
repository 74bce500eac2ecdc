/* The same calls give the same bits, with any compiler. unoptimised_test.c runs this again at -O0. */
#include <stdlib.h>

#include "tests/core/physics/scene.h"
#include "tests/core/support.h"

static uint64_t play(uint64_t seed, bool ask) {
    scene s;
    assert_true(build_scene(&s, seed, 60, true));
    uint64_t sum = 0;
    ty_rng asker = {1};
    for (int tick = 0; tick < 150; tick++) {
        play_tick(&s);
        ty_events events = ty_world_events(s.world);
        for (size_t i = 0; i < events.count; i++)
            sum = ty_mix_bits(sum + events.items[i].type + 8ULL * events.items[i].a.serial);
        sum = ty_mix_bits(sum + ty_world_checksum(s.world));
        ty_filter filter = ty_filter_defaults();
        ty_hit hit;
        if (ask) ty_world_sweep(s.world, s.bodies[tick % s.count], ty_rng_direction3(&asker), &filter, &hit);
    }
    ty_world_destroy(s.world);
    return sum;
}

/* A change to the simulation changes these, and makes old replays drift. */
static void the_checksums_are_the_golden_ones(void **state) {
    (void)state;
    assert_int_equal(play(1, false), 0x85d81fc7ce373753U);
    assert_int_equal(play(3, false), 0x6c389b3fd1d83d86U);
}

static void queries_change_nothing(void **state) {
    (void)state;
    assert_int_equal(play(2, true), play(2, false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksums_are_the_golden_ones),
        cmocka_unit_test(queries_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
