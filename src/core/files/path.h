/* Paths inside a game: relative, with forward slashes. */
#pragma once

#include <stddef.h>

enum { TY_PATH_SIZE = 1024 };

/* One spelling for each place: no ".", "..", backslash, or doubled or outer slash. The top is "". */
typedef struct {
    char text[TY_PATH_SIZE];
} ty_path;

/* Returns NULL, or why `text` names nothing inside a game, as a phrase such as "it is too long". */
const char *ty_path_clean(const char *text, ty_path *path);
