/* Fails each allocation in turn. */
#include "tests/core/allocations.h"
#include "tests/core/physics/scene.h"

static void check_contained(const scene *s) {
    for (int i = 0; i < s->count; i++) {
        ty_body_options body;
        assert_int_equal(ty_body_read(s->world, s->bodies[i], &body), TY_OK);
        assert_true(body.kind != TY_DYNAMIC || ty_within(body.position, ROOM));
    }
}

static ty_status attempt_playing(void) {
    scene s;
    bool built = build_scene(&s, 5, 24, false);
    ty_body_options last_wall;
    bool closed =
        built && ty_body_read(s.world, s.bodies[5], &last_wall) == TY_OK && last_wall.position.z == ROOM;
    for (int tick = 0; built && tick < 12; tick++) play_tick(&s);
    if (built) assert_int_equal(ty_world_count(s.world), s.count);
    if (closed) check_contained(&s);
    ty_world_destroy(s.world);
    return s.failures ? TY_NO_MEMORY : TY_OK;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    assert_true(fail_each_allocation(attempt_playing) > 50);
}

static void a_world_that_churns_stays_the_same_size(void **state) {
    (void)state;
    scene s;
    assert_true(build_scene(&s, 1, 60, false));
    size_t early = 0;
    for (int tick = 0; tick < 1200; tick++) {
        play_tick(&s);
        if (tick == 300) early = ty_world_bytes(s.world);
    }
    assert_true(ty_world_bytes(s.world) < 2 * early);
    ty_world_destroy(s.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_world_that_churns_stays_the_same_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
