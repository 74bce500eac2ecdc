#pragma once

#include <stddef.h>

/* Rewrites a driver's first few complaints as "NAME:LINE: what", each above the line that it is about. */
void ty_shader_log_explain(const char *log, const char *name, const char *source, char *out, size_t size);
