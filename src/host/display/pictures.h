/* Picture files. Each call returns NULL, or the reason it failed, which lasts until the next. */
#pragma once

#include "core/draw/image.h"

/* PNG or JPEG. */
const char *ty_picture_measure(const void *bytes, size_t size, int *width, int *height);
const char *ty_picture_decode(const void *bytes, size_t size, ty_image **image);

/* RGB or RGBA, from the top row. */
const char *ty_picture_write_png(const char *path, const uint8_t *pixels, int width, int height,
                                 int channels);
