/* Sounds that are decoded as they play, a second or so ahead of the mixer. */
#pragma once

#include "host/audio/decoder.h"

enum { TY_MAX_STREAMS = 64 };

/* Zeroed, but for `is_live`. Each live stream decodes on a thread of its own, so that music plays through
 * a slow frame. The others wait for ty_streams_fill, and never run dry if that comes before each tick. */
typedef struct {
    bool is_live;
    size_t count;
    struct ty_stream *open[TY_MAX_STREAMS];
} ty_streams;

/* A stream from `seconds` into the file; releasing the sound closes it. Takes over the source, and fails
 * as the decoder's calls do. */
const char *ty_streams_open(ty_streams *streams, ty_byte_source source, double seconds, bool loop,
                            ty_sound **sound);

void ty_streams_fill(ty_streams *streams);
