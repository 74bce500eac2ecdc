#include "tests/core/support.h"

#include "core/input/input.h"

static void push_key(ty_input *input, ty_input_kind kind, const char *name) {
    assert_int_equal(ty_input_push(input, (ty_input_event){.kind = kind, .key = ty_key_named(name)}), TY_OK);
}

static void push_value(ty_input *input, ty_input_kind kind, double x, double y) {
    assert_int_equal(ty_input_push(input, (ty_input_event){.kind = kind, .value = {x, y}}), TY_OK);
}

static void names_and_numbers_agree(void **state) {
    (void)state;
    for (ty_key key = 0; key < TY_KEY_COUNT; key++)
        if (ty_key_name(key)) assert_int_equal(ty_key_named(ty_key_name(key)), key);
    assert_string_equal(ty_key_name(TY_KEY_PAGE_DOWN), "pagedown");
    assert_string_equal(ty_key_name(TY_KEY_UP), "up");
    assert_string_equal(ty_key_name(TY_KEY_F3), "f3");
    assert_string_equal(ty_key_name(TY_KEY_PAD_RIGHT_TRIGGER), "pad_right_trigger");
    assert_int_equal(ty_key_named("spcae"), TY_KEY_NONE);
    assert_null(ty_key_name(-1));
}

static void a_tap_is_seen_once_however_many_ticks_its_frame_runs(void **state) {
    (void)state;
    for (int ticks = 0; ticks <= 3; ticks++) {
        ty_input input = {0};
        push_key(&input, TY_INPUT_DOWN, "a");
        push_key(&input, TY_INPUT_UP, "a");
        int presses = 0, releases = 0;
        for (int tick = 0; tick < ticks + 1; tick++) { /* and one tick of the next frame */
            ty_input_begin_tick(&input);
            presses += input.keys[TY_KEY_A].pressed;
            releases += input.keys[TY_KEY_A].released;
        }
        assert_int_equal(presses, 1);
        assert_int_equal(releases, 1);
        assert_false(input.keys[TY_KEY_A].held);
        ty_input_free(&input);
    }
}

static void a_held_key_is_not_pressed_again(void **state) {
    (void)state;
    ty_input input = {0};
    push_key(&input, TY_INPUT_DOWN, "a");
    ty_input_begin_tick(&input);
    push_key(&input, TY_INPUT_DOWN, "a");
    push_key(&input, TY_INPUT_UP, "d");
    ty_input_begin_tick(&input);
    assert_true(input.keys[TY_KEY_A].held);
    assert_false(input.keys[TY_KEY_A].pressed || input.keys[TY_KEY_D].released);
    assert_int_equal(input.events.count, 0);
    ty_input_free(&input);
}

static void a_key_repeats_after_the_delay(void **state) {
    (void)state;
    ty_input input = {0};
    push_key(&input, TY_INPUT_DOWN, "a");
    char seen[11] = {0};
    for (int tick = 0; tick < 10; tick++) {
        ty_input_begin_tick(&input);
        seen[tick] = ty_input_repeating(&input, TY_KEY_A, 4, 2) ? 'x' : '.';
    }
    assert_string_equal(seen, "x...x.x.x.");
    ty_input_free(&input);
}

static void the_mouse_moves_from_where_it_was_first_seen(void **state) {
    (void)state;
    ty_input input = {0};
    push_value(&input, TY_INPUT_MOUSE, 100, 100);
    ty_input_begin_tick(&input);
    assert_near(input.mouse_delta.x, 0, 0);
    push_value(&input, TY_INPUT_MOUSE, 103, 90);
    push_value(&input, TY_INPUT_MOUSE, 107, 95);
    push_value(&input, TY_INPUT_WHEEL, 0, 1);
    push_value(&input, TY_INPUT_WHEEL, 0, 2);
    ty_input_begin_tick(&input);
    assert_near(input.mouse_delta.x, 7, 0);
    assert_near(input.mouse_delta.y, -5, 0);
    assert_near(input.wheel.y, 3, 0);
    assert_int_equal(input.events.count, 2);
    ty_input_free(&input);
}

static void movement_is_never_longer_than_one(void **state) {
    (void)state;
    ty_input input = {0};
    push_key(&input, TY_INPUT_DOWN, "d");
    push_key(&input, TY_INPUT_DOWN, "right");
    push_key(&input, TY_INPUT_DOWN, "w");
    push_key(&input, TY_INPUT_DOWN, "q");
    ty_input_begin_tick(&input);
    assert_near(ty_input_movement(&input).x, 0.70710678118654752, 1e-15);
    assert_near(ty_input_movement_3d(&input).z, -0.57735026918962576, 1e-15);
    for (int degrees = 0; degrees < 360; degrees++) {
        push_value(&input, TY_INPUT_STICK, cos(degrees), sin(degrees));
        ty_input_begin_tick(&input);
        assert_true(ty_vec2_length(ty_input_movement(&input)) <= 1);
        assert_true(ty_vec3_length(ty_input_movement_3d(&input)) <= 1);
    }
    ty_input_free(&input);
}

static void a_stick_rests_near_its_centre(void **state) {
    (void)state;
    ty_input input = {.sticks = {{0.1, -0.1}, {0.6, 0}}};
    assert_near(ty_vec2_length(ty_input_stick(&input, TY_SIDE_LEFT)), 0, 0);
    assert_near(ty_input_stick(&input, TY_SIDE_RIGHT).x, 0.5, 1e-15);
}

static void bad_events_and_floods_are_refused(void **state) {
    (void)state;
    ty_input input = {0};
    assert_int_equal(ty_input_push(&input, (ty_input_event){.key = TY_KEY_COUNT}), TY_INVALID);
    assert_int_equal(ty_input_push(&input, (ty_input_event){.kind = TY_INPUT_MOUSE, .value = {NAN, 0}}),
                     TY_INVALID);
    for (int i = 0; i < TY_INPUT_QUEUE_LIMIT; i++) push_key(&input, TY_INPUT_DOWN, "a");
    assert_int_equal(ty_input_push(&input, (ty_input_event){.key = TY_KEY_A}), TY_LIMIT);
    ty_input_free(&input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_and_numbers_agree),
        cmocka_unit_test(a_tap_is_seen_once_however_many_ticks_its_frame_runs),
        cmocka_unit_test(a_held_key_is_not_pressed_again),
        cmocka_unit_test(a_key_repeats_after_the_delay),
        cmocka_unit_test(the_mouse_moves_from_where_it_was_first_seen),
        cmocka_unit_test(movement_is_never_longer_than_one),
        cmocka_unit_test(a_stick_rests_near_its_centre),
        cmocka_unit_test(bad_events_and_floods_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
