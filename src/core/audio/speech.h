/* The queue of lines to be spoken, and the caption for the present one. */
#pragma once

#include "core/list.h"
#include "core/status.h"

enum { TY_MAX_SPEECH_BYTES = 16384, TY_MAX_SPEECH_LINES = 10000 };

/* Whatever makes the sound; none of its calls may wait. Without `begin`, lines only take their time. */
typedef struct {
    void *self;
    void (*queued)(void *self, const char *text); /* optional: sees every line as soon as it is said */
    void (*begin)(void *self, const char *text);
    bool (*is_done)(void *self);
    void (*cancel)(void *self);
} ty_speaker;

typedef struct {
    char *text;
    const void *author;
    double seconds_left; /* by the ticks */
    bool is_begun, is_spoken;
} ty_speech_line;

/* Zeroed, but for the first two. */
typedef struct {
    ty_speaker speaker;
    bool follows_ticks; /* `speaking` goes by an estimate even with a speaker, so that runs repeat */
    TY_LIST(ty_speech_line) lines;
    char *last, *caption;
    double caption_seconds; /* until the caption goes, once nothing is being said */
} ty_speech;

void ty_speech_free(ty_speech *speech);

/* One line of valid UTF-8 with no control characters; from malloc, or NULL. */
char *ty_speech_clean(const char *text, size_t size);

/* A clean line, with spaces put in where a synthesizer would read a command; from malloc, or NULL. */
char *ty_speech_escape(const char *line);

/* About how long a line takes at an ordinary pace. */
double ty_speech_seconds(const char *line);

/* Queues the text, cleaned. One that is blank is left out. */
ty_status ty_speech_say(ty_speech *speech, const char *text, size_t size, const void *author);

/* Drops an author's lines, or with NULL all of them. */
void ty_speech_stop(ty_speech *speech, const void *author);
size_t ty_speech_count(const ty_speech *speech, const void *author);

/* Lets a tick pass, or with 0 seconds only looks after the speaker. */
void ty_speech_advance(ty_speech *speech, double seconds);

bool ty_speech_is_speaking(const ty_speech *speech);
