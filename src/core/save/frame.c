#include "core/save/frame.h"

#include <string.h>

#include "core/math/rng.h"

/* Four words of 8 bytes. Every later format must keep the first two. The version is followed by its
 * complement, so that damage is not taken for a newer format. */
enum { MAGIC_AT = 0, VERSION_AT = 8, SIZE_AT = 16, CHECKSUM_AT = 24 };
static const char MAGIC[8] = "TYCHOSAV";

static uint64_t version_word(uint32_t version) { return version | (uint64_t)~version << 32; }

/* Each step is one-to-one, so a change within one word always shows. */
static uint64_t checksum(const uint8_t *file, size_t size) {
    uint64_t sum = size;
    size_t at = TY_SAVE_HEADER_SIZE;
    for (; at + 8 <= size; at += 8) sum = ty_mix_bits(sum + ty_get_bits(file + at) + 1);
    uint8_t last[8] = {0};
    memcpy(last, file + at, size - at);
    return ty_mix_bits(sum + ty_get_bits(last) + 1);
}

void ty_save_seal(uint8_t *file, size_t size) {
    memcpy(file + MAGIC_AT, MAGIC, sizeof MAGIC);
    ty_put_bits(file + VERSION_AT, version_word(TY_SAVE_FORMAT));
    ty_put_bits(file + SIZE_AT, size);
    ty_put_bits(file + CHECKSUM_AT, checksum(file, size));
}

ty_save_health ty_save_inspect(const uint8_t *file, size_t size) {
    if (size < SIZE_AT || memcmp(file + MAGIC_AT, MAGIC, sizeof MAGIC) != 0) return TY_SAVE_DAMAGED;
    uint64_t word = ty_get_bits(file + VERSION_AT);
    if (word != version_word((uint32_t)word) || (uint32_t)word == 0) return TY_SAVE_DAMAGED;
    if ((uint32_t)word > TY_SAVE_FORMAT) return TY_SAVE_NEWER;
    if (size < TY_SAVE_HEADER_SIZE || ty_get_bits(file + SIZE_AT) != size) return TY_SAVE_DAMAGED;
    return ty_get_bits(file + CHECKSUM_AT) == checksum(file, size) ? TY_SAVE_WHOLE : TY_SAVE_DAMAGED;
}
