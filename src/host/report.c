#include "host/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t plain_length(const char *text) {
    const unsigned char *end = (const unsigned char *)text;
    while ((*end >= ' ' && *end != 0x7F) || *end == '\n' || *end == '\t') end++;
    return (size_t)((const char *)end - text);
}

static void write_escaped(FILE *out, const char *text, size_t size) {
    for (const char *end = text + size; text < end;) {
        size_t plain = plain_length(text);
        (void)fwrite(text, 1, plain, out);
        text += plain;
        if (text < end) (void)fprintf(out, "\\x%02X", (unsigned char)*text++);
    }
    (void)fputc('\n', out);
}

void ty_print_escaped(const char *text, size_t size) {
    write_escaped(stdout, text, size);
    (void)fflush(stdout);
}

void ty_report(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0) text = NULL;
    va_end(arguments);
    (void)fflush(stdout);
    (void)fputs("tycho: ", stderr);
    write_escaped(stderr, text ? text : format, strlen(text ? text : format));
    free(text);
}
