/* The checksums of a zip's files. PhysicsFS does not look at them, and would pass on damaged bytes. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "core/list.h"

typedef struct {
    char *name;
    unsigned long sum;
} ty_zip_sum;

typedef TY_LIST(ty_zip_sum) ty_zip_sums;

/* Closes the file, which may be NULL. False if its directory cannot be read. Free the sums either way. */
bool ty_zip_sums_read(FILE *zip, ty_zip_sums *sums);
void ty_zip_sums_free(ty_zip_sums *sums);

/* Whether these bytes differ from what the zip says of that entry. */
bool ty_zip_entry_is_damaged(const ty_zip_sums *sums, const char *name, const void *bytes, size_t size);
