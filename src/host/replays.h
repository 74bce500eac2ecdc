/* --replay and --record. */
#pragma once

#include <locale.h>
#include <stdio.h>

#include <lua.h>

#include "core/input/replay.h"

struct ty_host;

typedef struct {
    ty_replay played;
    size_t next_checksum;
    FILE *recording;
    locale_t plain; /* for its numbers, whatever os.setlocale has chosen */
    int64_t tick;   /* the last that began */
} ty_replays;

/* Reads the replay, settles the host's seed and starts the recording. False once it has reported why not. */
bool ty_replays_open(struct ty_host *host);

/* Before the input joins the tick. */
void ty_replays_join(lua_State *L);

/* False, once reported, if the recording could not be written. */
bool ty_replays_close(struct ty_host *host);

/* Whether the replay still has the controls. */
bool ty_replays_is_playing(const ty_replays *replays);
