/* The window and everything drawn in it. A frame is: begin, the script's draw, end, any overlay, present.
   Calls that return false leave their reason in ty_display_error. */
#pragma once

#include <stdbool.h>

#include "core/draw/layout.h"

typedef struct ty_display ty_display;
struct ty_gfx_service;

typedef struct {
    const char *title; /* copied */
    int width, height; /* 1 to 16,384 */
    ty_scaling scaling;
    bool resizable, fullscreen, vsync;
} ty_display_options;

static inline ty_display_options ty_display_defaults(void) {
    return (ty_display_options){
        .title = "Tycho", .width = 960, .height = 540, .resizable = true, .vsync = true};
}

/* Touches neither SDL nor OpenGL. NULL when out of memory. */
ty_display *ty_display_create(bool headless);
/* Close every Lua state that has the service first. */
void ty_display_destroy(ty_display *display);
/* For the Lua context; lives as long as the display. */
struct ty_gfx_service *ty_display_service(ty_display *display);
const char *ty_display_error(const ty_display *display);

/* At any time; an open window follows. */
void ty_display_configure(ty_display *display, const ty_display_options *options);

/* Whether a window could be seen on this machine. Starts SDL's video. */
bool ty_display_has_screen(void);
/* Before the window opens: go on without one. */
void ty_display_make_headless(ty_display *display);
/* Shows the window, if it is not shown yet. Headless it does nothing: OpenGL then starts only for a
   screenshot, a canvas or a shader. */
bool ty_display_open(ty_display *display);
bool ty_display_is_open(const ty_display *display);
/* Takes an open window off the screen, or brings it back. It counts as open either way. */
void ty_display_hide(ty_display *display, bool hidden);

/* Starts a frame, dropping one that an error left unfinished. */
void ty_display_begin(ty_display *display);
/* After the script's draw. False when it left a gfx.push open. Either way what is drawn next starts from
   the default colour, transform and so on. */
bool ty_display_end(ty_display *display);
/* Before present: a few lines on a dark strip along the top, such as a notice or statistics. */
void ty_display_overlay(ty_display *display, const char *text);
/* Shows the frame, opening the window if need be. Headless it only keeps the frame for a screenshot. */
bool ty_display_present(ty_display *display);
/* A whole frame, presented, that shows a message and its traceback. Any bytes will do. */
bool ty_display_show_error(ty_display *display, const char *text);
/* Writes the last presented frame as PNG; an empty screen if there was none. */
bool ty_display_screenshot(ty_display *display, const char *path);

/* Call after pumping SDL's events. True when the screen's size has changed since the last call. */
bool ty_display_poll_resize(ty_display *display);
/* The screen's size, as gfx.size gives it. */
void ty_display_size(const ty_display *display, int *width, int *height);
/* From SDL's mouse coordinates to the screen's, in place. */
void ty_display_to_screen(const ty_display *display, double *x, double *y);
/* Frames a second of the monitor that shows the window; 60 when unknown. */
int ty_display_refresh_rate(const ty_display *display);

/* For a game that restarts: forgets the colour, font and so on that the old one chose. */
void ty_display_reset(ty_display *display);
