/* The GPU's copies of images, and what is drawn into. Colours there are multiplied by their alpha, so that
   filtering leaves no dark fringes, and the first row is the top. Failures return their reason. */
#pragma once

#include <epoxy/gl.h>

#include "core/draw/image.h"

typedef struct {
    int width, height;
    GLuint texture;
    bool has_mipmaps;

    /* For one that is drawn into. */
    GLuint framebuffer, depth;
    GLuint smooth_framebuffer, smooth_color, smooth_depth;
    bool smooth;     /* drawing goes to the multisampled buffers */
    bool unresolved; /* and has yet to reach the texture */
    uint32_t depth_pass;
} ty_surface;

/* Transparent, and ready to be drawn into. */
const char *ty_surface_create(int width, int height, ty_surface **surface);
void ty_surface_destroy(void *surface);

/* Sends drawing to multisampled buffers; with `keep`, these start as the picture so far. */
const char *ty_surface_smooth(ty_surface *surface, bool keep);
void ty_surface_bind(ty_surface *surface);
/* With the surface bound. */
void ty_surface_need_depth(ty_surface *surface);
/* Brings the texture up to date. It changes the framebuffers that are bound, and the scissor test. */
void ty_surface_resolve(ty_surface *surface);

/* Makes or updates the image's copy. It may change the bound texture and, for a new canvas, framebuffer. */
const char *ty_surface_of(ty_image *image, ty_surface **surface);
