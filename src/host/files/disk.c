#include "host/files/disk.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
