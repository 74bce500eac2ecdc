#include "host/audio/recorder.h"

#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

#include "core/audio/format.h"
#include "core/audio/ring.h"
#include "host/report.h"

enum { MONITOR_FRAMES = 16384, MONITOR_LEAD = 2400 }; /* the lead rides out uneven ticks */
static const sf_count_t MOST_FRAMES = 0xFFFF0000 / (2 * sizeof(float));

struct ty_recorder {
    const char *path;
    SNDFILE *file;
    sf_count_t frames;
    bool has_failed;
    bool is_monitoring; /* the device's */
    ty_ring ring;
    float monitor[MONITOR_FRAMES][2];
};

ty_recorder *ty_recorder_open(const char *path) {
    ty_recorder *recorder = calloc(1, sizeof *recorder);
    SF_INFO format = {.samplerate = TY_MIX_RATE, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
    SNDFILE *file = recorder ? sf_open(path, SFM_WRITE, &format) : NULL;
    if (!file) {
        ty_report("cannot write %s: %s", path, recorder ? sf_strerror(NULL) : "not enough memory");
        free(recorder);
        return NULL;
    }
    sf_command(file, SFC_SET_ADD_PEAK_CHUNK, NULL, SF_FALSE); /* it would hold the time of day */
    recorder->path = path;
    recorder->file = file;
    return recorder;
}

static void pass_to_monitor(ty_recorder *recorder, const float *frames, size_t count) {
    uint64_t next = ty_ring_written(&recorder->ring);
    if (next + count - ty_ring_read(&recorder->ring) > MONITOR_FRAMES) return;
    for (size_t i = 0; i < count; i++)
        memcpy(recorder->monitor[next++ % MONITOR_FRAMES], frames + 2 * i, 2 * sizeof(float));
    ty_ring_publish(&recorder->ring, next);
}

void ty_recorder_write(ty_recorder *recorder, const float *frames, size_t count) {
    pass_to_monitor(recorder, frames, count);
    if (recorder->has_failed) return;
    sf_count_t before = recorder->frames;
    recorder->frames += (sf_count_t)count;
    bool fits = recorder->frames <= MOST_FRAMES;
    recorder->has_failed =
        !fits || sf_writef_float(recorder->file, frames, (sf_count_t)count) < (sf_count_t)count;
    if (recorder->has_failed)
        ty_report("cannot write %s: %s", recorder->path,
                  fits ? sf_strerror(recorder->file) : "a WAV file is limited to 4 GiB");
    /* Once a second, so that a run that is killed leaves a file that plays. */
    else if (before / TY_MIX_RATE != recorder->frames / TY_MIX_RATE)
        sf_command(recorder->file, SFC_UPDATE_HEADER_NOW, NULL, 0);
}

bool ty_recorder_close(ty_recorder *recorder) {
    if (!recorder) return true;
    int error = sf_close(recorder->file);
    if (error) ty_report("cannot write %s: %s", recorder->path, sf_error_number(error));
    bool is_complete = !error && !recorder->has_failed;
    free(recorder);
    return is_complete;
}

void ty_recorder_monitor(void *user, float *out, size_t frames) {
    ty_recorder *recorder = user;
    uint64_t next = ty_ring_read(&recorder->ring), end = ty_ring_written(&recorder->ring);
    recorder->is_monitoring = out && end - next >= frames + (recorder->is_monitoring ? 0 : MONITOR_LEAD);
    if (out) memset(out, 0, 2 * frames * sizeof(float));
    for (size_t i = 0; recorder->is_monitoring && i < frames; i++)
        memcpy(out + 2 * i, recorder->monitor[next++ % MONITOR_FRAMES], 2 * sizeof(float));
    ty_ring_consume(&recorder->ring, out ? next : end);
}
