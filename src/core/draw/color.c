#include "core/draw/color.h"

static int hex_digit(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    if (c >= 'a' && c <= 'f') return c - 'a' + 10;
    if (c >= 'A' && c <= 'F') return c - 'A' + 10;
    return -1;
}

bool ty_color_parse(const char *text, size_t length, ty_color *color) {
    if ((length != 4 && length != 5 && length != 7 && length != 9) || text[0] != '#') return false;
    size_t digits = length > 5 ? 2 : 1;
    uint8_t parts[4] = {0, 0, 0, 255};
    for (size_t part = 0, at = 1; at < length; part++, at += digits) {
        int high = hex_digit(text[at]), low = hex_digit(text[at + digits - 1]);
        if (high < 0 || low < 0) return false;
        parts[part] = (uint8_t)(high * 16 + low);
    }
    *color = (ty_color){parts[0], parts[1], parts[2], parts[3]};
    return true;
}
