#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Alpha is not multiplied in. */
typedef struct {
    uint8_t r, g, b, a;
} ty_color;

#define TY_WHITE ((ty_color){255, 255, 255, 255})
#define TY_BLACK ((ty_color){0, 0, 0, 255})

/* From 0..1, clamped; NaN gives 0. */
static inline uint8_t ty_color_part(double part) {
    double raised = part * 255 + 0.5; /* so that truncating rounds it */
    return part >= 1 ? 255 : part > 0 ? (uint8_t)raised : 0;
}

static inline ty_color ty_color_from(double r, double g, double b, double a) {
    return (ty_color){ty_color_part(r), ty_color_part(g), ty_color_part(b), ty_color_part(a)};
}

static inline ty_color ty_color_fade(ty_color color, double opacity) {
    color.a = ty_color_part(color.a / 255.0 * opacity);
    return color;
}

/* "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa". */
bool ty_color_parse(const char *text, size_t length, ty_color *color);
