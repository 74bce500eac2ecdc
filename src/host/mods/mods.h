/* The mods of one run of the program. Their files are kept for all of it, and their states go with the
 * game's. scripts/host/mods decides which load and in what order. */
#pragma once

#include "host/mods/source.h"

struct ty_host;

typedef struct ty_mods {
    ty_mod_list found;
    ty_mod_list replacing; /* those with assets, in load order */
    ty_limits limits;
    ty_party *game;
    size_t announced; /* how many of those found the game's state knows of */
    bool has_started;

    const ty_services *services;        /* the game's */
    const ty_files_service *game_files; /* as they are without mods */
    ty_files_service files;             /* and with them */
    ty_names listing;
    lua_Integer seed;
    bool watches;
    double next_scan;
} ty_mods;

/* Finds those of the game and of --mods, and puts their assets before the game's. False once it has reported
 * why not. */
bool ty_mods_open(struct ty_host *host);
void ty_mods_close(ty_mods *mods);

/* The life of a game's state, in order. Those that take the state may raise. */
void ty_mods_attach(lua_State *L);  /* once the bindings are open */
void ty_mods_read(lua_State *L);    /* before the game's code, and when it sets its id, which leads to more */
void ty_mods_start(lua_State *L);   /* after the main file */
void ty_mods_loaded(lua_State *L);  /* after tycho.load */
void ty_mods_stop(ty_mods *mods);   /* before the state closes */
void ty_mods_detach(ty_mods *mods); /* and after */

/* Gives each mod its allowance afresh, and tidies up after those stopped. For each tick and each frame. */
void ty_mods_new_period(ty_mods *mods);

void ty_mods_set_drawing(ty_mods *mods, bool is_drawing);

/* Once a frame: restarts mods whose files have been saved. */
void ty_mods_poll(struct ty_host *host);
