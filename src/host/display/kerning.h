/* Pair kerning from an OpenType GPOS table, where most recent fonts keep it and FreeType does not look. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { TY_KERNING_SUBTABLES = 256 };

typedef struct {
    const uint8_t *bytes; /* borrowed; any contents are safe */
    size_t size;
    size_t subtables[TY_KERNING_SUBTABLES];
    int count;
} ty_kerning;

void ty_kerning_open(ty_kerning *kerning, const uint8_t *gpos, size_t size);
/* In the font's units. */
int ty_kerning_between(const ty_kerning *kerning, uint32_t left, uint32_t right);
