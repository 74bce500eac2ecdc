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

/* The length of the UTF-8 byte-order mark that `bytes` starts with: 3 or 0. */
size_t ty_byte_order_mark(const char *bytes, size_t size);
