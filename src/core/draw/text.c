#include "core/draw/text.h"

#include "core/draw/path.h"
#include "core/draw/triangles.h"
#include "core/utf8.h"

enum { TAB_SPACES = 4 };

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

static void advance(pen *at, ty_font font, uint32_t code) {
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
    bool snapped; /* glyphs' pixels fall on the target's */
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
    return (press){painter,
                   text,
                   origin,
                   exact ? (ty_basis){{1, 0}, {0, 1}} : texel,
                   {size, 0, font.crisp},
                   exact || (level && font.crisp)};
}

static ty_status add_glyph(const press *with, ty_vec2 pen_at, ty_glyph glyph, ty_image *atlas) {
    ty_triangles out;
    ty_status status = ty_triangles_begin(with->painter, atlas, with->style.crisp ? TY_SAMPLE_NEAREST : 0,
                                          TY_DEPTH_IGNORE, 4, 6, &out);
    if (status != TY_OK) return status;
    ty_triangles_bridge(&out, out.next, out.next + 2);
    float to_uv = 1.0F / (float)atlas->width;
    for (int corner = 0; corner < 4; corner++) {
        int x = corner & 1 ? glyph.width : 0, y = corner & 2 ? glyph.height : 0;
        ty_vec2 at = ty_vec2_add(pen_at, ty_basis_apply(with->texel, glyph.left + x, y - glyph.top));
        ty_draw_vertex vertex = ty_plain_vertex(at.x, at.y, 0, with->text->color);
        vertex.u = (float)(glyph.x + x) * to_uv;
        vertex.v = (float)(glyph.y + y) * to_uv;
        vertex.textured = 255;
        ty_triangles_vertex(&out, vertex);
    }
    return ty_triangles_end(with->painter, &out);
}

static bool may_show(const press *with, ty_vec2 at) {
    ty_pixel_box clip = with->painter->state->clip;
    ty_basis texel = with->texel;
    double margin = 3 * with->style.size *
                    (fabs(texel.right.x) + fabs(texel.right.y) + fabs(texel.down.x) + fabs(texel.down.y));
    return margin < 1e9 && at.x > clip.left - margin && at.x < clip.right + margin &&
           at.y > clip.top - margin && at.y < clip.bottom + margin;
}

static ty_status draw_character(const press *with, ty_character character, double x, double y) {
    ty_vec2 at = ty_vec2_add(with->origin, ty_basis_apply(with->painter->state->upright, x, y));
    if (!may_show(with, at)) return TY_OK;
    ty_glyph_style style = with->style;
    if (with->snapped) {
        int shifts = style.crisp || style.size > 48 ? 1 : TY_GLYPH_SHIFTS;
        double fine = floor(at.x * shifts + 0.5);
        at = (ty_vec2){floor(fine / shifts), floor(at.y + 0.5)};
        style.shift = (int)(fine - at.x * shifts);
    }
    ty_glyph glyph;
    ty_image *atlas;
    ty_status status = ty_face_glyph(character.face, character.glyph, style, &glyph, &atlas);
    return status == TY_OK && glyph.width > 0 ? add_glyph(with, at, glyph, atlas) : status;
}

static ty_status draw_line(const press *with, size_t start, line found, double baseline) {
    const ty_text *text = with->text;
    double left = (text->wrap - found.width) * text->align / 2;
    if (text->font.crisp) left = floor(left);
    pen at = {0};
    ty_status status = TY_OK;
    while (start < found.end && status == TY_OK) {
        advance(&at, text->font, ty_utf8_next(text->bytes, text->length, &start));
        if (at.character.face) status = draw_character(with, at.character, left + at.start, baseline);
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
    return status;
}
