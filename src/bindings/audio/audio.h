/* tycho.listener, tycho.audio and tycho.speech. */
#pragma once

#include <lua.h>

#include "core/audio/sound.h"

int ty_open_listener(lua_State *L);
int ty_open_audio(lua_State *L);
int ty_open_speech(lua_State *L);

/* For handing a sound to another Lua state. The first is NULL for any other value. */
ty_sound *ty_test_sound(lua_State *L, int index);
void ty_push_sound(lua_State *L, ty_sound *sound);
