#include "core/draw/camera.h"

#include "core/math/angle.h"
#include "core/math/compass.h"

typedef struct {
    ty_vec3 right, up, ahead;
} axes;

static ty_vec3 combine(ty_vec3 a, double a_times, ty_vec3 b, double b_times) {
    return ty_vec3_add(ty_vec3_scale(a, a_times), ty_vec3_scale(b, b_times));
}

static axes axes_of(const ty_camera *camera) {
    double pitch = camera->view == TY_VIEW_TOP ? -90 : camera->view == TY_VIEW_SIDE ? 0 : camera->pitch;
    double roll = camera->view == TY_VIEW_PERSPECTIVE ? camera->roll : 0;
    ty_vec3 right = ty_compass_right(camera->facing), up = ty_compass_up(camera->facing, pitch);
    return (axes){combine(right, ty_cos(roll), up, -ty_sin(roll)),
                  combine(right, ty_sin(roll), up, ty_cos(roll)), ty_compass_forward(camera->facing, pitch)};
}

static ty_vec2 middle_of(ty_rect viewport) {
    return (ty_vec2){viewport.x + viewport.width / 2, viewport.y + viewport.height / 2};
}

double ty_camera_magnification(const ty_camera *camera, ty_rect viewport) {
    return camera->view == TY_VIEW_PERSPECTIVE ? viewport.height / 2 / ty_tan(camera->fov / 2) : camera->zoom;
}

static void set_row(ty_mat4 *matrix, int row, ty_vec3 along, double offset) {
    matrix->m[row][0] = along.x;
    matrix->m[row][1] = along.y;
    matrix->m[row][2] = along.z;
    matrix->m[row][3] = offset;
}

ty_mat4 ty_camera_lens(const ty_camera *camera, ty_rect viewport) {
    axes eye = axes_of(camera);
    ty_vec2 middle = middle_of(viewport);
    double pixels = ty_camera_magnification(camera, viewport);
    double nearest = camera->near_plane, farthest = camera->far_plane;
    ty_mat4 lens;
    if (camera->view == TY_VIEW_PERSPECTIVE) {
        set_row(&lens, 0, combine(eye.right, pixels, eye.ahead, middle.x), 0);
        set_row(&lens, 1, combine(eye.up, -pixels, eye.ahead, middle.y), 0);
        set_row(&lens, 2, ty_vec3_scale(eye.ahead, (farthest + nearest) / (farthest - nearest)),
                -2 * farthest * nearest / (farthest - nearest));
        set_row(&lens, 3, eye.ahead, 0);
    } else {
        set_row(&lens, 0, ty_vec3_scale(eye.right, pixels), middle.x);
        set_row(&lens, 1, ty_vec3_scale(eye.up, -pixels), middle.y);
        set_row(&lens, 2, ty_vec3_scale(eye.ahead, 2 / farthest), 0);
        set_row(&lens, 3, (ty_vec3){0, 0, 0}, 1);
    }
    return lens;
}

bool ty_camera_to_screen(const ty_camera *camera, ty_rect viewport, ty_vec3 point, ty_vec2 *pixel) {
    axes eye = axes_of(camera);
    ty_vec3 offset = ty_vec3_sub(point, camera->position);
    double distance = camera->view == TY_VIEW_PERSPECTIVE ? ty_vec3_dot(offset, eye.ahead) : 1;
    if (distance <= 0) return false;
    double pixels = ty_camera_magnification(camera, viewport) / distance;
    ty_vec2 middle = middle_of(viewport);
    *pixel = (ty_vec2){middle.x + ty_vec3_dot(offset, eye.right) * pixels,
                       middle.y - ty_vec3_dot(offset, eye.up) * pixels};
    return true;
}

/* Metres from the middle of the view to a pixel; in perspective, 1 m from the eye. */
static ty_vec3 offset_to(const ty_camera *camera, axes eye, ty_rect viewport, ty_vec2 pixel) {
    ty_vec2 middle = middle_of(viewport);
    double pixels = ty_camera_magnification(camera, viewport);
    return combine(eye.right, (pixel.x - middle.x) / pixels, eye.up, (middle.y - pixel.y) / pixels);
}

void ty_camera_ray(const ty_camera *camera, ty_rect viewport, ty_vec2 pixel, ty_vec3 *origin,
                   ty_vec3 *direction) {
    axes eye = axes_of(camera);
    ty_vec3 offset = offset_to(camera, eye, viewport, pixel);
    if (camera->view == TY_VIEW_PERSPECTIVE) {
        *origin = camera->position;
        *direction = ty_vec3_normalize(ty_vec3_add(eye.ahead, offset));
    } else {
        *origin = ty_vec3_add(camera->position, combine(offset, 1, eye.ahead, -camera->far_plane / 2));
        *direction = eye.ahead;
    }
}

bool ty_camera_to_world(const ty_camera *camera, ty_rect viewport, ty_vec2 pixel, ty_vec3 *point) {
    axes eye = axes_of(camera);
    ty_vec3 offset = offset_to(camera, eye, viewport, pixel);
    if (camera->view != TY_VIEW_PERSPECTIVE) {
        ty_vec3 seen = ty_vec3_add(camera->position, offset);
        *point = combine(seen, 1, eye.ahead, -ty_vec3_dot(seen, eye.ahead));
        return true;
    }
    ty_vec3 direction = ty_vec3_add(eye.ahead, offset);
    if (camera->position.z * direction.z >= 0) return false;
    *point = combine(camera->position, 1, direction, -camera->position.z / direction.z);
    point->z = 0;
    return true;
}
