#pragma once

#include "core/draw/camera.h"
#include "core/draw/color.h"

/* A value for each of many things, with each component in an array of its own. */
typedef struct {
    const double *lane[4];
    int width; /* components; 0 when there are no values */
} ty_lanes;

/* From three or four components. */
static inline ty_color ty_lanes_color(const ty_lanes *lanes, size_t i) {
    const double *const *lane = lanes->lane;
    return ty_color_from(lane[0][i], lane[1][i], lane[2][i], lanes->width == 4 ? lane[3][i] : 1);
}

/* From one component, which then stands for each, or from two. */
static inline ty_vec2 ty_lanes_vec2(const ty_lanes *lanes, size_t i) {
    return (ty_vec2){lanes->lane[0][i], lanes->lane[lanes->width > 1][i]};
}

/* From one component, which then stands for each, from two, with z = 0, or from three. */
static inline ty_vec3 ty_lanes_vec3(const ty_lanes *lanes, size_t i) {
    if (lanes->width == 1) return ty_vec3_splat(lanes->lane[0][i]);
    return (ty_vec3){lanes->lane[0][i], lanes->lane[1][i], lanes->width > 2 ? lanes->lane[2][i] : 0};
}

/* From three components, or from two in the view's plane. */
static inline ty_vec3 ty_lanes_point(const ty_lanes *lanes, size_t i, ty_view view) {
    return lanes->width == 2 ? ty_view_point(view, lanes->lane[0][i], lanes->lane[1][i])
                             : ty_lanes_vec3(lanes, i);
}
