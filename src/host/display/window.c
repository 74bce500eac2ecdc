#include "host/display/window.h"

#include <epoxy/gl.h>
#include <stdio.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static const char *failure(const char *what) {
    static char reason[512];
    snprintf(reason, sizeof reason, "%s (%s)", what, SDL_GetError());
    return reason;
}

static bool driver_is(const char *name) { return SDL_strcmp(SDL_GetCurrentVideoDriver(), name) == 0; }

static bool start_video(bool headless) {
    if (SDL_WasInit(SDL_INIT_VIDEO) && headless && !driver_is("offscreen")) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (SDL_WasInit(SDL_INIT_VIDEO)) return true;
    if (headless) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    return SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
}

/* With no display SDL falls back on a driver that shows nothing, which counts only if the user chose it. */
bool ty_window_has_screen(void) {
    if (!start_video(false)) return false;
    const char *chosen = SDL_getenv("SDL_VIDEODRIVER");
    return !driver_is("dummy") && (!driver_is("offscreen") || (chosen && *chosen));
}

static void close_context(ty_window *window) {
    if (window->context) SDL_GL_DeleteContext(window->context);
    if (window->handle) SDL_DestroyWindow(window->handle);
    *window = (ty_window){0};
}

/* Drivers take and free megabytes each frame. Were these handed back to the system each time, the page faults
   would cost more than the drawing. */
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

const char *ty_window_start(ty_window *window, bool headless, const ty_display_options *options) {
    if (!start_video(headless)) return failure("cannot reach the display");
    keep_freed_memory();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window->handle = SDL_CreateWindow(options->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      headless ? 1 : options->width, headless ? 1 : options->height,
                                      SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->handle) window->context = SDL_GL_CreateContext(window->handle);
    if (window->context && epoxy_gl_version() >= 33) return NULL;
    const char *reason =
        failure("drawing needs OpenGL 3.3, which this machine's graphics driver does not offer");
    close_context(window);
    return reason;
}

/* The driver stays loaded until the process ends: unloading it takes time, and Mesa leaks when it is. */
void ty_window_close(ty_window *window) {
    if (window->context) SDL_GL_LoadLibrary(NULL);
    close_context(window);
}

/* A small screen of pixel art starts enlarged, to about the default window's size. */
static int starting_zoom(const ty_display_options *options) {
    if (options->scaling != TY_SCALING_PIXEL) return 1;
    return SDL_max(1, SDL_min(1280 / options->width, 720 / options->height));
}

void ty_window_apply(ty_window *window, const ty_display_options *old, const ty_display_options *options) {
    bool first = !window->shown;
    int zoom = starting_zoom(options);
    SDL_SetWindowTitle(window->handle, options->title);
    if (first || old->width != options->width || old->height != options->height || starting_zoom(old) != zoom)
        SDL_SetWindowSize(window->handle, options->width * zoom, options->height * zoom);
    SDL_SetWindowResizable(window->handle, options->resizable ? SDL_TRUE : SDL_FALSE);
    if (first) {
        SDL_SetWindowPosition(window->handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
        SDL_ShowWindow(window->handle);
    }
    SDL_SetWindowFullscreen(window->handle, options->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_GL_SetSwapInterval(options->vsync);
    window->shown = true;
}

ty_screen_layout ty_window_layout(const ty_window *window, const ty_display_options *options) {
    ty_window_size size = {options->width, options->height, options->width, options->height};
    if (window->shown) {
        SDL_GetWindowSize(window->handle, &size.width, &size.height);
        SDL_GL_GetDrawableSize(window->handle, &size.pixel_width, &size.pixel_height);
    }
    return ty_layout_screen(options->scaling, options->width, options->height, size);
}
