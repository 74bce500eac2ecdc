/* All of the program's sound and speech. No device is opened and no thread started until a game needs it. */
#pragma once

#include <lua.h>

#include "bindings/audio/service.h"

typedef struct ty_sound_system ty_sound_system;

typedef struct {
    bool headless;
    bool must_repeat; /* a replay is being played or recorded */
    const char *wav;  /* or NULL */
} ty_sound_options;

/* NULL once the failure is reported. */
ty_sound_system *ty_sound_system_open(const ty_sound_options *options);

/* After every Lua state, and before their files. False, once reported, if the WAV file is not complete. */
bool ty_sound_system_close(ty_sound_system *system);

/* For the services of the game's Lua state and of each mod's. */
ty_sound_service *ty_sound_system_service(ty_sound_system *system);

/* Before each tick, in the game's state, which moves all sound on even if only mods make any. May raise. */
void ty_sound_system_join(ty_sound_system *system, lua_State *L);

/* Once a frame, so that sound and speech go on while the game does not tick. */
void ty_sound_system_poll(ty_sound_system *system);

/* Whether there is a caption to draw, and drawing it, which may raise. */
bool ty_sound_system_has_caption(const ty_sound_system *system);
void ty_sound_system_draw_caption(const ty_sound_system *system, lua_State *L);
