/* What tycho.listener shares with tycho.audio. */
#pragma once

#include <lua.h>

#include "core/audio/listener.h"

#define TY_FALLOFF_KEYS "min_distance", "max_distance", "rolloff"

/* Reads those keys from a table of options. */
ty_falloff ty_check_falloff(lua_State *L, int options);
