#include "host/files/disk.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "bindings/files/files.h"
#include "core/list.h"

enum { BLOCK = 1 << 16 };

const char *ty_disk_read(const char *path, char **bytes, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) return strerror(errno);
    TY_LIST(char) text = {0};
    const char *reason = TY_RESERVE(text, BLOCK + 1) ? NULL : "there is not enough memory";
    while (!reason && !feof(file)) {
        text.count += fread(text.items + text.count, 1, BLOCK, file);
        text.items[text.count] = '\0';
        if (ferror(file)) reason = strerror(errno);
        if (text.count > TY_FILE_SIZE_LIMIT) reason = "it is larger than the limit of 1 GiB";
        if (!reason && !TY_RESERVE(text, text.count + BLOCK + 1)) reason = "there is not enough memory";
    }
    (void)fclose(file);
    if (reason) free(text.items);
    *bytes = reason ? NULL : text.items;
    *size = text.count;
    return reason;
}

static bool has_mark(const char *path, const char *mark, bool at_end) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file) return false;
    bool found = !at_end || fseek(file, -(long)strlen(mark), SEEK_END) == 0;
    while (found && *mark) found = fgetc(file) == (unsigned char)*mark++;
    (void)fclose(file);
    return found;
}

bool ty_disk_starts_with(const char *path, const char *mark) { return has_mark(path, mark, false); }
bool ty_disk_ends_with(const char *path, const char *mark) { return has_mark(path, mark, true); }

bool ty_disk_holds_other_than(const char *path, const char *mark) {
    struct stat status;
    bool has_contents = stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
    return has_contents && !ty_disk_starts_with(path, mark);
}
