#include "tests/core/support.h"

#include <string.h>

#include "core/files/path.h"

static void assert_cleans_to(const char *text, const char *expected) {
    ty_path path;
    assert_null(ty_path_clean(text, &path));
    assert_string_equal(path.text, expected);
}

static void each_place_has_one_spelling(void **state) {
    (void)state;
    assert_cleans_to("./art//hero.png", "art/hero.png");
    assert_cleans_to("art\\hero.png", "art/hero.png");
    assert_cleans_to("models/tree/../../art/é.png", "art/é.png");
    assert_cleans_to("art/", "art");
    assert_cleans_to("art/..", "");
    assert_cleans_to("..a/b..", "..a/b..");
    assert_cleans_to("", "");
}

static void nothing_outside_has_a_name(void **state) {
    (void)state;
    const char *outside[] = {"..", "../x", "a/../..", "a\\..\\..\\x", "./..", "/etc", "\\x"};
    ty_path path;
    for (size_t i = 0; i < sizeof outside / sizeof *outside; i++)
        assert_non_null(ty_path_clean(outside[i], &path));
}

static void a_long_path_is_refused(void **state) {
    (void)state;
    char text[2 * TY_PATH_SIZE] = {0};
    ty_path path;
    memset(text, 'a', TY_PATH_SIZE);
    assert_string_equal(ty_path_clean(text, &path), "it is too long");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_place_has_one_spelling),
        cmocka_unit_test(nothing_outside_has_a_name),
        cmocka_unit_test(a_long_path_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
