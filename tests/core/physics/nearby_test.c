/* What a body remembers of its surroundings never hides anything from it. */
#include "core/physics/physics.h"
#include "tests/core/support.h"

enum { WALKERS = 1100 }; /* more than can each remember their own */

static ty_body_id add(ty_world *world, ty_body_kind kind, ty_shape shape, ty_vec3 position) {
    ty_body_options options = ty_body_defaults();
    options.kind = kind, options.shape = shape, options.position = position;
    ty_body_id id;
    assert_int_equal(ty_world_add(world, &options, &id), TY_OK);
    return id;
}

static ty_body_id add_walker(ty_world *world, double y) {
    return add(world, TY_KINEMATIC, ty_sphere_shape(0.5), (ty_vec3){0, y, 0});
}

/* One that stops a walker's centre at x. */
static ty_body_id add_block(ty_world *world, double x, double y) {
    return add(world, TY_FIXED, ty_box_shape(ty_vec3_splat(1)), (ty_vec3){x + 1, y, 0});
}

/* Takes short steps east, and returns how far east it has come. */
static double walk(ty_world *world, ty_body_id walker, int steps) {
    ty_move move;
    while (steps-- > 0) assert_int_equal(ty_body_move(world, walker, (ty_vec3){0.25, 0, 0}, &move), TY_OK);
    return ty_body_position(world, walker).x;
}

static int make_world(void **state) { return ty_world_create((ty_world **)state) != TY_OK; }
static int free_world(void **state) { return ty_world_destroy(*state), 0; }

static void walkers_that_take_turns_stop_at_their_own_blocks(void **state) {
    ty_world *world = *state;
    ty_body_id walkers[WALKERS];
    for (int i = 0; i < WALKERS; i++) {
        walkers[i] = add_walker(world, 2 * i);
        add_block(world, 1 + i % 9, 2 * i);
    }
    for (int round = 0; round < 40; round++)
        for (int i = 0; i < WALKERS; i++) walk(world, walkers[i], 1);
    for (int i = 0; i < WALKERS; i++) assert_near(walk(world, walkers[i], 0), 1 + i % 9, 1e-9);
}

static void fixed_bodies_that_come_move_and_go_are_noticed(void **state) {
    ty_world *world = *state;
    ty_body_id walker = add_walker(world, 0), far = add_block(world, 0, 100);
    assert_near(walk(world, walker, 40), 10, 1e-9);
    ty_body_id block = add_block(world, 10.1, 0);
    assert_near(walk(world, walker, 4), 10.1, 1e-9);
    ty_body_remove(world, block);
    assert_near(walk(world, walker, 4), 11.1, 1e-9);
    ty_body_teleport(world, far, (ty_vec3){12.2, 0, 0});
    assert_near(walk(world, walker, 4), 11.2, 1e-9);
}

static void a_thicket_too_dense_to_remember_still_blocks(void **state) {
    ty_world *world = *state;
    ty_body_id walker = add_walker(world, 0);
    for (int i = 100; i >= 0; i--) add_block(world, 5.1 + i * 0.001, 0);
    assert_near(walk(world, walker, 40), 5.1, 1e-9);
}

static void a_body_that_joins_a_layer_blocks_from_then_on(void **state) {
    ty_world *world = *state;
    ty_body_id walker = add_walker(world, 0);
    ty_body_id other = add(world, TY_KINEMATIC, ty_sphere_shape(0.5), (ty_vec3){3, 0, 0});
    ty_body_options options;
    ty_body_read(world, walker, &options);
    options.mask = 4;
    ty_body_configure(world, walker, &options);
    assert_near(walk(world, walker, 16), 4, 1e-9);
    ty_body_read(world, other, &options);
    options.layer = 4, options.position.x = 6;
    ty_body_configure(world, other, &options);
    assert_near(walk(world, walker, 16), 5, 1e-9);
}

#define IN_A_WORLD(test) cmocka_unit_test_setup_teardown(test, make_world, free_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(walkers_that_take_turns_stop_at_their_own_blocks),
        IN_A_WORLD(fixed_bodies_that_come_move_and_go_are_noticed),
        IN_A_WORLD(a_thicket_too_dense_to_remember_still_blocks),
        IN_A_WORLD(a_body_that_joins_a_layer_blocks_from_then_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
