/* Sounds in Lua: from files, from the synthesizer and from speech. */
#pragma once

#include "bindings/audio/state.h"

typedef struct {
    ty_sound *sound; /* NULL until filled, and once released */
    size_t charged;
    ty_owned owned; /* by the root, for a state that is killed and never finalised */
} ty_sound_object;

ty_sound_object *ty_new_sound(lua_State *L);

/* Takes over a reference, in place of the object's old sound. */
void ty_fill_sound(lua_State *L, ty_sound_object *object, ty_sound *sound);

/* NULL for any other value. */
ty_sound *ty_test_sound(lua_State *L, int index);

/* The argument is a sound, or a path that it replaces with the file's sound. */
ty_sound *ty_check_sound(lua_State *L, int index);

/* Pushes a sound object that holds a stream of the file, from that many seconds in. */
ty_sound_object *ty_push_stream(lua_State *L, const ty_path *path, double seconds, bool loop);

/* Lets go of the samples now, rather than when the object is collected. */
void ty_empty_sound(lua_State *L, ty_sound_object *object);

/* Pushes the sound of this path, decoded afresh; false, with nothing pushed, if the state has none. */
bool ty_push_reloaded_sound(lua_State *L, const ty_path *path);

int ty_audio_load(lua_State *L);
int ty_audio_synth(lua_State *L);
