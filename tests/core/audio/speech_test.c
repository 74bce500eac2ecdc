#include <stdlib.h>
#include <string.h>

#include "core/audio/speech.h"
#include "tests/core/support.h"

/* A speaker that writes down what it is asked: a line's first letter, or ! for a cancel. */
typedef struct {
    char log[16];
    bool is_done;
} notebook;

static void note(void *self, const char *text) {
    notebook *book = self;
    book->log[strlen(book->log)] = text[0];
    book->is_done = false;
}

static bool is_done(void *self) { return ((notebook *)self)->is_done; }
static void cancel(void *self) { note(self, "!"); }

static ty_speech speech_with(notebook *book) {
    return (ty_speech){.speaker = {book, NULL, note, is_done, cancel}};
}
static void say(ty_speech *speech, const char *text, const void *author) {
    assert_int_equal(ty_speech_say(speech, text, strlen(text), author), TY_OK);
}

static void assert_text(char *actual, const char *expected) {
    assert_string_equal(actual, expected);
    free(actual);
}

#define CLEAN(literal) ty_speech_clean(literal, sizeof literal - 1)

static void text_becomes_one_plain_line(void **state) {
    (void)state;
    assert_text(CLEAN("\xEF\xBB\xBF one\r\n.\r\nQUIT\0\x1B[2J\xC2\x9B "), "one . QUIT [2J");
    assert_text(CLEAN("caf\xE9 Grüße"), "caf\xEF\xBF\xBD Grüße");
    assert_text(CLEAN(" \t"), "");
    assert_text(ty_speech_escape(".[[[a]] <b>"), " .[ [ [a]] <b>");
}

static void lines_take_turns_and_authors_drop_only_their_own(void **state) {
    (void)state;
    notebook book = {0};
    ty_speech speech = speech_with(&book);
    const char game = 0, mod = 0;
    say(&speech, "a", &game);
    say(&speech, "b", &mod);
    say(&speech, "c", &mod);
    say(&speech, "d", &game);
    ty_speech_advance(&speech, 100);
    assert_string_equal(speech.caption, "a");
    book.is_done = true;
    ty_speech_advance(&speech, 0);
    ty_speech_stop(&speech, &mod);
    ty_speech_stop(&speech, &mod);
    assert_string_equal(book.log, "ab!d");
    book.is_done = true;
    ty_speech_advance(&speech, 1);
    assert_false(ty_speech_is_speaking(&speech));
    assert_string_equal(speech.caption, "d");
    ty_speech_advance(&speech, 2);
    assert_null(speech.caption);
    ty_speech_free(&speech);
}

static void a_run_that_must_repeat_ignores_how_fast_the_voice_is(void **state) {
    (void)state;
    int ticks[3] = {0};
    for (int run = 0; run < 3; run++) { /* no voice, an instant one, an endless one */
        notebook book = {0};
        ty_speech speech = run == 0 ? (ty_speech){0} : speech_with(&book);
        speech.follows_ticks = true;
        say(&speech, "one line", NULL);
        say(&speech, "and another", NULL);
        for (; ty_speech_is_speaking(&speech); ticks[run]++) {
            book.is_done = run == 1;
            ty_speech_advance(&speech, 1.0 / 60);
        }
        ty_speech_free(&speech);
    }
    assert_in_range(ticks[0], 60, 180);
    assert_int_equal(ticks[1], ticks[0]);
    assert_int_equal(ticks[2], ticks[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_becomes_one_plain_line),
        cmocka_unit_test(lines_take_turns_and_authors_drop_only_their_own),
        cmocka_unit_test(a_run_that_must_repeat_ignores_how_fast_the_voice_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
