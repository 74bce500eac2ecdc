/* What the player is doing. Events wait in a queue, and change the state only when a tick begins, so
 * that a game sees each one exactly once however many ticks a frame runs. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/input/keys.h"
#include "core/math/vec2.h"
#include "core/math/vec3.h"
#include "core/status.h"

enum { TY_INPUT_TEXT_SIZE = 32, TY_INPUT_QUEUE_LIMIT = 65536 };

typedef enum { TY_SIDE_LEFT, TY_SIDE_RIGHT } ty_side;

typedef enum {
    TY_INPUT_DOWN,    /* key */
    TY_INPUT_UP,      /* key */
    TY_INPUT_MOUSE,   /* value: the pointer's place, in pixels */
    TY_INPUT_MOTION,  /* value: how far the mouse moved, in pixels, while the pointer is captured */
    TY_INPUT_WHEEL,   /* value: notches, right and away from the player */
    TY_INPUT_STICK,   /* side; value: each in [-1, 1], right and up */
    TY_INPUT_TRIGGER, /* side; value.x: in [0, 1] */
    TY_INPUT_TEXT,    /* text */
    TY_INPUT_RESIZE,  /* value: the window's size, in pixels */
} ty_input_kind;

typedef struct {
    ty_input_kind kind;
    ty_key key;
    ty_side side;
    ty_vec2 value;
    bool simulated;                /* sent by the game itself, which will send it again in a replay */
    char text[TY_INPUT_TEXT_SIZE]; /* UTF-8, terminated */
} ty_input_event;

typedef struct {
    ty_input_event *items;
    size_t count, capacity;
} ty_input_events;

typedef struct {
    bool held, pressed, released;
    uint32_t held_ticks; /* 0 in the tick of the press */
} ty_key_state;

/* All zeros is a valid start. */
typedef struct ty_input {
    ty_input_events queue;  /* waiting for the next tick */
    ty_input_events events; /* what this tick took in, less presses of held keys and the like */
    ty_key_state keys[TY_KEY_COUNT];
    ty_vec2 mouse, mouse_delta, wheel;
    ty_vec2 sticks[2]; /* as the device gave them */
    double triggers[2];
    bool mouse_known;    /* the first place that the pointer is seen is not a move */
    bool mouse_captured; /* asked for by the game, carried out by the host */
} ty_input;

void ty_input_free(ty_input *input);

/* Queues an event for the next tick. Runs of mouse, wheel, stick and size events merge into one.
 * TY_INVALID for an unknown key or a value out of range; TY_LIMIT when the queue is full. */
ty_status ty_input_push(ty_input *input, ty_input_event event);
bool ty_input_event_is_valid(const ty_input_event *event);

/* Forgets the last tick's presses, releases, motion and text, and applies the queue. */
void ty_input_begin_tick(ty_input *input);

/* True in the tick of the press, again `delay` ticks later, and then every `every` ticks while held. */
bool ty_input_repeating(const ty_input *input, ty_key key, uint32_t delay, uint32_t every);

/* Without the dead zone: zero near the centre, rising smoothly to a length of 1. */
ty_vec2 ty_input_stick(const ty_input *input, ty_side side);

/* Arrows, WASD, the left stick and the direction pad; never longer than 1. */
ty_vec2 ty_input_movement(const ty_input *input);

/* With Page Up, E or the right shoulder for +z, and Page Down, Q or the left shoulder for -z. */
ty_vec3 ty_input_movement_3d(const ty_input *input);
