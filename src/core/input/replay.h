/* Input as text: one event a line, after the number of its tick. */
#pragma once

#include "core/input/input.h"

typedef struct {
    int64_t tick; /* from 1 */
    size_t order; /* as written */
    ty_input_event event;
} ty_replay_entry;

/* All zeros is an empty replay. */
typedef struct {
    ty_replay_entry *items; /* by tick, then as written */
    size_t count, capacity;
    size_t next;
} ty_replay;

typedef struct {
    size_t line;
    char reason[160];
} ty_replay_error;

/* TY_INVALID fills `error`. The replay is left empty on any failure. */
ty_status ty_replay_parse(const char *text, size_t size, ty_replay *replay, ty_replay_error *error);
void ty_replay_free(ty_replay *replay);

/* Queues the events up to and including `tick` that are not yet played. */
ty_status ty_replay_feed(ty_replay *replay, int64_t tick, ty_input *input);
