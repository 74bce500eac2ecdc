/* Notices when files are saved, by asking for their times. That works on every file system, and for editors
 * that save by renaming. */
#pragma once

#include <stdint.h>

#include "core/files/path.h"
#include "core/list.h"

/* All zeros for a file that is missing. */
typedef struct {
    int64_t inode, size, seconds, nanoseconds;
} ty_file_stamp;

typedef struct {
    char *path, *full_path;
    ty_file_stamp handled, seen;
    double seen_since;
    bool was_read; /* rather than only looked for */
    bool ignored;
} ty_watched_file;

/* Empty when zeroed. */
typedef TY_LIST(ty_watched_file) ty_watch;

/* Call before reading the file, so that no later save is missed. */
void ty_watch_add(ty_watch *watch, const char *folder, const char *path, bool is_read);

/* Stops reporting the file at this path on disk, whether or not it is watched yet. */
void ty_watch_ignore(ty_watch *watch, const char *folder, const char *disk_path);

/* Looks at every file once. */
void ty_watch_scan(ty_watch *watch, double now);

/* Gives a file that was saved and has since lain still, the last added first. False when there is none. */
bool ty_watch_take(ty_watch *watch, double now, ty_path *path, bool *was_read);

void ty_watch_clear(ty_watch *watch);
