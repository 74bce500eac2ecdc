#include "core/draw/text.h"

#include "core/draw/path.h"
#include "core/draw/triangles.h"
#include "core/utf8.h"

enum { TAB_SPACES = 4, RUN_GLYPHS = 256, FAR_PIXELS = 1 << 26 };

/* Control characters, a soft hyphen, zero-width marks, variation selectors and a byte-order mark. */
static bool is_invisible(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0xAD ||
           (code >= 0x200B && code <= 0x200F) || (code >= 0xFE00 && code <= 0xFE0F) || code == 0xFEFF;
}

static bool is_gap(uint32_t code) { return code == ' ' || code == '\t' || code == 0x200B || code == 0x3000; }

/* Walks along a line. */
typedef struct {
    ty_character character; /* the last one; no face if it leaves no mark */
    double start, end;      /* of that character */
} pen;

static inline void advance(pen *at, ty_font font, uint32_t code) {
    ty_character before = at->character;
    at->start = at->end;
    at->character.face = NULL;
    if (code == '\t') {
        double stop = ty_max(TAB_SPACES * ty_face_character(font.face, ' ').advance * font.size, 1);
        at->end = (floor(at->end / stop + 1e-6) + 1) * stop;
    }
    if (is_invisible(code)) return;
    ty_character next = at->character = ty_face_character(font.face, code);
    double kerning = before.face == next.face ? ty_face_kerning(next.face, before.glyph, next.glyph) : 0;
    at->start += font.crisp ? round(kerning * font.size) : kerning * font.size;
    at->end = at->start + (font.crisp ? round(next.advance * font.size) : next.advance * font.size);
}

typedef struct {
    size_t end, next; /* bytes; `next` is past the text's length after the last line */
    double width;
} line;

/* Breaks after a gap or a hyphen where it can, and within a word that is too long by itself. */
static line find_line(const ty_text *text, size_t start) {
    pen at = {0};
    line broken = {0};
    bool in_gap = false;
    for (size_t byte = start; byte < text->length;) {
        size_t here = byte;
        uint32_t code = ty_utf8_next(text->bytes, text->length, &byte);
        double width = at.end;
        if (code == '\n') return (line){here, byte, width};
        advance(&at, text->font, code);
        if (is_gap(code)) {
            if (!in_gap && width > 0) broken = (line){here, byte, width};
            if (broken.next) broken.next = byte;
        } else if (text->wrap > 0 && at.end > text->wrap + 1e-6 && at.end > width && width > 0) {
            return broken.next ? broken : (line){here, here, width};
        } else if (code == '-' && !in_gap && width > 0) {
            broken = (line){byte, byte, at.end};
        }
        in_gap = is_gap(code);
    }
    return (line){text->length, text->length + 1, at.end};
}

static line unmeasured_line(const ty_text *text, size_t start) {
    size_t end = start;
    while (end < text->length && text->bytes[end] != '\n') end++;
    return (line){end, end + 1, 0};
}

ty_text ty_text_defaults(const ty_painter *painter, const char *bytes, size_t length) {
    const ty_style *style = &painter->state->style;
    return (ty_text){
        .bytes = bytes, .length = length, .font = style->font, .color = style->color, .spacing = 1};
}

double ty_font_line_height(ty_font font) {
    return ceil(ty_face_measures(font.face)->line_height * font.size);
}

ty_text_size ty_text_measure(const ty_text *text) {
    ty_text_size size = {0};
    for (size_t start = 0; start <= text->length; size.lines++) {
        line found = find_line(text, start);
        size.width = ty_max(size.width, text->wrap > 0 ? ty_min(found.width, text->wrap) : found.width);
        start = found.next;
    }
    size.height = ty_font_line_height(text->font) * (1 + (double)(size.lines - 1) * text->spacing);
    return size;
}

/* How glyphs reach the target. */
typedef struct {
    ty_painter *painter;
    const ty_text *text;
    ty_vec2 origin;
    ty_basis texel; /* the steps of one pixel of a drawn glyph */
    ty_glyph_style style;
    bool snapped;  /* glyphs' pixels fall on the target's */
    double margin; /* pixels from its pen within which a glyph lies */

    ty_triangles out; /* open while there is an atlas */
    const ty_image *atlas;
    int room; /* glyphs */
} press;

/* Glyphs are drawn at the size that they appear at, so that scaled text stays sharp. */
static press prepare(ty_painter *painter, const ty_text *text, ty_vec2 origin) {
    ty_basis upright = painter->state->upright;
    ty_font font = text->font;
    double seen = font.size * ty_max(ty_vec2_length(upright.right), ty_vec2_length(upright.down));
    double wanted = font.crisp ? font.size : seen;
    double size = wanted > 1 ? ty_min(round(wanted * 2) / 2, TY_GLYPH_SIZE_LIMIT) : 1;
    bool level = upright.right.y == 0 && upright.down.x == 0 && upright.right.x > 0 &&
                 upright.down.y == upright.right.x;
    bool exact = level && fabs(size - seen) <= 0.25;
    double scale = font.size / size;
    ty_basis texel = {ty_vec2_scale(upright.right, scale), ty_vec2_scale(upright.down, scale)};
    if (exact) texel = (ty_basis){{1, 0}, {0, 1}};
    return (press){.painter = painter,
                   .text = text,
                   .origin = origin,
                   .texel = texel,
                   .style = {size, 0, font.crisp},
                   .snapped = exact || (level && font.crisp),
                   .margin =
                       3 * size *
                       (fabs(texel.right.x) + fabs(texel.right.y) + fabs(texel.down.x) + fabs(texel.down.y))};
}

static void close_run(press *with) {
    if (with->atlas) ty_triangles_end(with->painter, &with->out);
    with->atlas = NULL;
}

static ty_status open_run(press *with, ty_image *atlas) {
    close_run(with);
    ty_status status = ty_triangles_begin(with->painter, atlas, with->style.crisp ? TY_SAMPLE_NEAREST : 0,
                                          TY_DEPTH_IGNORE, 4 * RUN_GLYPHS, 6 * RUN_GLYPHS, &with->out);
    if (status != TY_OK) return status;
    with->atlas = atlas;
    with->room = RUN_GLYPHS;
    return TY_OK;
}

static void add_glyph(press *with, ty_vec2 pen_at, ty_glyph glyph) {
    ty_triangles out = with->out;
    ty_basis texel = with->texel;
    ty_color color = with->text->color;
    float to_uv = 1.0F / (float)with->atlas->width;
    int trim = with->snapped; /* only filtering needs the glyph's clear border */
    ty_triangles_bridge(&out, out.next, out.next + 2);
    for (int corner = 0; corner < 4; corner++) {
        int x = corner & 1 ? glyph.width - trim : trim, y = corner & 2 ? glyph.height - trim : trim;
        ty_vec2 at = ty_vec2_add(pen_at, ty_basis_apply(texel, glyph.left + x, y - glyph.top));
        ty_draw_vertex *vertex = ty_triangles_vertex(&out, at.x, at.y, 0, color);
        vertex->u = (float)(glyph.x + x) * to_uv;
        vertex->v = (float)(glyph.y + y) * to_uv;
        vertex->textured = 255;
    }
    with->out = out;
    with->room--;
}

static bool may_show(const press *with, ty_vec2 at) {
    const ty_pixel_box *clip = &with->painter->state->clip;
    double margin = with->margin;
    return margin < FAR_PIXELS / 2.0 && at.x > clip->left - margin && at.x < clip->right + margin &&
           at.y > clip->top - margin && at.y < clip->bottom + margin;
}

/* For pixels, or parts of them, that may show. */
static int64_t nearest_whole(double x) {
    return (int64_t)(x + (FAR_PIXELS * TY_GLYPH_SHIFTS + 0.5)) - FAR_PIXELS * TY_GLYPH_SHIFTS;
}

static ty_status draw_character(press *with, const ty_character *character, double x, double y) {
    ty_vec2 at = ty_vec2_add(with->origin, ty_basis_apply(with->painter->state->upright, x, y));
    if (!may_show(with, at)) return TY_OK;
    int shift = 0;
    if (with->snapped) {
        bool whole = with->style.crisp || with->style.size > 48;
        int64_t fine = whole ? nearest_whole(at.x) * TY_GLYPH_SHIFTS : nearest_whole(at.x * TY_GLYPH_SHIFTS);
        shift = (int)(fine & (TY_GLYPH_SHIFTS - 1));
        at = (ty_vec2){(double)(fine - shift) / TY_GLYPH_SHIFTS, (double)nearest_whole(at.y)};
    }
    ty_glyph glyph;
    ty_image *atlas;
    with->style.shift = shift;
    ty_status status = ty_face_glyph(character->face, character->glyph, &with->style, &glyph, &atlas);
    if (status != TY_OK || glyph.width == 0) return status;
    if (atlas != with->atlas || with->room == 0) status = open_run(with, atlas);
    if (status == TY_OK) add_glyph(with, at, glyph);
    return status;
}

static ty_status draw_line(press *with, size_t start, line found, double baseline) {
    const ty_text *text = with->text;
    double left = (text->wrap - found.width) * text->align / 2;
    if (text->font.crisp) left = floor(left);
    pen at = {0};
    ty_status status = TY_OK;
    while (start < found.end && status == TY_OK) {
        advance(&at, text->font, ty_utf8_next(text->bytes, text->length, &start));
        if (at.character.face) status = draw_character(with, &at.character, left + at.start, baseline);
    }
    return status;
}

static double first_baseline(const ty_text *text) {
    if (text->valign == TY_VALIGN_BASELINE) return 0;
    const ty_face_reader *face = ty_face_measures(text->font.face);
    double below_top =
        (ty_font_line_height(text->font) + (face->ascent - face->descent) * text->font.size) / 2;
    double raised = text->valign == TY_VALIGN_TOP ? 0 : ty_text_measure(text).height * text->valign / 2;
    return round(below_top - raised);
}

ty_status ty_draw_text(ty_painter *painter, const ty_text *text, ty_vec3 at) {
    ty_vec4 pixel = ty_painter_project(painter, at);
    if (ty_plane_distance(0, pixel) < 0) return TY_OK;
    press with = prepare(painter, text, (ty_vec2){pixel.x / pixel.w, pixel.y / pixel.w});
    bool plain = text->wrap == 0 && text->align == TY_ALIGN_LEFT;
    double baseline = first_baseline(text), step = ty_font_line_height(text->font) * text->spacing;
    ty_status status = TY_OK;
    for (size_t start = 0; start <= text->length && status == TY_OK; baseline += step) {
        line found = plain ? unmeasured_line(text, start) : find_line(text, start);
        status = draw_line(&with, start, found, baseline);
        start = found.next;
    }
    close_run(&with);
    return status;
}
