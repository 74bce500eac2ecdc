#include "host/audio/streams.h"

#include <stdlib.h>

#include "host/audio/worker.h"

static const double REFILL_SECONDS = 0.02; /* short enough for the fastest rate of play */

typedef struct ty_stream {
    ty_streams *all;
    ty_decoder *decoder;
    ty_sound *sound;
    bool loop;
    ty_worker worker;
} stream;

/* Returns whether there was room and anything to add. A file that fails halfway just ends there. */
static bool add_chunk(stream *s) {
    if (atomic_load(&s->sound->is_whole) || ty_sound_room(s->sound) < TY_DECODER_CHUNK) return false;
    size_t count = 0;
    const float *frames = ty_decoder_read(s->decoder, &count);
    if (count == 0 && s->loop && !ty_decoder_seek(s->decoder, 0))
        frames = ty_decoder_read(s->decoder, &count);
    if (count == 0) ty_sound_finish(s->sound);
    return count > 0 && ty_sound_append(s->sound, frames, count) == TY_OK;
}

static void *keep_filled(void *argument) {
    stream *s = argument;
    while (ty_worker_sleep(&s->worker, add_chunk(s) ? 0 : REFILL_SECONDS)) continue;
    return NULL;
}

void ty_streams_fill(ty_streams *streams) {
    for (size_t i = 0; i < streams->count; i++) {
        while (add_chunk(streams->open[i])) continue;
    }
}

static void close_stream(void *user) {
    stream *s = user;
    ty_worker_stop(&s->worker);
    for (size_t i = 0; i < s->all->count; i++) {
        if (s->all->open[i] == s) s->all->open[i] = s->all->open[--s->all->count];
    }
    ty_decoder_close(s->decoder);
    free(s);
}

static const char *begin(stream *s, double seconds) {
    if (s->all->count == TY_MAX_STREAMS) return "that would pass the limit of 64 streams at once";
    if (ty_sound_create_stream(ty_decoder_channels(s->decoder), ty_decoder_sample_rate(s->decoder),
                               &s->sound))
        return "there is not enough memory";
    const char *failure = ty_decoder_measure(s->decoder, !s->loop || seconds > 0, &s->sound->seconds);
    if (!failure) failure = ty_decoder_seek(s->decoder, ty_sound_place(s->sound, seconds, s->loop));
    if (failure) return failure;
    if (!add_chunk(s) && seconds == 0) return "it holds no sound";
    if (s->all->is_live && !ty_worker_start(&s->worker, keep_filled, s))
        return "no thread could be started for it";
    s->all->open[s->all->count++] = s;
    return NULL;
}

const char *ty_streams_open(ty_streams *streams, ty_byte_source source, double seconds, bool loop,
                            ty_sound **sound) {
    ty_decoder *decoder = NULL;
    const char *failure = ty_decoder_open(source, &decoder);
    if (failure) return failure;
    stream *s = malloc(sizeof *s);
    if (!s) {
        ty_decoder_close(decoder);
        return "there is not enough memory";
    }
    *s = (stream){.all = streams, .decoder = decoder, .loop = loop};
    failure = begin(s, seconds);
    if (failure) {
        ty_sound_release(s->sound);
        close_stream(s);
        return failure;
    }
    *sound = s->sound;
    s->sound->on_free = close_stream;
    s->sound->user = s;
    return NULL;
}
