/* Input as text: one event a line, after the number of its tick. */
#pragma once

#include <stdio.h>

#include "core/input/input.h"
#include "core/list.h"

/* A recording starts with this word and its format. */
#define TY_REPLAY_HEADER "tycho-replay"
enum { TY_REPLAY_FORMAT = 1 };

typedef struct {
    int64_t tick; /* from 1 */
    size_t order; /* as written */
    ty_input_event event;
} ty_replay_entry;

typedef struct {
    int64_t tick;
    uint64_t sum; /* of the world, after that tick */
} ty_replay_checksum;

/* All zeros is an empty replay. */
typedef struct {
    ty_replay_entry *items; /* by tick, then as written */
    size_t count, capacity;
    size_t next;
    TY_LIST(ty_replay_checksum) checksums; /* by tick */
    bool is_recording, has_seed;
    int64_t seed;
    int64_t end, last_tick; /* the ticks of the line "end", if any, and of the latest line */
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

/* One line that reads back as the same event, to the bit. */
void ty_replay_write(FILE *file, int64_t tick, const ty_input_event *event);
