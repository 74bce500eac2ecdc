#include "host/files/names.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool ty_names_add(ty_names *names, const char *name) {
    char *copy = TY_RESERVE(*names, names->count + 2) ? strdup(name) : NULL;
    if (!copy) return false;
    names->items[names->count++] = copy;
    names->items[names->count] = NULL;
    return true;
}

bool ty_names_have(const ty_names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0) return true;
    return false;
}

void ty_names_clear(ty_names *names) {
    for (size_t i = 0; i < names->count; i++) free(names->items[i]);
    free((void *)names->items);
    *names = (ty_names){0};
}

bool ty_has_extension(const char *path, const char *const extensions[]) {
    const char *dot = strrchr(path, '.');
    for (; dot && *extensions; extensions++)
        if (strcasecmp(dot + 1, *extensions) == 0) return true;
    return false;
}
