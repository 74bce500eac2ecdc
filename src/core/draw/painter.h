/* The state of drawing, and the list that it appends to. Points are transformed here, in doubles, so that a
   change of transform or colour never ends a batch and far-off places do not jitter. */
#pragma once

#include "core/draw/camera.h"
#include "core/draw/draw_list.h"
#include "core/draw/font.h"
#include "core/math/mat3x4.h"

enum { TY_PAINTER_DEPTH_LIMIT = 256 };

/* Takes x and y to pixels, as the steps that one unit of each makes. */
typedef struct {
    ty_vec2 right, down;
} ty_basis;

static inline ty_vec2 ty_basis_apply(ty_basis basis, double x, double y) {
    return (ty_vec2){basis.right.x * x + basis.down.x * y, basis.right.y * x + basis.down.y * y};
}

typedef struct {
    ty_vec3 direction; /* that the light travels in; of length 1 */
    ty_vec3 color, ambient, fog;
    double fog_distance; /* 0 for no fog */
} ty_light;

/* What a script chooses. It holds references to the face and the shader. */
typedef struct {
    ty_color color;
    double line_width;
    ty_font font;
    ty_blend blend;
    ty_shader *shader;
    ty_light light;
} ty_style;

typedef struct {
    ty_style style;
    uint64_t scope; /* which one it belongs to */

    ty_image *target;     /* held; NULL is the screen */
    double width, height; /* the target's size as scripts see it */
    ty_pixel_box clip, outer_clip;

    bool in_camera;
    ty_view view;         /* the top, outside a camera */
    ty_vec3 eye;          /* the camera's position */
    double magnification; /* screen units to one unit of a point whose w is 1 */
    uint32_t depth_pass;
    ty_mat4 screen; /* from screen units to pixels, as it was when the camera began */
    ty_mat4 lens;   /* from the world, less the eye, to pixels */
    ty_mat3x4 model;

    /* These follow from the above. */
    ty_mat4 to_pixels;
    ty_basis upright;  /* for text and sprites */
    double line_scale; /* pixels to a unit of line width */
} ty_paint_state;

typedef struct {
    ty_draw_list list;
    ty_paint_state *state; /* the top of the stack; change it through ty_painter_change */
    ty_paint_state *floor; /* pop stops here */
    uint64_t scopes;
    uint32_t depth_passes;
    uint32_t flat_layers;        /* shapes drawn in this perspective, each lifted above the last */
    ty_color flat_color;         /* of the last of those */
    const void *repeated_sprite; /* see ty_draw_sprite */
    bool repeated_is_plain;      /* for its caller: that sprite had no options */
    ty_stream path, path_boxes, scratch;
    ty_mesh *solids[TY_SOLID_COUNT];
    ty_paint_state stack[TY_PAINTER_DEPTH_LIMIT];
} ty_painter;

/* The painter holds the face, which may be NULL if no text is drawn. */
ty_status ty_painter_create(ty_face *face, ty_painter **painter);
void ty_painter_destroy(ty_painter *painter);

ty_style ty_style_defaults(ty_face *face);

/* Every change to the state passes through here. */
static inline ty_paint_state *ty_painter_change(ty_painter *painter) {
    painter->repeated_sprite = NULL;
    return painter->state;
}

void ty_painter_set_style(ty_painter *painter, ty_style style);
void ty_painter_set_font(ty_painter *painter, ty_font font);
void ty_painter_set_shader(ty_painter *painter, ty_shader *shader);

/* TY_LIMIT when the stack is full. */
ty_status ty_painter_push(ty_painter *painter);
/* TY_INVALID when the present scope has no push to match. */
ty_status ty_painter_pop(ty_painter *painter);

/* A scope is a push that the pops within it cannot undo. Leaving one drops whatever it left open, scopes
   included, and returns how many pushes that was. Leaving one that is already gone does nothing. */
typedef struct {
    ty_paint_state *state, *floor;
    uint64_t number;
} ty_paint_scope;

ty_status ty_painter_enter(ty_painter *painter, ty_paint_scope *scope);
int ty_painter_leave(ty_painter *painter, ty_paint_scope scope);
/* Leaves every scope. */
void ty_painter_unwind(ty_painter *painter);

/* Outside every scope there is nothing to draw on, and the state is what each frame starts from. */
static inline bool ty_painter_is_drawing(const ty_painter *painter) {
    return painter->state != painter->stack;
}

/* Sends drawing to a canvas, or to the screen for NULL, with no transform, camera or clip. The size is in
   screen units, of `pixel_scale` pixels each. */
void ty_painter_set_target(ty_painter *painter, ty_image *canvas, double width, double height,
                           double pixel_scale);
void ty_painter_set_camera(ty_painter *painter, const ty_camera *camera, ty_rect viewport);
void ty_painter_transform(ty_painter *painter, const ty_mat3x4 *matrix);

/* To the upright box around the rectangle, within the clip from before the last push. */
void ty_painter_clip(ty_painter *painter, ty_vec3 corner, ty_vec2 size);
void ty_painter_unclip(ty_painter *painter);

ty_status ty_painter_clear(ty_painter *painter, ty_color color);
/* Hands over what has been drawn in exchange for a list to reuse. */
void ty_painter_swap_list(ty_painter *painter, ty_draw_list *list);

/* For the files that draw. */

ty_draw_settings ty_painter_settings(const ty_painter *painter, ty_draw_kind kind, ty_depth depth);

static inline bool ty_painter_in_perspective(const ty_painter *painter) {
    return painter->state->view == TY_VIEW_PERSPECTIVE;
}

/* Pixels and depth, all times w. Only in perspective is depth other than 0 or w other than 1. */
static inline ty_vec4 ty_painter_project(const ty_painter *painter, ty_vec3 point) {
    const double(*m)[4] = painter->state->to_pixels.m;
    ty_vec4 pixel = {m[0][0] * point.x + m[0][1] * point.y + m[0][2] * point.z + m[0][3],
                     m[1][0] * point.x + m[1][1] * point.y + m[1][2] * point.z + m[1][3], 0, 1};
    if (ty_painter_in_perspective(painter)) {
        pixel.z = m[2][0] * point.x + m[2][1] * point.y + m[2][2] * point.z + m[2][3];
        pixel.w = m[3][0] * point.x + m[3][1] * point.y + m[3][2] * point.z + m[3][3];
    }
    return pixel;
}

/* What x and y, as steps within the plane that flat shapes lie in, add to a point. */
static inline ty_vec3 ty_painter_step(const ty_painter *painter, ty_vec3 from, double x, double y) {
    return ty_vec3_add(from, ty_view_point(painter->state->view, x, y));
}
