#include "host/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static size_t plain_length(const char *text) {
    const unsigned char *end = (const unsigned char *)text;
    while ((*end >= ' ' && *end != 0x7F) || *end == '\n' || *end == '\t') end++;
    return (size_t)((const char *)end - text);
}

static void write_escaped(const char *text) {
    while (*text) {
        text += fwrite(text, 1, plain_length(text), stderr);
        if (*text) (void)fprintf(stderr, "\\x%02X", (unsigned char)*text++);
    }
}

void ty_report(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0) text = NULL;
    va_end(arguments);
    (void)fflush(stdout);
    (void)fputs("tycho: ", stderr);
    write_escaped(text ? text : format);
    (void)fputc('\n', stderr);
    free(text);
}
