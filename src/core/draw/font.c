#include "core/draw/font.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_ATLAS_SIDE = 256, LARGEST_ATLAS_SIDE = 2048, MOST_ENTRIES = 1 << 17 };

typedef struct {
    uint64_t key; /* 0 for a free entry */
    union {
        ty_character character;
        double kerning;
        ty_glyph glyph;
    };
} entry;

/* A hash table that forgets everything rather than grow without bound. */
typedef struct {
    entry *entries;
    size_t count, capacity;
} cache;

struct ty_face {
    ty_resource resource;
    ty_face_reader reader;
    ty_face *fallback;
    cache characters, pairs, glyphs;
    ty_image *atlas;
    int shelf_x, shelf_y, shelf_height; /* glyphs fill the atlas in rows */
};

static entry *slot_for(const cache *table, uint64_t key) {
    size_t at = (size_t)((key * 0x9E3779B97F4A7C15U) >> 40);
    for (;; at++) {
        entry *slot = &table->entries[at & (table->capacity - 1)];
        if (slot->key == key || slot->key == 0) return slot;
    }
}

static const entry *recall(const cache *table, uint64_t key) {
    const entry *slot = table->count ? slot_for(table, key) : NULL;
    return slot && slot->key ? slot : NULL;
}

static void forget(cache *table) {
    free(table->entries);
    *table = (cache){0};
}

static bool enlarge(cache *table) {
    if (table->capacity >= MOST_ENTRIES) forget(table);
    size_t capacity = table->capacity ? 2 * table->capacity : 256;
    cache larger = {calloc(capacity, sizeof(entry)), table->count, capacity};
    if (!larger.entries) return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->entries[i].key) *slot_for(&larger, table->entries[i].key) = table->entries[i];
    free(table->entries);
    *table = larger;
    return true;
}

/* Without memory, it is simply worked out again next time. */
static void remember(cache *table, entry item) {
    if (2 * table->count >= table->capacity && !enlarge(table)) return;
    *slot_for(table, item.key) = item;
    table->count++;
}

static void destroy_face(void *resource) {
    ty_face *face = resource;
    face->reader.close(face->reader.self);
    forget(&face->characters);
    forget(&face->pairs);
    forget(&face->glyphs);
    ty_release(face->atlas);
    ty_release(face->fallback);
    free(face);
}

ty_status ty_face_create(ty_face_reader reader, ty_face *fallback, ty_face **face) {
    ty_face *made = malloc(sizeof *made);
    if (!made) {
        reader.close(reader.self);
        return TY_NO_MEMORY;
    }
    *made = (ty_face){.resource = {.references = 1, .destroy = destroy_face},
                      .reader = reader,
                      .fallback = ty_retain(fallback)};
    *face = made;
    return TY_OK;
}

const ty_face_reader *ty_face_measures(const ty_face *face) { return &face->reader; }

static ty_character read_character(ty_face *face, uint32_t code_point) {
    uint32_t glyph = face->reader.find(face->reader.self, code_point);
    if (glyph == 0 && face->fallback) {
        face = face->fallback;
        glyph = face->reader.find(face->reader.self, code_point);
    }
    return (ty_character){face, glyph, (float)face->reader.advance(face->reader.self, glyph)};
}

ty_character ty_face_character(ty_face *face, uint32_t code_point) {
    uint64_t key = (uint64_t)code_point + 1;
    const entry *known = recall(&face->characters, key);
    if (known) return known->character;
    ty_character character = read_character(face, code_point);
    remember(&face->characters, (entry){key, .character = character});
    return character;
}

double ty_face_kerning(ty_face *face, uint32_t left, uint32_t right) {
    uint64_t key = ((uint64_t)left << 32 | right) + 1;
    const entry *known = recall(&face->pairs, key);
    if (known) return known->kerning;
    double kerning = face->reader.kerning(face->reader.self, left, right);
    remember(&face->pairs, (entry){key, .kerning = kerning});
    return kerning;
}

/* A draw list may still hold the full one. */
static ty_status replace_atlas(ty_face *face, int least_side) {
    int side = face->atlas ? 2 * face->atlas->width : FIRST_ATLAS_SIDE;
    while (side < least_side) side *= 2;
    if (side > LARGEST_ATLAS_SIDE) side = LARGEST_ATLAS_SIDE;
    ty_image *atlas;
    ty_status status = ty_image_create(TY_IMAGE_COVERAGE, side, side, &atlas);
    if (status != TY_OK) return status;
    ty_release(face->atlas);
    face->atlas = atlas;
    face->shelf_x = face->shelf_y = face->shelf_height = 0;
    forget(&face->glyphs);
    return TY_OK;
}

/* Moves the shelf's end to where a box of this size fits. */
static ty_status find_room(ty_face *face, int width, int height) {
    int side = face->atlas ? face->atlas->width : 0;
    if (face->shelf_x + width > side) {
        face->shelf_y += face->shelf_height;
        face->shelf_x = face->shelf_height = 0;
    }
    if (width <= side && face->shelf_y + height <= side) return TY_OK;
    return replace_atlas(face, width > height ? width : height);
}

/* With a clear pixel all round, so that its edges filter smoothly. */
static ty_status place(ty_face *face, const ty_glyph_bitmap *bitmap, ty_glyph *placed) {
    int width = bitmap->width + 2, height = bitmap->height + 2;
    ty_status status = find_room(face, width, height);
    if (status != TY_OK) return status;
    int x = face->shelf_x, y = face->shelf_y;
    for (ptrdiff_t row = 0; row < bitmap->height; row++)
        memcpy(face->atlas->pixels + (y + 1 + row) * face->atlas->width + x + 1,
               bitmap->coverage + row * bitmap->pitch, (size_t)bitmap->width);
    ty_image_mark_changed(face->atlas, y, y + height);
    face->shelf_x += width;
    if (height > face->shelf_height) face->shelf_height = height;
    *placed = (ty_glyph){(uint16_t)x,
                         (uint16_t)y,
                         (uint16_t)width,
                         (uint16_t)height,
                         (int16_t)(bitmap->left - 1),
                         (int16_t)(bitmap->top + 1)};
    return TY_OK;
}

static bool fits_an_atlas(int side) { return side > 0 && side <= LARGEST_ATLAS_SIDE - 2; }

ty_status ty_face_glyph(ty_face *face, uint32_t glyph, const ty_glyph_style *style, ty_glyph *placed,
                        ty_image **atlas) {
    uint64_t key = (uint64_t)glyph << 32 | (uint64_t)(int)(style->size * 2) << 8 |
                   (uint64_t)style->shift << 2 | (uint64_t)style->crisp << 1 | 1;
    const entry *known = recall(&face->glyphs, key);
    *placed = known ? known->glyph : (ty_glyph){0};
    if (!known) {
        ty_glyph_bitmap bitmap;
        bool drawn = face->reader.render(face->reader.self, glyph, *style, &bitmap) &&
                     fits_an_atlas(bitmap.width) && fits_an_atlas(bitmap.height);
        ty_status status = drawn ? place(face, &bitmap, placed) : TY_OK;
        if (status != TY_OK) return status;
        remember(&face->glyphs, (entry){key, .glyph = *placed});
    }
    *atlas = face->atlas;
    return TY_OK;
}
