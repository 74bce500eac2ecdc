/* The keyboard, mouse and gamepads, through SDL. Only for a run that has a window. */
#pragma once

#include "core/input/input.h"
#include "host/display/display.h"

typedef struct {
    ty_display *display;
    bool started, mouse_captured;
    ty_vec2 sticks[2];
    bool triggers_down[2];
} ty_devices;

/* What is meant for the program rather than the game. */
typedef struct {
    bool close, escape, overlay;
} ty_requests;

/* Queues on `input` what happened since the last call. */
ty_requests ty_devices_poll(ty_devices *devices, ty_input *input);
void ty_devices_close(ty_devices *devices);
