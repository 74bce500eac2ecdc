#include "bindings/storage/slots.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bindings/files/folders.h"
#include "core/save/frame.h"

static const char UNFINISHED[] = ".unfinished";
enum { BLOCK = 4096 }; /* what even an empty file costs, for the quota */

const char *ty_slot_name_problem(const char *name, size_t size) {
    if (size == 0) return "it is empty";
    if (size > TY_SLOT_NAME_LIMIT) return "it is longer than 200 bytes";
    if (name[0] == '.') return "it starts with a dot";
    for (size_t i = 0; i < size; i++) {
        if (name[i] == '/' || name[i] == '\\') return "it holds a slash";
        if ((unsigned char)name[i] < ' ') return "it holds a control character";
    }
    return NULL;
}

typedef struct {
    char text[TY_SLOT_NAME_LIMIT + sizeof TY_PREVIOUS_ENDING];
} file_name;

static file_name name_of(const char *slot, const char *ending) {
    file_name name;
    (void)snprintf(name.text, sizeof name.text, "%s%s", slot, ending);
    return name;
}

static int open_folder(const char *folder) { return open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC); }

/* Closes a descriptor on the way out with a result. */
static int closing(int descriptor, int error) { return close(descriptor) != 0 && !error ? errno : error; }

/* Not blocking, since a pipe by that name would never open. */
static int read_in(int folder, const char *name, uint8_t *bytes, size_t room, size_t *size) {
    int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return errno;
    struct stat status;
    if (fstat(file, &status) != 0) return closing(file, errno);
    if (!S_ISREG(status.st_mode)) return closing(file, S_ISDIR(status.st_mode) ? EISDIR : EINVAL);
    if (status.st_size > TY_SAVE_LIMIT) return closing(file, EFBIG);
    *size = (size_t)status.st_size;
    for (size_t done = 0, wanted = room < *size ? room : *size; done < wanted;) {
        ssize_t count = read(file, bytes + done, wanted - done);
        if (count == 0 || (count < 0 && errno != EINTR)) return closing(file, count ? errno : EIO);
        if (count > 0) done += (size_t)count;
    }
    return closing(file, 0);
}

int ty_slot_read(const char *folder, const char *name, const char *ending, uint8_t *bytes, size_t room,
                 size_t *size) {
    int opened = open_folder(folder);
    return opened < 0 ? errno
                      : closing(opened, read_in(opened, name_of(name, ending).text, bytes, room, size));
}

static int inspect(int folder, const char *name, ty_save_health *health) {
    size_t room = 0, size = 0;
    *health = TY_SAVE_DAMAGED;
    int error = read_in(folder, name, NULL, 0, &room);
    if (error) return error == ENOENT ? 0 : error;
    uint8_t *bytes = malloc(room + 1);
    error = bytes ? read_in(folder, name, bytes, room, &size) : ENOMEM;
    if (!error && size == room) *health = ty_save_inspect(bytes, size);
    free(bytes);
    return error;
}

static int write_in(int folder, const char *name, const uint8_t *bytes, size_t size) {
    (void)unlinkat(folder, name, 0);
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) return errno;
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file, bytes + done, size - done);
        if (count < 0 && errno != EINTR) return closing(file, errno);
        if (count > 0) done += (size_t)count;
    }
    return closing(file, fsync(file) != 0 ? errno : 0);
}

/* The bytes of the folder's files, but for the one that is about to be replaced. */
static size_t bytes_kept(const char *folder, const char *replaced) {
    DIR *entries = opendir(folder);
    size_t total = 0;
    struct stat status;
    for (struct dirent *entry; entries && (entry = readdir(entries));) {
        if (entry->d_name[0] == '.' || strcmp(entry->d_name, replaced) == 0) continue;
        if (fstatat(dirfd(entries), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            total += (size_t)status.st_size + BLOCK;
    }
    if (entries) closedir(entries);
    return total;
}

/* Only a whole save becomes the previous one. Between the two renames, that is what loads. */
static int replace(int folder, const char *slot, const uint8_t *bytes, size_t size) {
    file_name current = name_of(slot, TY_SAVE_ENDING), previous = name_of(slot, TY_PREVIOUS_ENDING);
    ty_save_health health, previous_health = TY_SAVE_DAMAGED;
    int error = inspect(folder, current.text, &health);
    if (!error && health == TY_SAVE_DAMAGED) (void)inspect(folder, previous.text, &previous_health);
    if (health == TY_SAVE_NEWER || previous_health == TY_SAVE_NEWER) return EPROTONOSUPPORT;
    if (!error) error = write_in(folder, UNFINISHED, bytes, size);
    if (!error && health == TY_SAVE_WHOLE && renameat(folder, current.text, folder, previous.text) != 0)
        error = errno;
    if (!error && renameat(folder, UNFINISHED, folder, current.text) != 0) error = errno;
    (void)(error ? unlinkat(folder, UNFINISHED, 0) : fsync(folder));
    return error;
}

int ty_slot_write(const char *folder, const char *name, const uint8_t *bytes, size_t size, size_t quota) {
    if (quota && bytes_kept(folder, name_of(name, TY_PREVIOUS_ENDING).text) + size + BLOCK > quota)
        return EDQUOT;
    int error = ty_make_folders(folder, 0777), opened = error ? -1 : open_folder(folder);
    if (opened < 0) return error ? error : errno;
    /* Two copies of a game take turns, but one that is frozen holds the other up for two seconds at most. */
    for (int tries = 0; flock(opened, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; tries++) {
        if (tries == 2000) return closing(opened, EBUSY);
        usleep(1000);
    }
    return closing(opened, replace(opened, name, bytes, size));
}

/* The previous one goes first, or a crash in between would bring it back. */
int ty_slot_delete(const char *folder, const char *name) {
    int opened = open_folder(folder);
    if (opened < 0) return errno;
    int previous = unlinkat(opened, name_of(name, TY_PREVIOUS_ENDING).text, 0) ? errno : 0;
    if (previous && previous != ENOENT) return closing(opened, previous);
    int current = unlinkat(opened, name_of(name, TY_SAVE_ENDING).text, 0) ? errno : 0;
    return closing(opened, current == ENOENT ? previous : current);
}

/* The length of the slot's name in a file's name, or 0. */
static size_t slot_length(const struct dirent *entry) {
    const char *ending = strrchr(entry->d_name, '.');
    if (!ending || (strcmp(ending, TY_SAVE_ENDING) != 0 && strcmp(ending, TY_PREVIOUS_ENDING) != 0)) return 0;
    size_t length = (size_t)(ending - entry->d_name);
    return ty_slot_name_problem(entry->d_name, length) ? 0 : length;
}

static int is_slot(const struct dirent *entry) { return slot_length(entry) > 0; }

static int by_slot(const struct dirent **a, const struct dirent **b) {
    size_t first = slot_length(*a), second = slot_length(*b);
    int order = memcmp((*a)->d_name, (*b)->d_name, first < second ? first : second);
    return order ? order : (first > second) - (first < second);
}

int ty_slot_list(const char *folder, char *names, size_t room, size_t *size) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_slot, by_slot);
    *size = 0;
    if (count < 0) return errno == ENOENT ? 0 : errno;
    for (int i = 0; i < count; i++) {
        size_t length = slot_length(entries[i]);
        bool again = i + 1 < count && by_slot((const struct dirent **)&entries[i],
                                              (const struct dirent **)&entries[i + 1]) == 0;
        if (!again && *size + length < room)
            (void)snprintf(names + *size, length + 1, "%s", entries[i]->d_name);
        if (!again) *size += length + 1;
        free(entries[i]);
    }
    free((void *)entries);
    return 0;
}
