/* The mixer: the half of the sound engine that may run on the audio thread. It never allocates, locks
 * or waits. The game's half (audio.h) reaches it through two queues, and owns all memory. */
#pragma once

#include "core/audio/format.h"
#include "core/audio/hrtf.h"
#include "core/audio/listener.h"
#include "core/audio/sound.h"

enum {
    TY_MAX_VOICES = 4096,
    TY_MIXER_TRACKS = 2 * TY_MAX_VOICES, /* a voice that has ended keeps its track until it is silent */
    TY_MIXER_QUEUE = 2 * TY_MAX_VOICES,
};

typedef struct {
    ty_vec3 position;
    ty_falloff falloff;
    double volume, rate;
    double fade_in, fade_out; /* seconds; fade_out counts once is_stopping is set */
    bool is_placed;           /* heard from `position`, and not straight in both ears */
    bool loop, is_paused, is_stopping;
    bool fades_by_power; /* so that a cross-fade keeps its loudness */
} ty_voice_settings;

typedef enum { TY_ORDER_VOICE, TY_ORDER_LISTENER } ty_mixer_order_kind;

/* Orders carry whole states, so one that finds the queue full can just be sent later. */
typedef struct {
    ty_mixer_order_kind kind;
    uint32_t track;
    union {
        struct {
            ty_voice_settings settings;
            ty_sound *cue; /* if not NULL, the sound to go on with; lent until a receipt returns it */
            double cue_frame;
            bool is_new; /* the first cue of a voice */
        } voice;
        struct {
            ty_listener head;
            const ty_hrtf *hrtf; /* NULL for stereo; always the same one otherwise */
        } listener;
    };
} ty_mixer_order;

typedef struct {
    uint32_t track;
    ty_sound *sound;
} ty_receipt;

typedef struct ty_mixer ty_mixer;

ty_status ty_mixer_create(ty_mixer **mixer);

/* On the game's thread. Sounds still lent are released, so nothing may be mixing. */
void ty_mixer_destroy(ty_mixer *mixer);

/* The game's side. Orders take effect together, with the first block after ty_mixer_submit.
 * No more than TY_MIXER_QUEUE sounds may be lent at once. */
ty_mixer_order *ty_mixer_next_order(ty_mixer *mixer); /* to be filled in; NULL if the queue is full */
void ty_mixer_submit(ty_mixer *mixer);
bool ty_mixer_take_receipt(ty_mixer *mixer, ty_receipt *receipt);

/* The audio side, one thread at a time. Writes interleaved stereo, the same however the frames are
 * divided among calls. With `out` NULL the time passes unheard, at almost no cost. */
void ty_mixer_render(ty_mixer *mixer, float *out, size_t frames);
