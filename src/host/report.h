/* The program's own messages: one line each on stderr, after "tycho: ". */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Control characters other than newline and tab are written as \xNN, so no text can drive the terminal. */
__attribute__((format(printf, 1, 2))) void ty_report(const char *format, ...);

/* A line on stdout, escaped in the same way. A zero must follow the text. */
void ty_print_escaped(const char *text, size_t size);

/* Reports, and is false. */
#define ty_report_failure(...) (ty_report(__VA_ARGS__), false)
