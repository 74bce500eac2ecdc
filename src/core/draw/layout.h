#pragma once

#include "core/draw/draw_list.h"

/* What happens to the picture when the window is not of the configured size. */
typedef enum {
    TY_SCALING_RESIZE, /* the screen takes the window's size */
    TY_SCALING_FIT,    /* the screen keeps its size and is drawn larger or smaller, between bars */
    TY_SCALING_PIXEL,  /* the same, but drawn at its own size and enlarged by a whole factor */
} ty_scaling;

typedef struct {
    int width, height; /* in the units that the mouse moves in */
    int pixel_width, pixel_height;
} ty_window_size;

/* Where the screen that scripts draw on lies in the window. */
typedef struct {
    int width, height;             /* as scripts see it */
    double pixel_scale;            /* pixels drawn to each of those units */
    int pixel_width, pixel_height; /* of the picture drawn */
    ty_pixel_box shown;            /* the window's pixels that it is copied to */
    int window_height;             /* in pixels */
    double density;                /* the window's pixels to a unit of the mouse */
} ty_screen_layout;

/* For a game that asked for a screen of this width and height. */
ty_screen_layout ty_layout_screen(ty_scaling scaling, int width, int height, ty_window_size window);
/* From the mouse's coordinates to the screen's, in place. */
void ty_layout_to_screen(const ty_screen_layout *layout, double *x, double *y);
