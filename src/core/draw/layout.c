#include "core/draw/layout.h"

#include "core/math/scalar.h"

static int at_least_one(double pixels) { return (int)ty_max(round(pixels), 1); }

ty_screen_layout ty_layout_screen(ty_scaling scaling, int width, int height, ty_window_size window) {
    double pixel_width = at_least_one(window.pixel_width), pixel_height = at_least_one(window.pixel_height);
    double density = pixel_width / at_least_one(window.width);
    double zoom = ty_min(pixel_width / width, pixel_height / height);
    if (scaling == TY_SCALING_PIXEL && zoom >= 1) zoom = floor(zoom);
    if (scaling == TY_SCALING_RESIZE) {
        width = at_least_one(window.width);
        height = at_least_one(window.height);
        zoom = density;
    }
    int shown_width = at_least_one(width * zoom), shown_height = at_least_one(height * zoom);
    int left = ((int)pixel_width - shown_width) / 2, top = ((int)pixel_height - shown_height) / 2;
    bool enlarged = scaling == TY_SCALING_PIXEL;
    return (ty_screen_layout){.width = width,
                              .height = height,
                              .pixel_scale = enlarged ? 1 : zoom,
                              .pixel_width = enlarged ? width : shown_width,
                              .pixel_height = enlarged ? height : shown_height,
                              .shown = {left, top, left + shown_width, top + shown_height},
                              .window_height = (int)pixel_height,
                              .density = density};
}

void ty_layout_to_screen(const ty_screen_layout *layout, double *x, double *y) {
    ty_pixel_box shown = layout->shown;
    *x = (*x * layout->density - shown.left) * layout->width / (shown.right - shown.left);
    *y = (*y * layout->density - shown.top) * layout->height / (shown.bottom - shown.top);
}
