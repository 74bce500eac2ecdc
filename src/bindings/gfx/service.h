/* What drawing needs from the host. All Lua states share one painter. */
#pragma once

#include "core/draw/painter.h"

/* Each call that returns text returns NULL, or the reason it failed, which lasts until the next call. */
typedef struct ty_gfx_service {
    void *self;
    ty_painter *painter;
    ty_face *default_face;
    ty_color background; /* what each frame starts as */

    /* PNG or JPEG. */
    const char *(*measure_image)(const void *bytes, size_t size, int *width, int *height);
    const char *(*decode_image)(const void *bytes, size_t size, ty_image **image);
    const char *(*open_face)(void *self, const void *bytes, size_t size, ty_face **face);
    /* `name` stands before the line numbers in the reason. */
    const char *(*compile_shader)(void *self, const char *name, const char *source, ty_shader **shader);
    const char *(*prepare_canvas)(void *self, ty_image *canvas);
    /* Carries out what has been drawn so far. */
    const char *(*flush)(void *self);
    const char *(*read_canvas)(void *self, ty_image *canvas, int x, int y, ty_color *color);
    /* As PNG, to a path on disk. */
    const char *(*save_image)(void *self, ty_image *image, const char *path);
} ty_gfx_service;
