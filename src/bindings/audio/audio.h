/* tycho.listener, tycho.audio and tycho.speech. */
#pragma once

#include <lua.h>

int ty_open_listener(lua_State *L);
int ty_open_audio(lua_State *L);
int ty_open_speech(lua_State *L);
