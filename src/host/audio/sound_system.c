#include "host/audio/sound_system.h"

#include <physfs.h>
#include <stdio.h>
#include <stdlib.h>

#include "bindings/modules.h"
#include "host/audio/device.h"
#include "host/audio/narrator.h"
#include "host/audio/recorder.h"
#include "host/audio/sofa.h"
#include "host/audio/streams.h"
#include "host/audio/worker.h"
#include "host/clock.h"
#include "host/report.h"

struct ty_sound_system {
    ty_sound_options options;
    ty_sound_service service;
    ty_audio *audio;
    ty_streams streams; /* is_live: the device drives the mixer, and not the ticks */
    ty_device *device;
    ty_recorder *recorder;
    double frames_owed;
    bool is_used;

    ty_worker hrtf_loader;
    ty_hrtf *hrtf;
    atomic_bool is_hrtf_read;
    bool wants_hrtf;

    ty_speech speech;
    ty_narrator narrator;
};

/* Files */

static int64_t read_game_file(void *file, int64_t offset, void *bytes, int64_t count) {
    if (PHYSFS_tell(file) != offset && !PHYSFS_seek(file, (PHYSFS_uint64)offset)) return 0;
    PHYSFS_sint64 got = PHYSFS_readBytes(file, bytes, (PHYSFS_uint64)count);
    return got > 0 ? got : 0;
}

static void close_game_file(void *file) { PHYSFS_close(file); }

static const char *open_game_file(const ty_files_service *files, const ty_path *path,
                                  ty_byte_source *source) {
    PHYSFS_File *file = NULL;
    const char *failure = files->open(files->self, path, &file);
    if (failure) return failure;
    PHYSFS_setBuffer(file, 32768); /* an MP3 is read a few bytes at a time */
    *source = (ty_byte_source){file, PHYSFS_fileLength(file), read_game_file, close_game_file};
    return NULL;
}

static const char *decode(const ty_files_service *files, const ty_path *path, size_t most_bytes,
                          ty_sound **sound) {
    ty_byte_source source;
    const char *failure = open_game_file(files, path, &source);
    return failure ? failure : ty_decode(source, most_bytes, sound);
}

static const char *stream(void *self, const ty_files_service *files, const ty_path *path, double seconds,
                          bool loop, ty_sound **sound) {
    ty_sound_system *system = self;
    ty_byte_source source;
    const char *failure = open_game_file(files, path, &source);
    return failure ? failure : ty_streams_open(&system->streams, source, seconds, loop, sound);
}

/* Head-related filters */

static void *load_hrtf(void *self) {
    ty_sound_system *system = self;
    system->hrtf = ty_sofa_load();
    if (!system->hrtf) ty_report("libmysofa's default.sofa cannot be read, so the sound stays in stereo");
    atomic_store(&system->is_hrtf_read, true);
    return NULL;
}

static void use_hrtf(void *self, bool is_wanted) {
    ty_sound_system *system = self;
    bool is_heard = system->recorder || !system->options.headless;
    bool has_begun = system->hrtf_loader.is_running || atomic_load(&system->is_hrtf_read);
    if (is_wanted && is_heard && !has_begun) ty_worker_start(&system->hrtf_loader, load_hrtf, system);
    system->wants_hrtf = is_wanted;
}

/* A recording waits for the filters, as its bits must not depend on how fast they load. */
static void apply_hrtf(ty_sound_system *system) {
    if (system->wants_hrtf && system->recorder) ty_worker_stop(&system->hrtf_loader);
    ty_audio_set_hrtf(system->audio,
                      system->wants_hrtf && atomic_load(&system->is_hrtf_read) ? system->hrtf : NULL);
}

/* Mixing */

static void mix_live(void *mixer, float *out, size_t frames) { ty_mixer_render(mixer, out, frames); }

static void wake(void *self) {
    ty_sound_system *system = self;
    system->is_used = true;
    if (system->device || system->options.headless) return;
    system->device = system->recorder ? ty_device_open(ty_recorder_monitor, system->recorder)
                                      : ty_device_open(mix_live, ty_audio_mixer(system->audio));
}

static void mix_tick(void *self, double seconds) {
    enum { CHUNK = 4 * TY_MIX_BLOCK };
    ty_sound_system *system = self;
    apply_hrtf(system);
    ty_audio_commit(system->audio);
    if (system->streams.is_live) return;
    for (system->frames_owed += seconds * TY_MIX_RATE; system->frames_owed >= 0.5;) {
        float frames[2 * CHUNK];
        size_t count = (size_t)fmin(CHUNK, round(system->frames_owed));
        ty_streams_fill(&system->streams);
        ty_mixer_render(ty_audio_mixer(system->audio), system->recorder ? frames : NULL, count);
        if (system->recorder) ty_recorder_write(system->recorder, frames, count);
        system->frames_owed -= (double)count;
    }
}

void ty_sound_system_join(ty_sound_system *system, lua_State *L) {
    int top = lua_gettop(L);
    if (system->is_used || system->recorder) ty_require(L, "tycho.audio");
    if (system->speech.lines.count > 0) ty_require(L, "tycho.speech");
    lua_settop(L, top);
}

void ty_sound_system_poll(ty_sound_system *system) {
    if (system->options.headless) return;
    ty_speech_advance(&system->speech, 0);
    if (system->streams.is_live) mix_tick(system, 0);
}

/* Speech */

static void print_line(void *self, const char *text) {
    (void)self;
    printf("speech: %s\n", text);
    fflush(stdout);
}

bool ty_sound_system_has_caption(const ty_sound_system *system) {
    return system->speech.caption && system->service.shows_captions;
}

void ty_sound_system_draw_caption(const ty_sound_system *system, lua_State *L) {
    ty_require(L, "tycho.internal.caption");
    lua_pushstring(L, system->speech.caption);
    lua_call(L, 1, 0);
}

/* The whole */

static void set_up(ty_sound_system *system) {
    const ty_sound_options *options = &system->options;
    system->streams.is_live = !options->headless && !options->wav;
    system->service = (ty_sound_service){.self = system,
                                         .audio = system->audio,
                                         .speech = &system->speech,
                                         .shows_captions = true,
                                         .decode = decode,
                                         .stream = stream,
                                         .render = ty_espeak_render,
                                         .wake = wake,
                                         .use_hrtf = use_hrtf,
                                         .mix_tick = mix_tick};
    system->narrator.output = options->wav ? NULL : &system->service;
    system->speech.speaker =
        options->headless ? (ty_speaker){.queued = print_line} : ty_narrator_speaker(&system->narrator);
    system->speech.follows_ticks = options->must_repeat || options->wav;
}

ty_sound_system *ty_sound_system_open(const ty_sound_options *options) {
    ty_sound_system *system = calloc(1, sizeof *system);
    if (!system || ty_audio_create(&system->audio) != TY_OK) {
        ty_report("there is not enough memory");
        free(system);
        return NULL;
    }
    system->options = *options;
    set_up(system);
    system->recorder = options->wav ? ty_recorder_open(options->wav) : NULL;
    if (system->recorder || !options->wav) return system;
    ty_sound_system_close(system);
    return NULL;
}

ty_sound_service *ty_sound_system_service(ty_sound_system *system) { return &system->service; }

/* The voices have been stopped by now. Their last ramp is let through, so that quitting does not click. */
static void drain(ty_sound_system *system) {
    double deadline = ty_clock_now() + 0.05;
    while (system->device && system->streams.is_live && ty_audio_is_busy(system->audio) &&
           ty_clock_now() < deadline) {
        ty_audio_commit(system->audio);
        ty_clock_wait(ty_clock_now() + 0.002, -1);
    }
}

bool ty_sound_system_close(ty_sound_system *system) {
    if (!system) return true;
    ty_speech_free(&system->speech);
    ty_narrator_close(&system->narrator);
    drain(system);
    ty_device_close(system->device);
    ty_worker_stop(&system->hrtf_loader);
    ty_audio_destroy(system->audio);
    bool is_complete = ty_recorder_close(system->recorder);
    free(system->hrtf);
    free(system);
    return is_complete;
}
