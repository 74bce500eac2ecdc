/* Typefaces, with their measures and drawn glyphs kept for reuse. The host reads the font files. */
#pragma once

#include "core/draw/image.h"

#define TY_FONT_DEFAULT_SIZE 16
#define TY_FONT_SIZE_LIMIT 4096
#define TY_GLYPH_SIZE_LIMIT 256 /* pixels to the em; larger text is enlarged from this */

enum { TY_GLYPH_SHIFTS = 4 }; /* places within a pixel that a glyph is drawn for */

typedef struct {
    double size; /* pixels to the em, in halves up to TY_GLYPH_SIZE_LIMIT */
    int shift;   /* to the right, in 1 / TY_GLYPH_SHIFTS of a pixel */
    bool crisp;  /* each pixel on or off */
} ty_glyph_style;

typedef struct {
    const uint8_t *coverage; /* lasts until the reader's next call */
    int width, height, pitch;
    int left, top; /* from the pen, with y up */
} ty_glyph_bitmap;

/* Lengths are in ems. Glyph 0 stands for what the face lacks. */
typedef struct {
    void *self;
    uint32_t (*find)(void *self, uint32_t code_point);
    double (*advance)(void *self, uint32_t glyph);
    double (*kerning)(void *self, uint32_t left, uint32_t right);
    bool (*render)(void *self, uint32_t glyph, ty_glyph_style style, ty_glyph_bitmap *bitmap);
    void (*close)(void *self);
    double ascent, descent, line_height; /* all positive */
} ty_face_reader;

typedef struct ty_face ty_face;

typedef struct {
    ty_face *face;
    double size; /* pixels to the em */
    bool crisp;
} ty_font;

typedef struct {
    ty_face *face; /* the one asked, or its fallback */
    uint32_t glyph;
    float advance; /* ems */
} ty_character;

typedef struct {
    uint16_t x, y, width, height; /* in the atlas */
    int16_t left, top;
} ty_glyph;

/* With one reference. It closes the reader, even if it fails, and holds the fallback, which may be NULL. */
ty_status ty_face_create(ty_face_reader reader, ty_face *fallback, ty_face **face);
const ty_face_reader *ty_face_measures(const ty_face *face);

ty_character ty_face_character(ty_face *face, uint32_t code_point);
/* Ems to add between two glyphs. */
double ty_face_kerning(ty_face *face, uint32_t left, uint32_t right);
/* The atlas is the face's until its next glyph. A glyph that cannot be drawn has no width. */
ty_status ty_face_glyph(ty_face *face, uint32_t glyph, const ty_glyph_style *style, ty_glyph *placed,
                        ty_image **atlas);
