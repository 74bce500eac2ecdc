/* Standard input, read without ever holding up the game: while there is nothing to read, frames run. */
#pragma once

#include "host/host.h"

/* What comes instead of a byte. */
enum { TY_READ_END = -1, TY_READ_CANCEL = -2, TY_READ_LATER = -3 };

typedef struct {
    ty_host *host;
    unsigned char bytes[4096];
    size_t next, count;
} ty_reader;

typedef TY_LIST(char) ty_line;

/* The next byte if there is one. Otherwise it runs a frame or sleeps until one is due, and gives
 * TY_READ_LATER; TY_READ_CANCEL for Ctrl-C; or TY_READ_END, when the input or the run has ended. */
int ty_reader_next(ty_reader *reader);

/* The same waiting, with no eye on the input. */
int ty_reader_idle(ty_host *host);

/* Reads a line with no editing. Gives 0, TY_READ_CANCEL or TY_READ_END. */
int ty_reader_line(ty_reader *reader, ty_line *line);

bool ty_line_append(ty_line *line, const char *bytes, size_t size);
