/* Files compiled into the binary by cmake/embed.cmake. */
#pragma once

#include <stddef.h>
#include <string.h>

/* A list of these ends with a NULL name. A zero byte follows `data`. */
typedef struct {
    const char *name, *data;
    size_t size;
} ty_embedded_file;

static inline const ty_embedded_file *ty_embedded_find(const ty_embedded_file *files, const char *name) {
    for (; files->name; files++)
        if (strcmp(files->name, name) == 0) return files;
    return NULL;
}
