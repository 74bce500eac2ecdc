#include "tests/core/support.h"

#include <string.h>

#include "core/input/replay.h"
#include "tests/core/allocations.h"

static ty_replay parse(const char *text) {
    ty_replay replay;
    ty_replay_error error;
    assert_int_equal(ty_replay_parse(text, strlen(text), &replay, &error), TY_OK);
    return replay;
}

static void play(ty_replay *replay, int64_t tick, ty_input *input) {
    assert_int_equal(ty_replay_feed(replay, tick, input), TY_OK);
    ty_input_begin_tick(input);
}

static void events_come_at_their_ticks_however_the_file_was_saved(void **state) {
    (void)state;
    const char *texts[] = {
        "2 down right\n3 mouse 412 96\n4 up right\n",
        ("\xEF\xBB\xBF"
         "2 down right\r\n3 mouse 412 96\r\n4 up right"),
        "# walk\r\r  2\tDown  RIGHT # go\r4 up right  \r3 mouse 412.0 96\r",
    };
    for (size_t i = 0; i < 3; i++) {
        ty_replay replay = parse(texts[i]);
        ty_input input = {0};
        for (int tick = 1; tick <= 5; tick++) {
            play(&replay, tick, &input);
            assert_int_equal(input.keys[TY_KEY_RIGHT].held, tick == 2 || tick == 3);
            assert_near(input.mouse.x, tick < 3 ? 0 : 412, 0);
        }
        ty_input_free(&input);
        ty_replay_free(&replay);
    }
}

static void long_text_is_cut_between_characters(void **state) {
    (void)state;
    ty_replay replay = parse("1 text \"éééééééééééééééé #A \"");
    assert_int_equal(replay.count, 2);
    assert_string_equal(replay.items[0].event.text, "ééééééééééééééé");
    assert_string_equal(replay.items[1].event.text, "é #A ");
    ty_replay_free(&replay);
}

static void a_mistake_is_named_with_its_line(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"\n0 down a", "expected a tick, counted from 1, got '0'"},
        {"\r\n1 down spcae", "expected a key's name, got 'spcae'"},
        {"\n1 down a b", "expected nothing more, got 'b'"},
        {"\n1 mouse 4", "expected a number, but the line ends"},
        {"\n1 mouse nan 4", "a number is out of range"},
        {"\n1 stick left 2 0", "a number is out of range"},
        {"\n1 stick \x1B[2J", "expected left or right, got '?[2j'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ty_replay replay;
        ty_replay_error error;
        assert_int_equal(ty_replay_parse(cases[i][0], strlen(cases[i][0]), &replay, &error), TY_INVALID);
        assert_int_equal(error.line, 2);
        assert_string_equal(error.reason, cases[i][1]);
    }
}

static ty_status attempt_playing(void) {
    char text[4096] = TY_REPLAY_HEADER " 1\n";
    for (int tick = 1; tick <= 70; tick++)
        snprintf(text + strlen(text), 64, "%d down a\n%d checksum 0123456789abcdef\n", tick, tick);
    ty_replay replay;
    ty_replay_error error;
    ty_input input = {0};
    ty_status status = ty_replay_parse(text, strlen(text), &replay, &error);
    assert_int_equal(replay.count, status == TY_OK ? 70 : 0);
    if (status == TY_OK) status = ty_replay_feed(&replay, 70, &input);
    if (status == TY_OK) assert_int_equal(input.queue.count, 70);
    ty_input_begin_tick(&input);
    ty_input_free(&input);
    ty_replay_free(&replay);
    return status;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    assert_true(fail_each_allocation(attempt_playing) >= 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_come_at_their_ticks_however_the_file_was_saved),
        cmocka_unit_test(long_text_is_cut_between_characters),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
