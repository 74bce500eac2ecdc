#pragma once

#include "core/draw/lanes.h"
#include "core/draw/painter.h"

typedef struct {
    ty_image *image;
    int sampling;
    ty_rect region;      /* the image's pixels to draw */
    ty_vec2 origin;      /* the pixel, from the region's top left, that lands on the point */
    ty_vec2 size;        /* in the units that points are in */
    bool sized;          /* if not, a pixel of the image covers one screen unit */
    ty_vec2 scale;       /* negative mirrors about the origin */
    bool flip_x, flip_y; /* mirror the picture within its place */
    double rotation;     /* degrees from +x toward +y */
    ty_color color;
} ty_sprite;

/* What differs from sprite to sprite, in place of the ty_sprite's own. */
typedef struct {
    size_t count;
    ty_lanes positions; /* two components or three */
    ty_lanes frames;    /* from 1, of a sheet cut to the region's size; they wrap round */
    ty_lanes sizes;     /* one component is the width */
    ty_lanes scales, rotations, colors;
} ty_sprite_crowd;

/* The whole image, in the painter's colour. Field by field is several times quicker than a literal. */
static inline void ty_sprite_init(ty_sprite *sprite, const ty_painter *painter, ty_image *image,
                                  int sampling) {
    sprite->image = image;
    sprite->sampling = sampling;
    sprite->region = (ty_rect){0, 0, image->width, image->height};
    sprite->origin = sprite->size = (ty_vec2){0, 0};
    sprite->scale = (ty_vec2){1, 1};
    sprite->sized = sprite->flip_x = sprite->flip_y = false;
    sprite->rotation = 0;
    sprite->color = painter->state->style.color;
}

/* How many whole frames of this size a sheet holds, and where the one at an index from 0 lies. */
static inline int ty_sheet_frames(const ty_image *image, ty_vec2 frame_size) {
    return (int)(image->width / frame_size.x) * (int)(image->height / frame_size.y);
}

static inline ty_rect ty_sheet_frame(const ty_image *image, ty_vec2 frame_size, int index) {
    int columns = (int)(image->width / frame_size.x), row = index / columns;
    return (ty_rect){(index % columns) * frame_size.x, row * frame_size.y, frame_size.x, frame_size.y};
}

/* `name`, which may be NULL, stands for the image and its sampling. The painter keeps it as `repeated_sprite`
   until anything else is drawn or changed. Until then ty_repeat_sprite draws this very sprite again. */
ty_status ty_draw_sprite(ty_painter *painter, const ty_sprite *sprite, ty_vec3 at, const void *name);

/* A large crowd that differs only in rotation may have its corners up to 1/64 of a pixel out. */
ty_status ty_draw_sprites(ty_painter *painter, const ty_sprite *sprite, const ty_sprite_crowd *crowd);

static inline ty_status ty_repeat_sprite(ty_painter *painter, ty_vec3 at) {
    ty_stream *places = &painter->list.streams[TY_STREAM_PLACES];
    ty_status status = ty_stream_reserve(places, sizeof(ty_sprite_place));
    if (status != TY_OK) return status;
    ty_vec4 pixel = ty_painter_project(painter, at);
    ty_sprite_place *place = ty_stream_end(places);
    *place = (ty_sprite_place){(float)pixel.x, (float)pixel.y, 0, place[-1].look};
    places->size += sizeof *place;
    ty_draw_list_last(&painter->list)->count++;
    return TY_OK;
}
