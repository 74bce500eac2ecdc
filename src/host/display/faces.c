#include "host/display/faces.h"

#include <ft2build.h>
#include FT_ADVANCES_H
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H
#include <stdlib.h>
#include <string.h>

#include "core/embedded.h"
#include "host/display/kerning.h"

extern const ty_embedded_file ty_embedded_fonts[];

typedef struct {
    FT_Library library;
    FT_Face face;
    double size; /* that the face is set to */
    uint8_t *gpos, *expanded;
    ty_kerning kerning;
    uint8_t file[]; /* empty for the built-in font */
} typeface;

static uint32_t find_glyph(void *self, uint32_t code_point) {
    return FT_Get_Char_Index(((typeface *)self)->face, code_point);
}

static double glyph_advance(void *self, uint32_t glyph) {
    FT_Face face = ((typeface *)self)->face;
    FT_Fixed units = 0;
    FT_Get_Advance(face, glyph, FT_LOAD_NO_SCALE, &units);
    return (double)units / face->units_per_EM;
}

static double pair_kerning(void *self, uint32_t left, uint32_t right) {
    typeface *font = self;
    FT_Vector units = {ty_kerning_between(&font->kerning, left, right), 0};
    if (font->kerning.count == 0) FT_Get_Kerning(font->face, left, right, FT_KERNING_UNSCALED, &units);
    return (double)units.x / font->face->units_per_EM;
}

/* From a bit a pixel to a byte. */
static bool expand(typeface *font, ty_glyph_bitmap *bitmap) {
    free(font->expanded);
    uint8_t *bytes = font->expanded = malloc((size_t)bitmap->width * (size_t)bitmap->height + 1);
    if (!bytes) return false;
    for (int y = 0; y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++)
            *bytes++ = bitmap->coverage[y * bitmap->pitch + x / 8] & (0x80 >> x % 8) ? 255 : 0;
    bitmap->coverage = font->expanded;
    bitmap->pitch = bitmap->width;
    return true;
}

static bool render_glyph(void *self, uint32_t glyph, ty_glyph_style style, ty_glyph_bitmap *bitmap) {
    typeface *font = self;
    if (font->size != style.size && FT_Set_Char_Size(font->face, 0, (FT_F26Dot6)(style.size * 64), 72, 72))
        return false;
    font->size = style.size;
    FT_Set_Transform(font->face, NULL, &(FT_Vector){style.shift * 64 / TY_GLYPH_SHIFTS, 0});
    FT_Int32 hinting = style.crisp ? FT_LOAD_TARGET_MONO : FT_LOAD_TARGET_LIGHT;
    if (FT_Load_Glyph(font->face, glyph, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | hinting)) return false;
    FT_GlyphSlot slot = font->face->glyph;
    *bitmap = (ty_glyph_bitmap){slot->bitmap.buffer, (int)slot->bitmap.width, (int)slot->bitmap.rows,
                                slot->bitmap.pitch,  slot->bitmap_left,       slot->bitmap_top};
    return slot->bitmap.pixel_mode != FT_PIXEL_MODE_MONO || expand(font, bitmap);
}

static void close_typeface(void *self) {
    typeface *font = self;
    if (font->library) FT_Done_FreeType(font->library);
    free(font->gpos);
    free(font->expanded);
    free(font);
}

static void read_gpos(typeface *font) {
    FT_ULong size = 0;
    if (FT_HAS_KERNING(font->face) || FT_Load_Sfnt_Table(font->face, TTAG_GPOS, 0, NULL, &size)) return;
    font->gpos = malloc(size);
    if (font->gpos && !FT_Load_Sfnt_Table(font->face, TTAG_GPOS, 0, font->gpos, &size))
        ty_kerning_open(&font->kerning, font->gpos, size);
}

static bool is_usable(typeface *font) {
    return FT_IS_SCALABLE(font->face) && font->face->units_per_EM > 0 && font->face->charmap;
}

static const char *load(typeface *font, const void *bytes, size_t size) {
    if (FT_Init_FreeType(&font->library)) return "not enough memory";
    if (FT_New_Memory_Face(font->library, bytes, (FT_Long)size, 0, &font->face))
        return "it is not a TrueType or OpenType font, or it is damaged";
    if (!is_usable(font)) return "the font is damaged, or has no outlines for Unicode text";
    read_gpos(font);
    return NULL;
}

static ty_face_reader reader_of(typeface *font) {
    double em = font->face->units_per_EM;
    return (ty_face_reader){font,
                            find_glyph,
                            glyph_advance,
                            pair_kerning,
                            render_glyph,
                            close_typeface,
                            font->face->ascender / em,
                            -font->face->descender / em,
                            font->face->height > 0 ? font->face->height / em : 1.2};
}

static const char *open_face(const void *bytes, size_t size, bool copy, ty_face *fallback, ty_face **face) {
    typeface *font = calloc(1, sizeof *font + (copy ? size : 0));
    if (!font) return "not enough memory";
    if (copy) memcpy(font->file, bytes, size);
    const char *reason = load(font, copy ? font->file : bytes, size);
    if (reason) {
        close_typeface(font);
        return reason;
    }
    return ty_face_create(reader_of(font), fallback, face) == TY_OK ? NULL : "not enough memory";
}

const char *ty_face_open(const void *bytes, size_t size, ty_face *fallback, ty_face **face) {
    return open_face(bytes, size, true, fallback, face);
}

const char *ty_face_open_default(ty_face **face) {
    return open_face(ty_embedded_fonts->data, ty_embedded_fonts->size, false, NULL, face);
}
