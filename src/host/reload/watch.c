#include "host/reload/watch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Seconds that a file must lie still. An empty one is most likely half saved. */
static const double SETTLE = 0.015, SETTLE_EMPTY = 1;
enum { MOST_FILES = 4096 };

static ty_file_stamp stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return (ty_file_stamp){0};
    return (ty_file_stamp){(int64_t)status.st_ino, status.st_size, status.st_mtim.tv_sec,
                           status.st_mtim.tv_nsec};
}

static bool stamps_equal(ty_file_stamp a, ty_file_stamp b) { return memcmp(&a, &b, sizeof a) == 0; }

static ty_watched_file *find_or_add(ty_watch *watch, const char *folder, const char *path) {
    for (size_t i = 0; i < watch->count; i++)
        if (strcmp(watch->items[i].path, path) == 0) return &watch->items[i];
    ty_watched_file file = {0};
    if (watch->count == MOST_FILES || !TY_RESERVE(*watch, watch->count + 1)) return NULL;
    if (asprintf(&file.full_path, "%s/%s", folder, path) < 0) return NULL;
    file.path = file.full_path + strlen(folder) + 1;
    file.handled = file.seen = stamp_of(file.full_path);
    watch->items[watch->count] = file;
    return &watch->items[watch->count++];
}

void ty_watch_add(ty_watch *watch, const char *folder, const char *path, bool is_read) {
    ty_watched_file *file = find_or_add(watch, folder, path);
    if (!file || file->was_read || !is_read) return;
    file->was_read = true;
    file->handled = file->seen = stamp_of(file->full_path);
}

void ty_watch_ignore(ty_watch *watch, const char *folder, const char *disk_path) {
    char *real = realpath(disk_path, NULL);
    size_t length = strlen(folder);
    bool is_inside = real && strncmp(real, folder, length) == 0 && real[length] == '/';
    ty_watched_file *file = is_inside ? find_or_add(watch, folder, real + length + 1) : NULL;
    if (file) file->ignored = true;
    free(real);
}

void ty_watch_scan(ty_watch *watch, double now) {
    for (size_t i = 0; i < watch->count; i++) {
        ty_watched_file *file = &watch->items[i];
        ty_file_stamp stamp = stamp_of(file->full_path);
        if (!stamps_equal(stamp, file->seen)) file->seen_since = now;
        file->seen = stamp;
    }
}

bool ty_watch_take(ty_watch *watch, double now, ty_path *path, bool *was_read) {
    for (size_t i = watch->count; i-- > 0;) {
        ty_watched_file *file = &watch->items[i];
        bool is_missing = stamps_equal(file->seen, (ty_file_stamp){0});
        if (file->ignored || is_missing || stamps_equal(file->seen, file->handled)) continue;
        if (now < file->seen_since + (file->seen.size == 0 ? SETTLE_EMPTY : SETTLE)) continue;
        file->handled = file->seen;
        (void)snprintf(path->text, sizeof path->text, "%s", file->path);
        *was_read = file->was_read;
        return true;
    }
    return false;
}

void ty_watch_clear(ty_watch *watch) {
    for (size_t i = 0; i < watch->count; i++) free(watch->items[i].full_path);
    free(watch->items);
    *watch = (ty_watch){0};
}
