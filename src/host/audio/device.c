#include "host/audio/device.h"

#include <SDL.h>
#include <stdlib.h>

#include "core/audio/format.h"
#include "host/audio/worker.h"

enum { BUFFER_FRAMES = 512 };
static const double WATCH_SECONDS = 0.1, SILENCE_SECONDS = 0.02;
enum { FIRST_RETRY_MS = 250, LAST_RETRY_MS = 4000 };

struct ty_device {
    ty_device_source source;
    void *user;
    ty_worker keeper;
};

static void fill(void *user, Uint8 *bytes, int size) {
    const ty_device *device = user;
    device->source(device->user, (float *)(void *)bytes, (size_t)size / (2 * sizeof(float)));
}

/* SDL_AudioInit, unlike SDL_Init, shares no state with the main thread's use of SDL. Starting it afresh
 * finds a sound server that has restarted. Without the count, ALSA would complain at every try. */
static SDL_AudioDeviceID find_card(ty_device *device) {
    if (SDL_AudioInit(NULL) != 0 || SDL_GetNumAudioDevices(0) == 0) return 0;
    SDL_AudioSpec wanted = {.freq = TY_MIX_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill,
                            .userdata = device};
    return SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
}

/* Until the card goes away. Like the next, returns false when it is time to stop. */
static bool play(ty_device *device, SDL_AudioDeviceID card) {
    SDL_PauseAudioDevice(card, 0);
    bool goes_on = true;
    while (goes_on && SDL_GetAudioDeviceStatus(card) == SDL_AUDIO_PLAYING)
        goes_on = ty_worker_sleep(&device->keeper, WATCH_SECONDS);
    SDL_CloseAudioDevice(card);
    return goes_on;
}

/* Lets the mix run unheard from `since`, when it was last drawn on, until `until`. */
static bool keep_time(ty_device *device, Uint64 *since, Uint64 until) {
    while (*since < until) {
        if (!ty_worker_sleep(&device->keeper, SILENCE_SECONDS)) return false;
        Uint64 now = SDL_GetTicks64();
        device->source(device->user, NULL,
                       (size_t)SDL_min(now - *since, LAST_RETRY_MS) * (TY_MIX_RATE / 1000));
        *since = now;
    }
    return true;
}

static void *keep(void *argument) {
    ty_device *device = argument;
    Uint64 since = SDL_GetTicks64(), pause = FIRST_RETRY_MS;
    do {
        SDL_AudioDeviceID card = find_card(device);
        if (card && !play(device, card)) break;
        if (card) since = SDL_GetTicks64();
        pause = card ? FIRST_RETRY_MS : SDL_min(2 * pause, LAST_RETRY_MS);
    } while (keep_time(device, &since, SDL_GetTicks64() + pause));
    SDL_AudioQuit();
    SDL_TLSCleanup(); /* its last error message; SDL does this only for threads of its own */
    return NULL;
}

ty_device *ty_device_open(ty_device_source source, void *user) {
    ty_device *device = malloc(sizeof *device);
    if (!device) return NULL;
    *device = (ty_device){.source = source, .user = user};
    SDL_GetTicks64(); /* its first call sets a global, so make that here */
    if (ty_worker_start(&device->keeper, keep, device)) return device;
    free(device);
    return NULL;
}

void ty_device_close(ty_device *device) {
    if (!device) return;
    ty_worker_stop(&device->keeper);
    free(device);
}
