/* espeak-ng as a child process, which turns a line into a sound. It is under the GPL, so never linked.
 * Calls fail as the decoder's do. */
#pragma once

#include <sys/types.h>

#include "bindings/audio/service.h"

/* Zeroed, nothing is running. */
typedef struct {
    pid_t child;
    int output;
} ty_espeak;

/* Does not wait. The line is clean, as ty_speech_clean makes it. */
const char *ty_espeak_start(ty_espeak *job, const char *line, const ty_accent *accent);

/* Does not wait either: without a failure, `*sound` is NULL for as long as the child works. */
const char *ty_espeak_poll(ty_espeak *job, size_t most_bytes, ty_sound **sound);

void ty_espeak_cancel(ty_espeak *job);

/* Starts one and waits for it, but not for ever. */
const char *ty_espeak_render(const char *line, const ty_accent *accent, size_t most_bytes, ty_sound **sound);
