/* The game's half of the sound engine. Voices here follow ticks, whatever the device does, so that a
 * game behaves the same with any sound card or none. One thread calls all of this. */
#pragma once

#include "core/audio/mixer.h"

enum { TY_MAX_GROUPS = 64, TY_MAX_GROUP_NAME = 31 };
enum { TY_GROUP_MASTER, TY_GROUP_EFFECTS, TY_GROUP_MUSIC, TY_GROUP_SPEECH };

#define TY_MAX_VOLUME 1000.0
#define TY_MAX_RATE 16.0

typedef struct ty_audio ty_audio;

/* The slot is below TY_MIXER_TRACKS. {0} names no voice. */
typedef struct {
    uint32_t slot, generation;
} ty_voice_id;

typedef struct {
    ty_voice_settings settings;
    int group;
    ty_sound *sound;
    double time;      /* seconds into the sound */
    double fade_left; /* seconds until a stopping voice ends */
    bool has_ended;   /* by the ticks; the device may still be playing the rest */
} ty_voice;

ty_status ty_audio_create(ty_audio **audio);
void ty_audio_destroy(ty_audio *audio); /* nothing may be mixing */

/* For ty_mixer_render. It hears of changes only at ty_audio_commit. */
ty_mixer *ty_audio_mixer(ty_audio *audio);

ty_voice_settings ty_voice_defaults(void);

/* Keeps a reference to the sound. TY_LIMIT past TY_MAX_VOICES, TY_INVALID for settings out of range. */
ty_status ty_audio_play(ty_audio *audio, ty_sound *sound, const ty_voice_settings *settings, int group,
                        ty_voice_id *id);

/* NULL once the voice has ended and is silent. */
const ty_voice *ty_audio_voice(const ty_audio *audio, ty_voice_id id);

/* How many have not ended. */
size_t ty_audio_running(const ty_audio *audio);

ty_status ty_audio_change(ty_audio *audio, ty_voice_id id, const ty_voice_settings *settings);
ty_status ty_audio_move(ty_audio *audio, ty_voice_id id, ty_vec3 position);
ty_status ty_audio_stop(ty_audio *audio, ty_voice_id id, double fade_seconds);

/* Goes on from `seconds` into `sound`: the same one or another. A stream must begin at that place. */
ty_status ty_audio_cue(ty_audio *audio, ty_voice_id id, ty_sound *sound, double seconds);

int ty_audio_find_group(const ty_audio *audio, const char *name); /* or -1 */

/* TY_INVALID for a name too long, TY_LIMIT past TY_MAX_GROUPS. */
ty_status ty_audio_add_group(ty_audio *audio, const char *name, int *group);

/* Leaves the four standard groups, at full volume. Voices in any other move to the effects. */
void ty_audio_reset_groups(ty_audio *audio);

const char *ty_audio_group_name(const ty_audio *audio, int group);
double ty_audio_volume(const ty_audio *audio, int group);
ty_status ty_audio_set_volume(ty_audio *audio, int group, double volume);

ty_status ty_audio_set_listener(ty_audio *audio, ty_vec3 position, double yaw, double pitch);

/* NULL is stereo. The filters are borrowed until the engine is destroyed, and always the same ones. */
void ty_audio_set_hrtf(ty_audio *audio, const ty_hrtf *hrtf);

/* Lets a tick pass for the voices. */
void ty_audio_advance(ty_audio *audio, double seconds);

/* Hands all changes to the mixer, and frees what it has finished with. */
void ty_audio_commit(ty_audio *audio);

/* Whether any voice that is not paused still has something to play. */
bool ty_audio_is_busy(const ty_audio *audio);
