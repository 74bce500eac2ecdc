/* What the sound bindings keep for one Lua state. */
#pragma once

#include "bindings/audio/service.h"
#include "bindings/owner.h"

enum { TY_MAX_MOD_SOUND_BYTES = 64 << 20 };

/* The Lua values that it keeps. */
typedef enum {
    TY_KEPT_VOICES = 1, /* a list of those that the engine still has */
    TY_KEPT_SOUNDS,     /* by path, weakly */
    TY_KEPT_PATHS,      /* of every file that has been read, as keys */
    TY_KEPT_PLAYED,     /* sounds played by their path, which are likely to be played again */
    TY_KEPT_FOLLOWED,   /* what the listener follows */
    TY_KEPT_MUSIC,      /* a voice */
    TY_KEPT_COUNT = TY_KEPT_MUSIC,
} ty_kept;

typedef struct {
    ty_sound_service *service; /* the host's, or `silent` under stock Lua; NULL once the state closes */
    ty_sound_service silent;
    ty_speech silent_speech;
    ty_owned lines; /* drops what this state has queued to be said */
    ty_voice_id fading_music;
    bool is_mod; /* it can change nothing for others */
} ty_audio_state;

/* Made on first use; its service is never NULL. */
ty_audio_state *ty_audio_state_of(lua_State *L);

/* Raises in a mod. */
ty_audio_state *ty_game_audio_state(lua_State *L);

/* Push and pop. The first returns the value's type. */
int ty_push_kept(lua_State *L, ty_kept which);
void ty_keep(lua_State *L, ty_kept which);

static inline size_t ty_most_sound_bytes(const ty_audio_state *state) {
    return state->is_mod ? TY_MAX_MOD_SOUND_BYTES : TY_MAX_SOUND_BYTES;
}
