/* Sound files to test with, written by libsndfile. */
#pragma once

#include <sndfile.h>
#include <stdio.h>
#include <unistd.h>

#include "host/audio/decoder.h"
#include "tests/core/audio/support.h"

typedef struct {
    unsigned char bytes[1 << 20];
    size_t size;
} recording;

/* Half a second of 440 Hz at a level of 0.5, in the channels whose bits are set. Free it. */
static inline recording *record(int format, int sample_rate, int channels, unsigned sounding) {
    FILE *file = tmpfile();
    SNDFILE *writer =
        sf_open_fd(fileno(file), SFM_WRITE,
                   &(SF_INFO){.samplerate = sample_rate, .channels = channels, .format = format}, SF_FALSE);
    assert_non_null(writer);
    float *frames = calloc((size_t)sample_rate / 2 * (size_t)channels, sizeof(float));
    for (int i = 0; i < sample_rate / 2 * channels; i++) {
        int frame = i / channels;
        if (sounding >> (i % channels) & 1)
            frames[i] = (float)(0.5 * sin(2 * TY_PI * 440 * frame / sample_rate));
    }
    sf_writef_float(writer, frames, sample_rate / 2);
    sf_close(writer);
    free(frames);
    recording *made = malloc(sizeof *made);
    made->size = (size_t)pread(fileno(file), made->bytes, sizeof made->bytes, 0);
    fclose(file);
    return made;
}

static inline int64_t read_memory(void *file, int64_t offset, void *bytes, int64_t count) {
    const recording *from = file;
    if (count > (int64_t)from->size - offset) count = (int64_t)from->size - offset;
    memcpy(bytes, from->bytes + offset, (size_t)count);
    return count;
}

static inline void keep_memory(void *file) { (void)file; }

static inline ty_byte_source source_of(recording *file) {
    return (ty_byte_source){file, (int64_t)file->size, read_memory, keep_memory};
}
