#include "host/display/display.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/draw/notices.h"
#include "core/utf8.h"
#include "host/display/faces.h"
#include "host/display/pictures.h"
#include "host/display/state.h"

/* A picture that does not change is still shown this often, in case the window was covered. */
enum { REFRESH_MILLISECONDS = 100 };

static bool succeeds(ty_display *display, const char *reason) {
    if (reason) snprintf(display->error, sizeof display->error, "%s", reason);
    return !reason;
}

/* The size holds still while a script draws. */
static void update_layout(ty_display *display) {
    ty_painter *painter = display->service.painter;
    if (display->in_frame || ty_painter_is_drawing(painter)) return;
    ty_screen_layout layout = display->layout = ty_window_layout(&display->window, &display->options);
    ty_painter_set_target(painter, NULL, layout.width, layout.height, layout.pixel_scale);
}

ty_display *ty_display_create(bool headless) {
    ty_display *display = calloc(1, sizeof *display);
    if (!display) return NULL;
    display->headless = headless;
    ty_display_serve(display);
    if (ty_face_open_default(&display->service.default_face) ||
        ty_painter_create(display->service.default_face, &display->service.painter) != TY_OK) {
        ty_display_destroy(display);
        return NULL;
    }
    ty_display_options options = ty_display_defaults();
    ty_display_configure(display, &options);
    ty_display_reset(display);
    return display;
}

void ty_display_destroy(ty_display *display) {
    if (!display) return;
    ty_draw_list_free(&display->last_frame);
    ty_painter_destroy(display->service.painter);
    ty_release(display->service.default_face);
    ty_surface_destroy(display->screen);
    if (display->window.context) ty_renderer_close(&display->renderer);
    ty_window_close(&display->window);
    free(display);
}

ty_gfx_service *ty_display_service(ty_display *display) { return &display->service; }

const char *ty_display_error(const ty_display *display) { return display->error; }

static void drop_frame(ty_display *display) {
    ty_painter_unwind(display->service.painter);
    ty_draw_list_clear(&display->service.painter->list);
    display->service.painter->depth_passes = 0;
    display->in_frame = display->partly_rendered = false;
}

void ty_display_reset(ty_display *display) {
    drop_frame(display);
    display->service.background = TY_BLACK;
    ty_painter_set_style(display->service.painter, ty_style_defaults(display->service.default_face));
}

static void apply_options(ty_display *display) {
    ty_window_apply(&display->window, &display->applied, &display->options);
    display->applied = display->options;
}

/* Cuts a long one between characters. SDL could, but it is not loaded until there is a window. */
static void set_title(ty_display *display, const char *title) {
    size_t length = ty_utf8_prefix(title, strlen(title), sizeof display->title - 1);
    memcpy(display->title, title, length);
    display->title[length] = '\0';
}

void ty_display_configure(ty_display *display, const ty_display_options *options) {
    if (options->title != display->title) set_title(display, options->title);
    display->options = *options;
    display->options.title = display->title;
    if (display->window.shown) apply_options(display);
    update_layout(display);
    if (display->window.shown) return;
    display->reported_width = options->width;
    display->reported_height = options->height;
}

bool ty_display_has_screen(void) { return ty_window_has_screen(); }

void ty_display_make_headless(ty_display *display) { display->headless = true; }

const char *ty_display_start_gl(ty_display *display) {
    if (display->window.context) return NULL;
    const char *reason = ty_window_start(&display->window, display->headless, &display->options);
    if (!reason) ty_renderer_open(&display->renderer);
    return reason;
}

bool ty_display_open(ty_display *display) {
    if (display->headless || display->window.shown) return true;
    if (!succeeds(display, ty_display_start_gl(display))) return false;
    apply_options(display);
    update_layout(display);
    return true;
}

bool ty_display_is_open(const ty_display *display) { return display->window.shown; }

void ty_display_hide(ty_display *display, bool hidden) {
    (hidden ? SDL_HideWindow : SDL_ShowWindow)(display->window.handle);
}

void ty_display_begin(ty_display *display) {
    ty_painter *painter = display->service.painter;
    drop_frame(display);
    update_layout(display);
    display->in_frame = true;
    ty_painter_enter(painter, &display->frame_scope);
    ty_painter_clear(painter, display->service.background);
}

bool ty_display_end(ty_display *display) {
    ty_painter *painter = display->service.painter;
    int left_open = ty_painter_leave(painter, display->frame_scope);
    ty_painter_enter(painter, &display->frame_scope);
    ty_painter_set_style(painter, ty_style_defaults(display->service.default_face));
    if (left_open == 0) return true;
    snprintf(display->error, sizeof display->error, "draw ended with %d more gfx.push than gfx.pop",
             left_open);
    return false;
}

void ty_display_overlay(ty_display *display, const char *text) {
    ty_draw_banner(display->service.painter, text);
}

static const char *fit_screen(ty_display *display, const ty_screen_layout *layout) {
    ty_surface *screen = display->screen;
    if (screen && screen->width == layout->pixel_width && screen->height == layout->pixel_height) return NULL;
    ty_surface_destroy(screen);
    display->screen = NULL;
    return ty_surface_create(layout->pixel_width, layout->pixel_height, &display->screen);
}

/* Only a frame with 3D in it pays for multisampling. `fresh` is for a list that starts its frame. */
static const char *render(ty_display *display, const ty_draw_list *list, const ty_screen_layout *layout,
                          bool fresh) {
    const char *reason = ty_display_start_gl(display);
    if (!reason) reason = fit_screen(display, layout);
    if (reason) return reason;
    if (fresh) {
        display->screen->smooth = false;
        display->screen->depth_pass = 0;
    }
    if (list->screen_has_depth) reason = ty_surface_smooth(display->screen, !fresh);
    return reason ? reason
                  : ty_renderer_submit(&display->renderer, list, display->screen, layout->pixel_scale);
}

const char *ty_display_flush(ty_display *display) {
    ty_painter *painter = display->service.painter;
    if (!painter->list.paints_canvas) return NULL;
    const char *reason = display->in_frame
                             ? render(display, &painter->list, &display->layout, !display->partly_rendered)
                             : ty_renderer_submit(&display->renderer, &painter->list, NULL, 1);
    display->partly_rendered = display->in_frame;
    display->last_repeats = false;
    ty_painter_change(painter);
    ty_draw_list_clear(&painter->list);
    return reason;
}

static void show(ty_display *display) {
    const ty_screen_layout *layout = &display->last_layout;
    ty_pixel_box to = layout->shown;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, display->screen->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    if (display->options.scaling != TY_SCALING_RESIZE) glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 0, 0, 1});
    glBlitFramebuffer(0, 0, layout->pixel_width, layout->pixel_height, to.left,
                      layout->window_height - to.top, to.right, layout->window_height - to.bottom,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    SDL_GL_SwapWindow(display->window.handle);
    display->shown_at = SDL_GetTicks64();
}

static bool repeats_last_frame(const ty_display *display) {
    const ty_screen_layout *now = &display->layout, *last = &display->last_layout;
    return display->last_repeats && now->pixel_width == last->pixel_width &&
           now->pixel_height == last->pixel_height &&
           ty_draw_list_equal(&display->service.painter->list, &display->last_frame);
}

bool ty_display_present(ty_display *display) {
    if (!ty_display_open(display)) return false;
    ty_painter *painter = display->service.painter;
    bool repeats = repeats_last_frame(display), fresh = !display->partly_rendered;
    bool uses_canvas = painter->list.paints_canvas || !fresh;
    ty_painter_swap_list(painter, &display->last_frame);
    drop_frame(display);
    display->last_layout = display->layout;
    display->last_rendered = display->last_repeats = false;
    if (display->headless && !uses_canvas) return true;
    if (!repeats && !succeeds(display, render(display, &display->last_frame, &display->layout, fresh)))
        return false;
    display->last_rendered = true;
    display->last_repeats = !uses_canvas;
    if (!display->headless && (!repeats || SDL_GetTicks64() - display->shown_at >= REFRESH_MILLISECONDS))
        show(display);
    return true;
}

bool ty_display_show_error(ty_display *display, const char *text) {
    ty_display_begin(display);
    ty_display_end(display);
    ty_draw_error_page(display->service.painter, text);
    return ty_display_present(display);
}

static const char *write_screen(const ty_surface *screen, const char *path) {
    uint8_t *pixels = malloc(3 * (size_t)screen->width * (size_t)screen->height);
    if (!pixels) return "not enough memory";
    glBindFramebuffer(GL_READ_FRAMEBUFFER, screen->framebuffer);
    glReadPixels(0, 0, screen->width, screen->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    const char *reason = ty_picture_write_png(path, pixels, screen->width, screen->height, 3);
    free(pixels);
    return reason;
}

bool ty_display_screenshot(ty_display *display, const char *path) {
    const char *reason = NULL;
    if (display->last_layout.width == 0) {
        ty_display_begin(display);
        ty_painter_swap_list(display->service.painter, &display->last_frame);
        drop_frame(display);
        display->last_layout = display->layout;
    }
    if (!display->last_rendered) reason = render(display, &display->last_frame, &display->last_layout, true);
    display->last_rendered = !reason;
    if (!reason) reason = write_screen(display->screen, path);
    if (reason)
        snprintf(display->error, sizeof display->error, "cannot write the screenshot %s: %s", path, reason);
    return !reason;
}

bool ty_display_poll_resize(ty_display *display) {
    update_layout(display);
    bool changed = display->layout.width != display->reported_width ||
                   display->layout.height != display->reported_height;
    display->reported_width = display->layout.width;
    display->reported_height = display->layout.height;
    return changed;
}

void ty_display_size(const ty_display *display, int *width, int *height) {
    *width = display->layout.width;
    *height = display->layout.height;
}

void ty_display_to_screen(const ty_display *display, double *x, double *y) {
    ty_screen_layout layout =
        ty_window_layout(&display->window, &display->options); /* it may just have changed */
    ty_layout_to_screen(&layout, x, y);
}

int ty_display_refresh_rate(const ty_display *display) {
    SDL_DisplayMode mode;
    bool known = display->window.shown &&
                 SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(display->window.handle), &mode) == 0;
    return known && mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}
