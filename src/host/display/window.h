/* SDL's window and its GL context. Failures return their reason. */
#pragma once

#include <SDL.h>

#include "host/display/display.h"

/* All zeros is one that has not started. */
typedef struct {
    SDL_Window *handle;
    SDL_GLContext context;
    bool shown;
} ty_window;

bool ty_window_has_screen(void);
/* Makes it, hidden, with its context current. */
const char *ty_window_start(ty_window *window, bool headless, const ty_display_options *options);
void ty_window_close(ty_window *window);
/* Shows it. `old` holds the options that it was last given, if it is shown already. */
void ty_window_apply(ty_window *window, const ty_display_options *old, const ty_display_options *options);

ty_screen_layout ty_window_layout(const ty_window *window, const ty_display_options *options);
