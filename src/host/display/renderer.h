/* Submits draw lists to OpenGL 3.3. It needs a current context throughout. Failures return their reason. */
#pragma once

#include "host/display/programs.h"
#include "host/display/textures.h"

typedef struct {
    GLuint buffers[TY_STREAM_COUNT];
    size_t capacities[TY_STREAM_COUNT];
    GLuint arrays[TY_DRAW_CLEAR];
    GLuint sprite_indices, places, looks, white;
    GLuint samplers[TY_SAMPLE_MODES];
    uint32_t sprites_a_call;
    ty_programs programs;
} ty_renderer;

void ty_renderer_open(ty_renderer *renderer);
void ty_renderer_close(ty_renderer *renderer);

/* `screen` may be NULL, to leave out what is not drawn on a canvas. Every surface is resolved afterwards. */
const char *ty_renderer_submit(ty_renderer *renderer, const ty_draw_list *list, ty_surface *screen,
                               double pixel_scale);
