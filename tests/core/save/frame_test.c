#include "core/save/frame.h"

#include "tests/core/support.h"

static void every_flipped_bit_and_every_cut_shows(void **state) {
    (void)state;
    for (size_t size = TY_SAVE_HEADER_SIZE; size < 64; size++) {
        uint8_t file[64] = {0};
        ty_save_seal(file, size);
        assert_int_equal(ty_save_inspect(file, size), TY_SAVE_WHOLE);
        for (size_t cut = 0; cut < size; cut++) assert_int_equal(ty_save_inspect(file, cut), TY_SAVE_DAMAGED);
        for (size_t bit = 0; bit < size * 8; bit++) {
            file[bit / 8] ^= 1 << bit % 8;
            assert_int_equal(ty_save_inspect(file, size), TY_SAVE_DAMAGED);
            file[bit / 8] ^= 1 << bit % 8;
        }
    }
}

static void a_later_version_is_known_by_its_first_two_words(void **state) {
    (void)state;
    assert_int_equal(ty_save_inspect((const uint8_t *)"TYCHOSAV\2\0\0\0\xFD\xFF\xFF\xFF", 16), TY_SAVE_NEWER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flipped_bit_and_every_cut_shows),
        cmocka_unit_test(a_later_version_is_known_by_its_first_two_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
