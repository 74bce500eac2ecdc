/* Reads WAV, AIFF, FLAC, Vorbis, Opus and MP3 through libsndfile, as mono or stereo. Calls return NULL, or
 * why they failed as a phrase such as "it is cut off". No header decides how much is allocated. */
#pragma once

#include <stdint.h>

#include "core/audio/sound.h"

typedef struct {
    void *file;
    int64_t size;
    int64_t (*read)(void *file, int64_t offset, void *bytes, int64_t count); /* how many it got */
    void (*close)(void *file);
} ty_byte_source;

/* Takes over an open file descriptor. */
ty_byte_source ty_byte_source_of(int descriptor);

typedef struct ty_decoder ty_decoder;

enum { TY_DECODER_CHUNK = 2048 }; /* frames */

/* Takes over the source, also when it fails. */
const char *ty_decoder_open(ty_byte_source source, ty_decoder **decoder);
void ty_decoder_close(ty_decoder *decoder);

int ty_decoder_channels(const ty_decoder *decoder);
int ty_decoder_sample_rate(const ty_decoder *decoder);

/* Makes sure that the end is there, without decoding what comes before. If the file does not state its
 * length, that is infinity, unless `must_know` has it counted. Seek afterwards. */
const char *ty_decoder_measure(ty_decoder *decoder, bool must_know, double *seconds);

const char *ty_decoder_seek(ty_decoder *decoder, double seconds);

/* Up to TY_DECODER_CHUNK interleaved frames, which last until the next call; none at the end. */
const float *ty_decoder_read(ty_decoder *decoder, size_t *frames);

/* The whole of a file, if its samples take no more than `most_bytes`. Closes the source. */
const char *ty_decode(ty_byte_source source, size_t most_bytes, ty_sound **sound);
