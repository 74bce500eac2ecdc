/* Voices in Lua. One that has ended can still be read and written, to no effect. */
#pragma once

#include "bindings/audio/state.h"

typedef struct {
    ty_audio_state *state;
    ty_voice_id id;
    ty_voice_settings settings; /* as they last were, for when the engine has forgotten the voice */
    int group;
    double time;
    bool has_anchor;
    ty_owned owned;
} ty_voice_object;

/* Pushes a voice that has not started. It keeps the value at `source`: a sound, or a stream's path. */
ty_voice_object *ty_new_voice(lua_State *L, int source);

/* Puts the voice at `index` at the value on top: a point, or something to follow. The value stays. */
void ty_place_voice(lua_State *L, int index);

void ty_start_voice(lua_State *L, int index, ty_sound *sound, ty_owner *owner);

/* NULL once it has ended. */
const ty_voice *ty_running_voice(const ty_voice_object *voice);

/* Pushes what the voice was made with. */
void ty_push_voice_source(lua_State *L, int index);

/* Moves the voices that follow something, and forgets those that are over. */
void ty_update_voices(lua_State *L);

/* Has every voice of the value on top, a sound or a path, go on with its new contents. */
void ty_refresh_voices(lua_State *L);

/* The volume of a voice or a group, and a voice's rate. */
double ty_check_volume(lua_State *L, int index);
double ty_check_rate(lua_State *L, int index);
