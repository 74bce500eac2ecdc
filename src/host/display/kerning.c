#include "host/display/kerning.h"

#include <stdbool.h>
#include <string.h>

enum { PAIR_LOOKUP = 2, EXTENSION_LOOKUP = 9, X_ADVANCE = 4, MOST_STEPS = 1 << 16 };

/* Zero past the end. */
static size_t word(const ty_kerning *table, size_t at) {
    return at + 2 <= table->size ? (size_t)table->bytes[at] << 8 | table->bytes[at + 1] : 0;
}

static size_t follow(const ty_kerning *table, size_t base, size_t field) {
    return base + word(table, base + field);
}

static void add_subtable(ty_kerning *table, size_t subtable) {
    for (int i = 0; i < table->count; i++)
        if (table->subtables[i] == subtable) return;
    if (table->count < TY_KERNING_SUBTABLES) table->subtables[table->count++] = subtable;
}

static void add_lookup(ty_kerning *table, size_t lookup, int *steps) {
    for (size_t i = 0; i < word(table, lookup + 4) && ++*steps < MOST_STEPS; i++) {
        size_t type = word(table, lookup), subtable = follow(table, lookup, 6 + 2 * i);
        if (type == EXTENSION_LOOKUP) {
            type = word(table, subtable + 2);
            subtable += word(table, subtable + 4) << 16 | word(table, subtable + 6);
        }
        if (type == PAIR_LOOKUP) add_subtable(table, subtable);
    }
}

void ty_kerning_open(ty_kerning *kerning, const uint8_t *gpos, size_t size) {
    *kerning = (ty_kerning){.bytes = gpos, .size = size};
    size_t features = follow(kerning, 0, 6), lookups = follow(kerning, 0, 8);
    int steps = 0;
    for (size_t i = 0; i < word(kerning, features); i++) {
        size_t record = 2 + 6 * i;
        if (features + record + 4 > size || memcmp(gpos + features + record, "kern", 4) != 0) continue;
        size_t feature = follow(kerning, features, record + 4);
        for (size_t j = 0; j < word(kerning, feature + 2) && ++steps < MOST_STEPS; j++)
            add_lookup(kerning, follow(kerning, lookups, 2 + 2 * word(kerning, feature + 4 + 2 * j)), &steps);
    }
}

/* A count and then sorted records, each starting with a glyph, or with the first and last of a range. Returns
   where the glyph's record is, or 0. */
static size_t search(const ty_kerning *table, size_t list, size_t stride, bool ranges, size_t glyph) {
    for (size_t low = 0, high = word(table, list); low < high;) {
        size_t middle = (low + high) / 2, record = list + 2 + middle * stride;
        if (glyph < word(table, record))
            high = middle;
        else if (glyph > word(table, ranges ? record + 2 : record))
            low = middle + 1;
        else
            return record;
    }
    return 0;
}

static bool find_coverage(const ty_kerning *table, size_t coverage, size_t glyph, size_t *index) {
    bool ranges = word(table, coverage) == 2;
    size_t record = search(table, coverage + 2, ranges ? 6 : 2, ranges, glyph);
    *index = ranges ? word(table, record + 4) + glyph - word(table, record) : (record - coverage - 4) / 2;
    return record != 0;
}

static size_t class_of(const ty_kerning *table, size_t classes, size_t glyph) {
    if (word(table, classes) == 2) {
        size_t record = search(table, classes + 2, 6, true, glyph);
        return record ? word(table, record + 4) : 0;
    }
    size_t index = glyph - word(table, classes + 2);
    return index < word(table, classes + 4) ? word(table, classes + 6 + 2 * index) : 0;
}

static size_t value_size(size_t format) { return 2 * (size_t)__builtin_popcount(format & 0xFF); }

/* Where the pair's values are, or 0. */
static size_t find_values(const ty_kerning *table, size_t subtable, size_t left, size_t right) {
    size_t index, size = value_size(word(table, subtable + 4)) + value_size(word(table, subtable + 6));
    if (!find_coverage(table, follow(table, subtable, 2), left, &index)) return 0;
    if (word(table, subtable) == 1) {
        size_t record = search(table, follow(table, subtable, 10 + 2 * index), 2 + size, false, right);
        return record ? record + 2 : 0;
    }
    size_t row = class_of(table, follow(table, subtable, 8), left);
    size_t column = class_of(table, follow(table, subtable, 10), right);
    size_t values = subtable + 16 + (row * word(table, subtable + 14) + column) * size;
    return column == 0 && word(table, values) == 0 ? 0 : values;
}

int ty_kerning_between(const ty_kerning *kerning, uint32_t left, uint32_t right) {
    for (int i = 0; i < kerning->count; i++) {
        size_t format = word(kerning, kerning->subtables[i] + 4);
        size_t values = format & X_ADVANCE ? find_values(kerning, kerning->subtables[i], left, right) : 0;
        if (values) return (int16_t)word(kerning, values + value_size(format & (X_ADVANCE - 1)));
    }
    return 0;
}
