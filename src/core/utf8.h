/* Reading UTF-8. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { TY_UTF8_REPLACEMENT = 0xFFFD };

/* Reads one code point and moves past it. A byte that is not UTF-8 reads as the replacement. */
static inline uint32_t ty_utf8_next(const char *text, size_t length, size_t *at) {
    static const uint32_t least[4] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    uint32_t lead = bytes[(*at)++];
    if (lead < 0x80) return lead;
    size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    if (lead < 0xC0 || lead > 0xF4 || more > length - *at) return TY_UTF8_REPLACEMENT;
    uint32_t code = lead & (0x3FU >> more);
    for (size_t i = 0; i < more; i++) {
        if ((bytes[*at + i] & 0xC0) != 0x80) return TY_UTF8_REPLACEMENT;
        code = code << 6 | (bytes[*at + i] & 0x3F);
    }
    if (code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return TY_UTF8_REPLACEMENT;
    *at += more;
    return code;
}

/* The length of the longest start of the text that has at most `most` bytes and splits no character. */
static inline size_t ty_utf8_prefix(const char *text, size_t length, size_t most) {
    if (length <= most) return length;
    size_t kept = most;
    while (kept > 0 && (text[kept] & 0xC0) == 0x80) kept--;
    return most - kept < 4 ? kept : most; /* a longer run is no character */
}

/* The length of the byte-order mark that `bytes` starts with: 3 or 0. */
static inline size_t ty_byte_order_mark(const char *bytes, size_t size) {
    return size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}
