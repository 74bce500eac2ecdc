#include "core/draw/image.h"

#include <stdlib.h>
#include <string.h>

static void destroy_image(void *resource) {
    ty_image *image = resource;
    free(image->pixels);
    free(image);
}

static bool side_allowed(int side) { return side >= 1 && side <= TY_IMAGE_SIDE_LIMIT; }

static ty_status wrap(ty_image_kind kind, uint8_t *pixels, int width, int height, ty_image **image) {
    ty_image *made = malloc(sizeof *made);
    if (!made) {
        free(pixels);
        return TY_NO_MEMORY;
    }
    *made = (ty_image){{.references = 1, .destroy = destroy_image}, kind, width, height, pixels, 0, 0};
    *image = made;
    return TY_OK;
}

ty_status ty_image_create(ty_image_kind kind, int width, int height, ty_image **image) {
    if (!side_allowed(width) || !side_allowed(height)) return TY_LIMIT;
    if (kind >= TY_IMAGE_CANVAS) return wrap(kind, NULL, width, height, image);
    uint8_t *pixels = calloc((size_t)width * (size_t)height, kind == TY_IMAGE_COLOR ? sizeof(ty_color) : 1);
    return pixels ? wrap(kind, pixels, width, height, image) : TY_NO_MEMORY;
}

ty_status ty_image_adopt(uint8_t *pixels, int width, int height, ty_image **image) {
    if (side_allowed(width) && side_allowed(height))
        return wrap(TY_IMAGE_COLOR, pixels, width, height, image);
    free(pixels);
    return TY_LIMIT;
}

static size_t offset_of(const ty_image *image, int x, int y) {
    return ((size_t)y * (size_t)image->width + (size_t)x) * sizeof(ty_color);
}

static ty_status unshare(ty_image **image) {
    ty_image *shared = *image;
    if (shared->resource.references == 1) return TY_OK;
    ty_status status = ty_image_create(TY_IMAGE_COLOR, shared->width, shared->height, image);
    if (status != TY_OK) return status;
    memcpy((*image)->pixels, shared->pixels, offset_of(shared, 0, shared->height));
    ty_release(shared);
    return TY_OK;
}

ty_status ty_image_set_pixel(ty_image **image, int x, int y, ty_color color) {
    ty_status status = unshare(image);
    if (status != TY_OK) return status;
    memcpy((*image)->pixels + offset_of(*image, x, y), &color, sizeof color);
    ty_image_mark_changed(*image, y, y + 1);
    return TY_OK;
}

ty_color ty_image_pixel(const ty_image *image, int x, int y) {
    ty_color color;
    memcpy(&color, image->pixels + offset_of(image, x, y), sizeof color);
    return color;
}

void ty_image_mark_changed(ty_image *image, int top, int bottom) {
    bool clean = image->changed_top == image->changed_bottom;
    if (clean || top < image->changed_top) image->changed_top = top;
    if (clean || bottom > image->changed_bottom) image->changed_bottom = bottom;
}
