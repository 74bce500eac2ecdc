#include "tests/core/support.h"

#include <stdlib.h>

#include "core/list.h"
#include "core/math/rng.h"
#include "host/display/kerning.h"

/* clang-format off */
static const int WORDS[] = {
    /*  0 header */        1, 0, 0, 10, 24,
    /* 10 features */      1, 'k' << 8 | 'e', 'r' << 8 | 'n', 8,
    /* 18 the feature */   0, 1, 0,
    /* 24 lookups */       1, 4,
    /* 28 the lookup */    2, 0, 2, 10, 34,
    /* 38 single pairs */  1, 12, 4, 0, 1, 18,
    /* 50 coverage */      1, 1, 5,
    /* 56 after glyph 5 */ 1, 7, -80,
    /* 62 class pairs */   2, 24, 4, 0, 34, 42, 2, 2, 0, 0, 0, -30,
    /* 86 coverage */      2, 1, 5, 6, 0,
    /* 96 left classes */  1, 6, 1, 1,
    /* 104 right ones */   2, 1, 7, 9, 1,
};
/* clang-format on */

enum { SIZE = 2 * TY_COUNT(WORDS) };

static void write_table(uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)((unsigned)WORDS[i / 2] >> (i % 2 ? 0 : 8));
}

static void reads_single_pairs_and_classes(void **state) {
    (void)state;
    uint8_t bytes[SIZE];
    write_table(bytes, SIZE);
    ty_kerning kerning;
    ty_kerning_open(&kerning, bytes, SIZE);
    assert_int_equal(ty_kerning_between(&kerning, 5, 7), -80);
    assert_int_equal(ty_kerning_between(&kerning, 6, 7), -30);
    assert_int_equal(ty_kerning_between(&kerning, 6, 9), -30);
    assert_int_equal(ty_kerning_between(&kerning, 5, 8), 0);
    assert_int_equal(ty_kerning_between(&kerning, 6, 10), 0);
    assert_int_equal(ty_kerning_between(&kerning, 7, 7), 0);
}

/* The sanitizers catch a read past the end. */
static void stays_within_a_damaged_table(void **state) {
    (void)state;
    ty_rng rng = {1};
    for (size_t round = 0; round < 2000; round++) {
        size_t size = round % SIZE + 1;
        uint8_t *bytes = malloc(size);
        write_table(bytes, size);
        bytes[ty_rng_bits(&rng) % size] = (uint8_t)ty_rng_bits(&rng);
        ty_kerning kerning;
        ty_kerning_open(&kerning, bytes, size);
        assert_true(abs(ty_kerning_between(&kerning, 5 + round % 2, 7)) <= 32768);
        free(bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_single_pairs_and_classes),
                                       cmocka_unit_test(stays_within_a_damaged_table)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
