/* When ticks and frames happen. Ticks come at the game's fixed rate, and frames at the monitor's. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct ty_host;

/* What the game asks for, read after each tick. */
typedef struct {
    bool busy, draws;
    double dt, scale;
} ty_game_wishes;

/* All zeros at the start. Times are those of ty_clock_now. */
typedef struct {
    ty_game_wishes game;
    int64_t ticks;     /* run so far */
    double owed;       /* ticks that are due, and the part of the next one that has passed */
    double last_frame; /* when it began */
    double next_frame;
    bool started, paused;
    bool line_waits; /* a line at the prompt, for which ticks run even when paused */
} ty_loop;

/* Runs frames until the game ends. */
void ty_loop_run(struct ty_host *host);

/* One frame: input, the ticks that are due, and drawing. The next is due at `next_frame`. */
void ty_loop_frame(struct ty_host *host);

/* Carries out what a line at the prompt asked for, such as to quit or restart. */
void ty_loop_after_line(struct ty_host *host);
