/* Keys, mouse buttons and gamepad buttons: one range of numbers, and a name for each. */
#pragma once

/* Below TY_KEY_MOUSE1 a key is its USB HID usage, which names a position and not a letter. */
typedef int ty_key;

enum {
    TY_KEY_NONE = 0,
    TY_KEY_A = 4,
    TY_KEY_D = 7,
    TY_KEY_E = 8,
    TY_KEY_Q = 20,
    TY_KEY_S = 22,
    TY_KEY_W = 26,
    TY_KEY_ESCAPE = 41,
    TY_KEY_F3 = 60,
    TY_KEY_PAGE_UP = 75,
    TY_KEY_PAGE_DOWN = 78,
    TY_KEY_RIGHT = 79,
    TY_KEY_LEFT = 80,
    TY_KEY_DOWN = 81,
    TY_KEY_UP = 82,

    TY_KEY_MOUSE1 = 232, /* left, right, middle, back, forward */
    TY_KEY_MOUSE2,
    TY_KEY_MOUSE3,
    TY_KEY_MOUSE4,
    TY_KEY_MOUSE5,

    TY_KEY_PAD_A,
    TY_KEY_PAD_B,
    TY_KEY_PAD_X,
    TY_KEY_PAD_Y,
    TY_KEY_PAD_BACK,
    TY_KEY_PAD_GUIDE,
    TY_KEY_PAD_START,
    TY_KEY_PAD_LEFT_STICK,
    TY_KEY_PAD_RIGHT_STICK,
    TY_KEY_PAD_LEFT_SHOULDER,
    TY_KEY_PAD_RIGHT_SHOULDER,
    TY_KEY_PAD_UP,
    TY_KEY_PAD_DOWN,
    TY_KEY_PAD_LEFT,
    TY_KEY_PAD_RIGHT,
    TY_KEY_PAD_LEFT_TRIGGER,
    TY_KEY_PAD_RIGHT_TRIGGER,

    TY_KEY_COUNT
};

/* NULL for a number that is no key. */
const char *ty_key_name(ty_key key);

/* TY_KEY_NONE for an unknown name. "enter" and "esc" also name "return" and "escape". */
ty_key ty_key_named(const char *name);
