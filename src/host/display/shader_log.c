#include "host/display/shader_log.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/prefix.h"

enum { MOST_COMPLAINTS = 4, FIRST_OWN_LINE = 1000000 };

static const char *skip(const char *text, const char *start) {
    return ty_starts_with(text, start) ? text + strlen(start) : text;
}

/* Drivers write "0:12(5): error: ", "0(12) : error " or "ERROR: 0:12: ". Returns 0 when there is no number.
 */
static long read_line_number(const char **complaint) {
    const char *at = skip(*complaint, "ERROR: ");
    if (at[0] != '0' || (at[1] != ':' && at[1] != '(')) return 0;
    char *end;
    long line = strtol(at + 2, &end, 10);
    at = end + strcspn(end, ":\n");
    *complaint = skip(skip(skip(at, ":"), " "), "error: ");
    return line;
}

static const char *next_line(const char *text) { return skip(text + strcspn(text, "\n"), "\n"); }

static int length_of_line(const char *text) { return (int)strcspn(text, "\r\n"); }

static const char *source_line(const char *source, long line) {
    while (--line > 0 && *source) source = next_line(source);
    return source + strspn(source, " \t");
}

static int explain_one(const char *complaint, const char *name, const char *source, char *out, size_t size) {
    long line = read_line_number(&complaint);
    int length = length_of_line(complaint);
    if (line >= FIRST_OWN_LINE)
        return snprintf(out, size,
                        "%s: it must define vec4 effect(vec4 color, vec2 uv, vec2 pixel), close every brace "
                        "and have no main (%.*s)\n",
                        name, length, complaint);
    if (line <= 0) return snprintf(out, size, "%s: %.*s\n", name, length, complaint);
    const char *quoted = source_line(source, line);
    return snprintf(out, size, "%s:%ld: %.*s\n    %.*s\n", name, line, length, complaint,
                    length_of_line(quoted), quoted);
}

static bool is_worth_showing(const char *complaint, bool first) {
    long line = read_line_number(&complaint);
    return length_of_line(complaint) > 0 && skip(complaint, "warning") == complaint &&
           (first || line < FIRST_OWN_LINE);
}

void ty_shader_log_explain(const char *log, const char *name, const char *source, char *out, size_t size) {
    size_t used = 0;
    snprintf(out, size, "%s: the graphics driver refused it without saying why", name);
    for (int shown = 0; *log && shown < MOST_COMPLAINTS && used < size; log = next_line(log)) {
        if (!is_worth_showing(log, shown == 0)) continue;
        used += (size_t)explain_one(log, name, source, out + used, size - used);
        shown++;
    }
    if (used > 0 && used < size) out[used - 1] = '\0';
}
