/* What surrounds the bytes of a save: a header that tells a whole file from a damaged or a newer one. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { TY_SAVE_FORMAT = 1, TY_SAVE_HEADER_SIZE = 32, TY_SAVE_LIMIT = 256 << 20 };

typedef enum { TY_SAVE_WHOLE, TY_SAVE_DAMAGED, TY_SAVE_NEWER } ty_save_health;

/* Fills in the header, which is the start of the file's `size` bytes. */
void ty_save_seal(uint8_t *file, size_t size);

ty_save_health ty_save_inspect(const uint8_t *file, size_t size);

/* Saves are little-endian on every machine. Compilers make one move of each loop. */
static inline void ty_put_bits(uint8_t *bytes, uint64_t bits) {
    for (int i = 0; i < 8; i++) bytes[i] = (uint8_t)(bits >> 8 * i);
}

static inline uint64_t ty_get_bits(const uint8_t *bytes) {
    uint64_t bits = 0;
    for (int i = 0; i < 8; i++) bits |= (uint64_t)bytes[i] << 8 * i;
    return bits;
}
