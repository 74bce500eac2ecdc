#include "host/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Terminals also obey U+0080 to U+009F. */
static size_t control_size(const unsigned char *text) {
    if (text[0] == 0xC2 && text[1] >= 0x80 && text[1] <= 0x9F) return 2;
    return (*text < ' ' && *text != '\n' && *text != '\t') || *text == 0x7F;
}

static size_t plain_length(const char *text) {
    size_t length = 0;
    while (!control_size((const unsigned char *)text + length)) length++;
    return length;
}

static void write_escaped(FILE *out, const char *text, size_t size) {
    for (const char *end = text + size; text < end;) {
        size_t plain = plain_length(text);
        (void)fwrite(text, 1, plain, out);
        text += plain;
        for (size_t left = control_size((const unsigned char *)text); left > 0 && text < end; left--)
            (void)fprintf(out, "\\x%02X", (unsigned char)*text++);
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
