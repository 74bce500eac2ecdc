/* Lays out and draws UTF-8. Each byte that is not UTF-8 shows as U+FFFD. */
#pragma once

#include "core/draw/painter.h"

typedef enum { TY_ALIGN_LEFT, TY_ALIGN_CENTER, TY_ALIGN_RIGHT } ty_align;
typedef enum { TY_VALIGN_TOP, TY_VALIGN_MIDDLE, TY_VALIGN_BOTTOM, TY_VALIGN_BASELINE } ty_valign;

typedef struct {
    const char *bytes;
    size_t length;
    ty_font font;
    ty_color color;
    ty_align align; /* about the point or, when wrapped, within that width from it */
    ty_valign valign;
    double wrap;    /* the longest line; 0 for no limit */
    double spacing; /* times the font's line height */
} ty_text;

typedef struct {
    double width, height;
    size_t lines;
} ty_text_size;

/* In the painter's font and colour, from the top left. */
ty_text ty_text_defaults(const ty_painter *painter, const char *bytes, size_t length);

/* Whole pixels from one line to the next. */
double ty_font_line_height(ty_font font);
ty_text_size ty_text_measure(const ty_text *text);
ty_status ty_draw_text(ty_painter *painter, const ty_text *text, ty_vec3 at);
