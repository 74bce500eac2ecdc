#pragma once

#include <stdbool.h>
#include <string.h>

static inline bool ty_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}
