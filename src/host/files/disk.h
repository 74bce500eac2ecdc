/* Files that the command line names, which may be anywhere, and may be pipes. */
#pragma once

#include <stddef.h>

/* Returns NULL, with `*bytes` from malloc and a zero after the last; or the reason that it failed. */
const char *ty_disk_read(const char *path, char **bytes, size_t *size);
