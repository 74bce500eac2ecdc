/* One run of the program: the services, the game's Lua state, and how far the game has got. */
#pragma once

#include "bindings/context.h"
#include "bindings/storage/storage.h"
#include "host/audio/sound_system.h"
#include "host/collector.h"
#include "host/devices.h"
#include "host/display/display.h"
#include "host/files/game_files.h"
#include "host/loop.h"
#include "host/mods/mods.h"
#include "host/options.h"
#include "host/reload/reload.h"
#include "host/replays.h"
#include "host/view.h"

typedef struct ty_host {
    const ty_options *options;
    lua_Integer seed;

    ty_game_files files;
    ty_display *display;
    ty_sound_system *sound;
    ty_devices devices;
    ty_input input;
    ty_replays replays;
    ty_storage_service storage;
    ty_services services;

    lua_State *L;
    ty_collector collector;
    bool loaded; /* the main file and tycho.load have run to their ends */
    char *error; /* what stopped the game, with its traceback, or NULL */

    ty_loop loop;
    ty_view view;
    ty_reload reload;
    ty_mods mods;
    bool has_prompt;
    bool done;
    int status; /* to exit with */
} ty_host;

/* Runs what the options ask for, and returns the exit status. */
int ty_host_run(const ty_options *options);

/* The first reason to end decides the status. */
void ty_host_quit(ty_host *host, int status);

/* Writes the run's files, closes everything and exits, from wherever the game is. */
_Noreturn void ty_host_exit(ty_host *host, int status);
