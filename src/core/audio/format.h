/* What the mixer produces, and the steps in which it works. */
#pragma once

enum {
    TY_MIX_RATE = 48000, /* frames a second, in stereo */
    TY_MIX_BLOCK = 200,  /* frames: every change is a ramp this long, and a tick of 1/60 s is four */
    TY_MAX_STEP = 64,    /* frames of a sound for each frame mixed */
};
