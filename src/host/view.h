/* What the user sees: the window, and in it the game, its error, notices and the overlay. */
#pragma once

#include <lua.h>
#include <stdbool.h>

struct ty_host;

/* All zeros at the start. Times are those of ty_clock_now. */
typedef struct {
    bool has_no_screen, vsync;
    bool is_hidden;    /* the window, at a prompt that has stopped drawing */
    bool was_closed;   /* by the user, since the last line at the prompt */
    double next_still; /* when a picture that does not change is shown again */
    bool has_overlay, overlay_is_fresh;
    double collection_seconds; /* since the last frame */
    char notice[512];
    double notice_until;
} ty_view;

/* Makes the screen follow tycho.config. May raise. */
void ty_view_open(lua_State *L);

/* Sets the screen as tycho.config has it now. May raise. */
void ty_view_configure(lua_State *L);

/* Opens, hides or shows the window as the game needs, and takes in its events. */
void ty_view_poll(struct ty_host *host);

/* Draws the game or its error. An error that nobody could see or mend ends the run. */
void ty_view_show(struct ty_host *host);

/* Tells the user on stderr, and in the window for a moment. A warning stays until the next notice. */
__attribute__((format(printf, 2, 3))) void ty_view_notice(struct ty_host *host, const char *format, ...);
#define ty_view_warn(host, ...) (ty_view_notice(host, __VA_ARGS__), (host)->view.notice_until = HUGE_VAL)

void ty_view_toggle_overlay(ty_view *view);
