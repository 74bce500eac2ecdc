#pragma once

#include "core/draw/color.h"
#include "core/draw/resource.h"
#include "core/status.h"

#define TY_IMAGE_SIDE_LIMIT 16384

typedef enum {
    TY_IMAGE_COLOR,         /* a ty_color a pixel */
    TY_IMAGE_COVERAGE,      /* a byte a pixel: the opacity of white */
    TY_IMAGE_CANVAS,        /* only the renderer has its pixels */
    TY_IMAGE_SMOOTH_CANVAS, /* the same, multisampled */
} ty_image_kind;

typedef struct {
    ty_resource resource;
    ty_image_kind kind;
    int width, height;
    uint8_t *pixels;                 /* rows from the top, from malloc */
    int changed_top, changed_bottom; /* the rows, bottom excluded, that the renderer has yet to copy */
} ty_image;

/* Transparent, with one reference. TY_LIMIT for a side below 1 or above the limit. */
ty_status ty_image_create(ty_image_kind kind, int width, int height, ty_image **image);
/* The same around colours from malloc, which it owns even if it fails. */
ty_status ty_image_adopt(uint8_t *pixels, int width, int height, ty_image **image);

/* The pixel must lie within a colour image. One that others hold too is first swapped for a copy. */
ty_status ty_image_set_pixel(ty_image **image, int x, int y, ty_color color);
ty_color ty_image_pixel(const ty_image *image, int x, int y);

void ty_image_mark_changed(ty_image *image, int top, int bottom);

static inline bool ty_image_is_canvas(const ty_image *image) { return image->kind >= TY_IMAGE_CANVAS; }
