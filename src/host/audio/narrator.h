/* Speaks each line by the best means there is at that moment: Speech Dispatcher, else espeak-ng through
 * the mixer, else by leaving time to read the caption. */
#pragma once

#include "bindings/audio/service.h"
#include "host/audio/dispatcher.h"
#include "host/audio/espeak.h"

/* Zeroed, but for the first. */
typedef struct {
    const ty_sound_service *output; /* NULL leaves out espeak-ng */
    ty_dispatcher *dispatcher;
    enum { TY_NARRATOR_DISPATCHING, TY_NARRATOR_RENDERING, TY_NARRATOR_WAITING } stage;
    const char *line; /* the queue's, until it is done or cancelled */
    double until;     /* when the stage ends at the latest */
    ty_espeak espeak;
    ty_voice_id voice;
    bool has_complained;
} ty_narrator;

ty_speaker ty_narrator_speaker(ty_narrator *narrator);
void ty_narrator_close(ty_narrator *narrator);
