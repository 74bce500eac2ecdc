#include "core/draw/painter.h"

#include <math.h>
#include <stdlib.h>

#include "core/math/scalar.h"

ty_style ty_style_defaults(ty_face *face) {
    return (ty_style){
        .color = TY_WHITE,
        .line_width = 1,
        .font = {face, TY_FONT_DEFAULT_SIZE, false},
        .light = {.direction = {0.36, 0.48, -0.8}, .color = {0.55, 0.55, 0.55}, .ambient = {0.5, 0.5, 0.5}}};
}

ty_status ty_painter_create(ty_face *face, ty_painter **painter) {
    ty_painter *made = calloc(1, sizeof *made);
    if (!made) return TY_NO_MEMORY;
    made->state = made->floor = made->stack;
    ty_painter_set_style(made, ty_style_defaults(face));
    ty_painter_set_target(made, NULL, 0, 0, 1);
    *painter = made;
    return TY_OK;
}

static void release_state(ty_paint_state *state) {
    ty_release(state->style.font.face);
    ty_release(state->style.shader);
    ty_release(state->target);
}

void ty_painter_destroy(ty_painter *painter) {
    if (!painter) return;
    ty_painter_unwind(painter);
    release_state(painter->state);
    ty_draw_list_free(&painter->list);
    for (int i = 0; i < TY_SOLID_COUNT; i++) ty_release(painter->solids[i]);
    free(painter->path.bytes);
    free(painter->path_boxes.bytes);
    free(painter->scratch.bytes);
    free(painter);
}

void ty_painter_set_font(ty_painter *painter, ty_font font) {
    ty_style *style = &ty_painter_change(painter)->style;
    ty_retain(font.face);
    ty_release(style->font.face);
    style->font = font;
}

void ty_painter_set_shader(ty_painter *painter, ty_shader *shader) {
    ty_style *style = &ty_painter_change(painter)->style;
    ty_retain(shader);
    ty_release(style->shader);
    style->shader = shader;
}

void ty_painter_set_style(ty_painter *painter, ty_style style) {
    ty_painter_set_font(painter, style.font);
    ty_painter_set_shader(painter, style.shader);
    painter->state->style = style;
}

ty_status ty_painter_push(ty_painter *painter) {
    if (painter->state == &painter->stack[TY_PAINTER_DEPTH_LIMIT - 1]) return TY_LIMIT;
    ty_paint_state *state = ++painter->state;
    *state = state[-1];
    state->outer_clip = state->clip;
    ty_retain(state->style.font.face);
    ty_retain(state->style.shader);
    ty_retain(state->target);
    return TY_OK;
}

ty_status ty_painter_pop(ty_painter *painter) {
    if (painter->state <= painter->floor) return TY_INVALID;
    release_state(ty_painter_change(painter));
    painter->state--;
    return TY_OK;
}

ty_status ty_painter_enter(ty_painter *painter, ty_paint_scope *scope) {
    *scope = (ty_paint_scope){painter->state, painter->floor, ++painter->scopes};
    ty_status status = ty_painter_push(painter);
    if (status != TY_OK) return status;
    painter->floor = painter->state;
    painter->state->scope = scope->number;
    return TY_OK;
}

int ty_painter_leave(ty_painter *painter, ty_paint_scope scope) {
    if (painter->state <= scope.state || scope.state[1].scope != scope.number) return 0;
    int left_open = (int)(painter->state - scope.state) - 1;
    painter->floor = scope.floor;
    while (painter->state > scope.state) ty_painter_pop(painter);
    return left_open;
}

void ty_painter_unwind(ty_painter *painter) {
    painter->floor = painter->stack;
    while (ty_painter_is_drawing(painter)) ty_painter_pop(painter);
}

static ty_basis basis_of(const ty_mat4 *matrix) {
    return (ty_basis){{matrix->m[0][0], matrix->m[1][0]}, {matrix->m[0][1], matrix->m[1][1]}};
}

/* Text and sprites follow the script's transform, as seen with y up, but not the camera's. */
static ty_basis upright_in_camera(const ty_paint_state *state, ty_basis screen) {
    const double(*m)[4] = state->model.m;
    if (state->view == TY_VIEW_PERSPECTIVE) {
        double scale = ty_vec3_length((ty_vec3){m[0][0], m[1][0], m[2][0]});
        return (ty_basis){ty_vec2_scale(screen.right, scale), ty_vec2_scale(screen.down, scale)};
    }
    int up = state->view == TY_VIEW_SIDE ? 2 : 1;
    return (ty_basis){ty_basis_apply(screen, m[0][0], -m[up][0]),
                      ty_basis_apply(screen, -m[0][up], m[up][up])};
}

static void refresh(ty_paint_state *state) {
    ty_mat3x4 from_eye = state->model;
    from_eye.m[0][3] -= state->eye.x;
    from_eye.m[1][3] -= state->eye.y;
    from_eye.m[2][3] -= state->eye.z;
    int rows = state->view == TY_VIEW_PERSPECTIVE ? 4 : 2;
    for (int row = 0; row < rows; row++) {
        const double *lens = state->lens.m[row];
        for (int column = 0; column < 4; column++)
            state->to_pixels.m[row][column] = lens[0] * from_eye.m[0][column] +
                                              lens[1] * from_eye.m[1][column] +
                                              lens[2] * from_eye.m[2][column];
        state->to_pixels.m[row][3] += lens[3];
    }
    ty_basis screen = basis_of(state->in_camera ? &state->screen : &state->to_pixels);
    state->upright = state->in_camera ? upright_in_camera(state, screen) : screen;
    state->line_scale = sqrt(fabs(ty_vec2_cross(screen.right, screen.down)));
}

void ty_painter_set_target(ty_painter *painter, ty_image *canvas, double width, double height,
                           double pixel_scale) {
    ty_paint_state *state = ty_painter_change(painter);
    ty_pixel_box whole = {0, 0, (int)ceil(width * pixel_scale), (int)ceil(height * pixel_scale)};
    ty_retain(canvas);
    ty_release(state->target);
    *state = (ty_paint_state){.style = state->style,
                              .scope = state->scope,
                              .target = canvas,
                              .width = width,
                              .height = height,
                              .clip = whole,
                              .outer_clip = whole,
                              .magnification = 1,
                              .lens = {{{pixel_scale, 0, 0, 0}, {0, pixel_scale, 0, 0}}},
                              .model = TY_MAT3X4_IDENTITY};
    refresh(state);
}

static int clamped_pixel(double at, int low, int high) {
    return at > low ? (int)ty_min(floor(at + 0.5), high) : low;
}

static void clip_around(ty_paint_state *state, const ty_vec2 corners[4]) {
    ty_vec2 low = corners[0], high = corners[0];
    for (int i = 1; i < 4; i++) {
        low = ty_vec2_min(low, corners[i]);
        high = ty_vec2_max(high, corners[i]);
    }
    ty_pixel_box outer = state->outer_clip;
    int left = clamped_pixel(low.x, outer.left, outer.right),
        top = clamped_pixel(low.y, outer.top, outer.bottom);
    state->clip = (ty_pixel_box){left, top, clamped_pixel(high.x, left, outer.right),
                                 clamped_pixel(high.y, top, outer.bottom)};
}

void ty_painter_clip(ty_painter *painter, ty_vec3 corner, ty_vec2 size) {
    ty_vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        ty_vec4 pixel = ty_painter_project(
            painter, ty_painter_step(painter, corner, size.x * (i & 1), size.y * (i >> 1)));
        double w = ty_max(pixel.w, 1e-9);
        corners[i] = (ty_vec2){pixel.x / w, pixel.y / w};
    }
    clip_around(ty_painter_change(painter), corners);
}

void ty_painter_unclip(ty_painter *painter) {
    ty_paint_state *state = ty_painter_change(painter);
    state->clip = state->outer_clip;
}

/* The script's transform of the screen, without its depth. */
static ty_mat4 flat_screen(const ty_paint_state *state) {
    const double(*m)[4] = state->to_pixels.m;
    return (ty_mat4){
        {{m[0][0], m[0][1], 0, m[0][3]}, {m[1][0], m[1][1], 0, m[1][3]}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
}

static void clip_to_viewport(ty_paint_state *state, ty_rect viewport) {
    ty_vec2 corners[4], origin = {state->screen.m[0][3], state->screen.m[1][3]};
    for (int i = 0; i < 4; i++)
        corners[i] = ty_vec2_add(origin, ty_basis_apply(basis_of(&state->screen),
                                                        viewport.x + viewport.width * (i & 1),
                                                        viewport.y + viewport.height * (i >> 1)));
    clip_around(state, corners);
    state->outer_clip = state->clip;
}

void ty_painter_set_camera(ty_painter *painter, const ty_camera *camera, ty_rect viewport) {
    ty_paint_state *state = ty_painter_change(painter);
    if (!state->in_camera) state->screen = flat_screen(state);
    state->in_camera = true;
    state->view = camera->view;
    state->eye = camera->position;
    state->magnification = ty_camera_magnification(camera, viewport);
    state->depth_pass = ++painter->depth_passes;
    state->lens = ty_mat4_mul(state->screen, ty_camera_lens(camera, viewport));
    state->model = TY_MAT3X4_IDENTITY;
    painter->flat_layers = 0;
    painter->flat_color = (ty_color){0};
    bool whole = viewport.x == 0 && viewport.y == 0 && viewport.width == state->width &&
                 viewport.height == state->height;
    if (!whole) clip_to_viewport(state, viewport);
    refresh(state);
}

void ty_painter_transform(ty_painter *painter, const ty_mat3x4 *matrix) {
    ty_paint_state *state = ty_painter_change(painter);
    state->model = ty_mat3x4_mul(state->model, *matrix);
    refresh(state);
}

ty_draw_settings ty_painter_settings(const ty_painter *painter, ty_draw_kind kind, ty_depth depth) {
    const ty_paint_state *state = painter->state;
    ty_shader *shader = state->style.shader;
    return (ty_draw_settings){.target = state->target,
                              .shader = shader,
                              .values = shader ? shader->values : NULL,
                              .clip = state->clip,
                              .kind = kind,
                              .blend = state->style.blend,
                              .depth = depth,
                              .depth_pass = depth == TY_DEPTH_IGNORE ? 0 : state->depth_pass};
}

ty_status ty_painter_clear(ty_painter *painter, ty_color color) {
    const ty_paint_state *state = ty_painter_change(painter);
    ty_draw_settings settings = {
        .target = state->target, .clip = state->clip, .kind = TY_DRAW_CLEAR, .clear = color};
    return ty_draw_list_select(&painter->list, &settings, NULL, 0);
}

void ty_painter_swap_list(ty_painter *painter, ty_draw_list *list) {
    ty_draw_list drawn = painter->list;
    painter->list = *list;
    *list = drawn;
    ty_draw_list_clear(&painter->list);
    painter->repeated_sprite = NULL;
}
