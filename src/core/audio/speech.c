#include "core/audio/speech.h"

#include <stdlib.h>
#include <string.h>

#include "core/utf8.h"

static const double CAPTION_LINGER = 2; /* seconds */

/* Text */

static bool is_blank(uint32_t code) { return code <= ' ' || (code >= 0x7F && code < 0xA0) || code == 0xFEFF; }

char *ty_speech_clean(const char *text, size_t size) {
    static const char REPLACEMENT[] = "\xEF\xBF\xBD";
    char *line = malloc(3 * size + 1);
    if (!line) return NULL;
    size_t length = 0;
    for (size_t at = 0, start = 0; at < size; start = at) {
        uint32_t code = ty_utf8_next(text, size, &at);
        if (!is_blank(code)) {
            size_t count = code == TY_UTF8_REPLACEMENT ? 3 : at - start;
            memcpy(line + length, code == TY_UTF8_REPLACEMENT ? REPLACEMENT : text + start, count);
            length += count;
        } else if (length > 0 && line[length - 1] != ' ') {
            line[length++] = ' ';
        }
    }
    line[length - (length > 0 && line[length - 1] == ' ')] = '\0';
    return line;
}

/* To Speech Dispatcher a leading dot is part of the protocol, and to eSpeak [[ starts phonemes. */
char *ty_speech_escape(const char *line) {
    char *escaped = malloc(2 * strlen(line) + 2), *to = escaped;
    if (!escaped) return NULL;
    if (line[0] == '.') *to++ = ' ';
    for (; *line; line++) {
        *to++ = *line;
        if (line[0] == '[' && line[1] == '[') *to++ = ' ';
    }
    *to = '\0';
    return escaped;
}

double ty_speech_seconds(const char *line) {
    size_t letters = 0;
    for (size_t at = 0, size = strlen(line); at < size; letters++) ty_utf8_next(line, size, &at);
    return 0.3 + 0.06 * (double)letters;
}

/* Without memory for it, the copy is NULL. */
static void set_copy(char **copy, const char *text) {
    free(*copy);
    *copy = text ? malloc(strlen(text) + 1) : NULL;
    if (*copy) memcpy(*copy, text, strlen(text) + 1);
}

/* The queue */

static bool is_over(const ty_speech_line *line) { return line->is_spoken && line->seconds_left <= 0; }

static void remove_finished(ty_speech *speech) {
    size_t kept = 0;
    for (size_t i = 0; i < speech->lines.count; i++) {
        if (is_over(&speech->lines.items[i]))
            free(speech->lines.items[i].text);
        else
            speech->lines.items[kept++] = speech->lines.items[i];
    }
    speech->lines.count = kept;
}

/* The line that is being heard, or should begin. */
static ty_speech_line *present_line(const ty_speech *speech) {
    for (size_t i = 0; i < speech->lines.count; i++) {
        ty_speech_line *line = &speech->lines.items[i];
        if (speech->speaker.begin ? !line->is_spoken : !is_over(line)) return line;
    }
    return NULL;
}

static void begin_next(ty_speech *speech) {
    ty_speech_line *line = present_line(speech);
    if (!line) return;
    speech->caption_seconds = CAPTION_LINGER;
    if (line->is_begun) return;
    line->is_begun = true;
    set_copy(&speech->caption, line->text);
    if (speech->speaker.begin) speech->speaker.begin(speech->speaker.self, line->text);
}

ty_status ty_speech_say(ty_speech *speech, const char *text, size_t size, const void *author) {
    if (size > TY_MAX_SPEECH_BYTES || speech->lines.count == TY_MAX_SPEECH_LINES) return TY_LIMIT;
    char *clean = TY_RESERVE(speech->lines, speech->lines.count + 1) ? ty_speech_clean(text, size) : NULL;
    if (!clean) return TY_NO_MEMORY;
    if (clean[0] == '\0') {
        free(clean);
        return TY_OK;
    }
    bool is_silent = !speech->speaker.begin;
    double seconds = is_silent || speech->follows_ticks ? ty_speech_seconds(clean) : 0;
    speech->lines.items[speech->lines.count++] =
        (ty_speech_line){clean, author, seconds, .is_spoken = is_silent};
    set_copy(&speech->last, clean);
    if (speech->speaker.queued) speech->speaker.queued(speech->speaker.self, clean);
    begin_next(speech);
    return TY_OK;
}

void ty_speech_stop(ty_speech *speech, const void *author) {
    for (size_t i = 0; i < speech->lines.count; i++) {
        ty_speech_line *line = &speech->lines.items[i];
        if (author && line->author != author) continue;
        if (line->is_begun && !line->is_spoken) speech->speaker.cancel(speech->speaker.self);
        line->is_spoken = true;
        line->seconds_left = 0;
    }
    if (!author) set_copy(&speech->caption, NULL);
    remove_finished(speech);
    begin_next(speech);
}

size_t ty_speech_count(const ty_speech *speech, const void *author) {
    size_t count = 0;
    for (size_t i = 0; i < speech->lines.count; i++) count += speech->lines.items[i].author == author;
    return count;
}

static ty_speech_line *first_with_time(const ty_speech *speech) {
    for (size_t i = 0; i < speech->lines.count; i++) {
        if (speech->lines.items[i].seconds_left > 0) return &speech->lines.items[i];
    }
    return NULL;
}

void ty_speech_advance(ty_speech *speech, double seconds) {
    ty_speech_line *timed = first_with_time(speech), *heard = present_line(speech);
    if (timed) timed->seconds_left -= seconds;
    if (heard && speech->speaker.begin) heard->is_spoken = speech->speaker.is_done(speech->speaker.self);
    if ((timed && is_over(timed)) || (heard && is_over(heard))) remove_finished(speech);
    speech->caption_seconds -= seconds;
    begin_next(speech);
    if (speech->caption_seconds <= 0) set_copy(&speech->caption, NULL);
}

bool ty_speech_is_speaking(const ty_speech *speech) {
    return speech->follows_ticks ? first_with_time(speech) != NULL : speech->lines.count > 0;
}

void ty_speech_free(ty_speech *speech) {
    ty_speech_stop(speech, NULL);
    free(speech->lines.items);
    free(speech->last);
    *speech = (ty_speech){0};
}
