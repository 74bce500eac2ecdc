/* Files that the command line names, which may be anywhere, and may be pipes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Returns NULL, with `*bytes` from malloc and a zero after the last; or the reason that it failed. */
const char *ty_disk_read(const char *path, char **bytes, size_t *size);

/* False for a pipe, which is left unread. */
bool ty_disk_starts_with(const char *path, const char *mark);
bool ty_disk_ends_with(const char *path, const char *mark);

/* Whether writing there would destroy a file of another kind than those that start with the mark. */
bool ty_disk_holds_other_than(const char *path, const char *mark);
