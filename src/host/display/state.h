/* What the display's own files share. */
#pragma once

#include "bindings/gfx/service.h"
#include "host/display/renderer.h"
#include "host/display/window.h"

struct ty_display {
    ty_gfx_service service;
    ty_display_options options, applied; /* asked for, and last given to the window */
    char title[256], error[4096];
    bool headless;

    ty_window window;
    ty_renderer renderer;
    ty_surface *screen;
    ty_screen_layout layout;
    int reported_width, reported_height;

    bool in_frame;
    bool partly_rendered; /* this frame was flushed, so the list holds only its end */
    ty_paint_scope frame_scope;

    ty_draw_list last_frame;
    ty_screen_layout last_layout;
    bool last_rendered; /* the screen holds the last frame */
    bool last_repeats;  /* and the same list again would give the same picture */
    Uint64 shown_at;    /* SDL's milliseconds */
};

/* Each returns NULL, or the reason it failed. */
const char *ty_display_start_gl(ty_display *display);
const char *ty_display_flush(ty_display *display);

/* Fills in the service's calls. */
void ty_display_serve(ty_display *display);
