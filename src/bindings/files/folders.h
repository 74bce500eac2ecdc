/* Folders on disk. */
#pragma once

#include <sys/types.h>

/* Makes the folder and any that are missing on the way to it. Returns 0 or an errno. */
int ty_make_folders(const char *folder, mode_t mode);
