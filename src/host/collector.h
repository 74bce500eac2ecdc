/* Spreads garbage collection evenly over the frames, so that none of them stalls. */
#pragma once

#include <stdbool.h>

#include <lua.h>

typedef struct {
    double live;          /* bytes that outlived the last cycle */
    double cycle_seconds; /* what that cycle took */
    double spent;         /* seconds in this cycle so far */
    double credit;        /* seconds earned and not yet spent */
    double size;          /* bytes after the last frame */
    double swept_past;    /* bytes made since this cycle began to free, or -1 before that */
    int steps;            /* in this cycle so far */
    int resting_step;     /* after which a frame takes no more: shortly before marking should end */
} ty_collector;

/* Tunes the collector of a state from ty_heap_new_state, after ty_open. Allocates, so it may raise. */
void ty_collector_start(ty_collector *collector, lua_State *L);

/* Call once a frame. Runs finalizers, but never raises. Returns the seconds that it took. */
double ty_collector_pace(ty_collector *collector, lua_State *L);
