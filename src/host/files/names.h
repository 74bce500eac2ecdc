/* Names of files. */
#pragma once

#include <stdbool.h>

#include "core/list.h"

/* Empty when zeroed. It owns its names, and a NULL follows the last. */
typedef TY_LIST(char *) ty_names;

/* Adds a copy; false when out of memory. */
bool ty_names_add(ty_names *names, const char *name);
bool ty_names_have(const ty_names *names, const char *name);
void ty_names_clear(ty_names *names);

/* In either case. The extensions have no dot, and end with NULL. */
bool ty_has_extension(const char *path, const char *const extensions[]);
#define TY_HAS_EXTENSION(path, ...) ty_has_extension(path, (const char *const[]){__VA_ARGS__, NULL})
