/* Follows edits to a running game's files. scripts/host/reload decides what an edit to code means. */
#pragma once

#include "bindings/files/files.h"
#include "host/options.h"
#include "host/reload/watch.h"

struct ty_host;

typedef struct {
    const char *folder;     /* NULL when nothing is watched */
    ty_files_service files; /* the service that the watching one stands in front of */
    ty_watch watch;
    double next_scan;
    char *carried; /* the tables of tycho.keep, on their way to the next state */
    size_t carried_size;
    bool restart_wanted, has_restarted;
} ty_reload;

bool ty_reload_is_wanted(const ty_options *options);

/* Watches whatever the game's files service reads from now on, if this run is one that reloads. */
void ty_reload_open(struct ty_host *host);
void ty_reload_close(ty_reload *reload);

/* For a new state, before and after the game loads. Both may raise. */
void ty_reload_before_load(lua_State *L);
void ty_reload_after_load(lua_State *L);

/* Once a frame, outside Lua: it may replace the state. */
void ty_reload_poll(struct ty_host *host);
