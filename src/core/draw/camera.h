#pragma once

#include <stdbool.h>

#include "core/math/mat4.h"
#include "core/math/vec2.h"
#include "core/math/vec3.h"

typedef enum { TY_VIEW_TOP, TY_VIEW_SIDE, TY_VIEW_PERSPECTIVE } ty_view;

typedef struct {
    double x, y, width, height;
} ty_rect;

typedef struct {
    ty_view view;
    ty_vec3 position;             /* the middle of the view or, in perspective, the eye */
    double zoom;                  /* pixels a metre, from the top or side */
    double facing, pitch, roll;   /* only perspective pitches and rolls */
    double fov;                   /* degrees, bottom to top */
    double near_plane, far_plane; /* metres; from the top or side, depth spans far_plane about the position */
} ty_camera;

static inline ty_camera ty_camera_defaults(void) {
    return (ty_camera){.zoom = 32, .fov = 60, .near_plane = 0.1, .far_plane = 2000};
}

/* Two coordinates as a point of the world: x and y or, from the side, x and z. */
static inline ty_vec3 ty_view_point(ty_view view, double x, double y) {
    return view == TY_VIEW_SIDE ? (ty_vec3){x, 0, y} : (ty_vec3){x, y, 0};
}

/* Pixels a metre; in perspective, 1 m from the eye. */
double ty_camera_magnification(const ty_camera *camera, ty_rect viewport);
/* Takes a point less the camera's position to x and y in pixels and depth from -1 to 1, all times w. */
ty_mat4 ty_camera_lens(const ty_camera *camera, ty_rect viewport);

/* False for a point that is not in front of a perspective camera. */
bool ty_camera_to_screen(const ty_camera *camera, ty_rect viewport, ty_vec3 point, ty_vec2 *pixel);
/* The direction has length 1. */
void ty_camera_ray(const ty_camera *camera, ty_rect viewport, ty_vec2 pixel, ty_vec3 *origin,
                   ty_vec3 *direction);
/* Where that ray meets the ground or, from the side, the upright plane through the origin. False if never. */
bool ty_camera_to_world(const ty_camera *camera, ty_rect viewport, ty_vec2 pixel, ty_vec3 *point);
