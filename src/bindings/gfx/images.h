/* Images and canvases in Lua. */
#pragma once

#include "bindings/gfx/handle.h"
#include "core/draw/image.h"
#include "core/math/vec2.h"

typedef struct {
    ty_gfx_handle handle; /* to a ty_image */
    int sampling;
    ty_vec2 frame_size; /* zero unless it is a sheet */
    bool edited;        /* its pixels are not those of a file */
} ty_image_object;

/* An image or a canvas, released or not; NULL for any other value. */
ty_image_object *ty_test_image(lua_State *L, int index);
ty_image_object *ty_check_image(lua_State *L, int index);
/* Also raises for the canvas that is being drawn on. */
ty_image_object *ty_check_image_to_draw(lua_State *L, int index, const ty_image *target);

/* "linear" or "nearest", as sampling. */
int ty_check_filter(lua_State *L, int index);

/* The user value after the handle's own: the shaders that were given the image, as weak keys. */
enum { TY_IMAGE_SHADERS = 2 };

/* Has those of the object at `index` read `image` for `old`; either may be NULL. Runs no Lua code. */
void ty_swap_shader_image(lua_State *L, int index, const ty_image *old, ty_image *image);
