/* The terminal that the prompt shares with the game's output. There is one for the process. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Takes the terminal, if input and output are one. From then on its modes are put back on every way out,
 * and stdout and stderr make way for the line being typed. Call it before a Lua state takes those two. */
void ty_terminal_open(void);
bool ty_terminal_is_open(void);

bool ty_terminal_has_color(void);
bool ty_terminal_is_dumb(void);
int ty_terminal_columns(void);

/* Writes straight to the screen. */
FILE *ty_terminal_output(void);

/* `hide(data)` is called before other output, to take the typed line off the screen. NULL for nothing. */
void ty_terminal_on_output(void (*hide)(void *), void *data);

/* Moves to the start of a line, if the last output left one unfinished. */
void ty_terminal_end_line(void);

/* Whether the window has changed size, or the program has been suspended, since the last call. */
bool ty_terminal_was_disturbed(void);
