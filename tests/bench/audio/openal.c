/* OpenAL Soft at its fastest: its default linear resampler, no filters, and updates in one batch. */
#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <stdlib.h>

#include "scene.h"

static ALCdevice *device;
static ALCcontext *context;
static ALuint buffers[SOUNDS], sources[MOST_VOICES];

static void open_device(const scene *s) {
    device = alcLoopbackOpenDeviceSOFT(NULL);
    const ALCint attributes[][2] = {{ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                    {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                    {ALC_FREQUENCY, 48000},
                                    {ALC_MONO_SOURCES, s->voices},
                                    {ALC_HRTF_SOFT, s->hrtf},
                                    {0, 0}};
    context = alcCreateContext(device, attributes[0]);
    ALCint has_hrtf = 0;
    alcGetIntegerv(device, ALC_HRTF_SOFT, 1, &has_hrtf);
    if (!context || !alcMakeContextCurrent(context) || has_hrtf != s->hrtf) abort();
}

static void open_openal(const scene *s) {
    open_device(s);
    alGenBuffers(SOUNDS, buffers);
    for (int i = 0; i < SOUNDS; i++)
        alBufferData(buffers[i], AL_FORMAT_MONO_FLOAT32, s->sounds[i], sizeof s->sounds[i], SOUND_RATE);
    alGenSources(s->voices, sources);
    for (int i = 0; i < s->voices; i++) {
        alSourcei(sources[i], AL_BUFFER, (ALint)buffers[i % SOUNDS]);
        alSourcei(sources[i], AL_LOOPING, AL_TRUE);
        alSourcef(sources[i], AL_PITCH, (float)voice_rate(i));
        if (s->distance >= 100) alSourcef(sources[i], AL_GAIN, 0); /* its own model never reaches silence */
    }
    alSourcePlayv(s->voices, sources);
    if (alGetError() != AL_NO_ERROR) abort();
}

static void tick_openal(const scene *s, const ty_vec3 *positions, float *out) {
    alcSuspendContext(context);
    for (int i = 0; i < s->voices; i++) {
        ty_vec3 p = positions[i];
        alSource3f(sources[i], AL_POSITION, (float)p.x, (float)p.z, (float)-p.y);
    }
    alcProcessContext(context);
    alcRenderSamplesSOFT(device, out, TICK_FRAMES);
}

static void close_openal(const scene *s) {
    alDeleteSources(s->voices, sources);
    alDeleteBuffers(SOUNDS, buffers);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(context);
    alcCloseDevice(device);
}

const contender OPENAL_MIXER = {open_openal, tick_openal, close_openal};
