#include "core/input/keys.h"

#include <stddef.h>
#include <string.h>

/* clang-format off */
static const char *const NAMES[TY_KEY_COUNT] = {
    [4] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s",
        "t", "u", "v", "w", "x", "y", "z",
    [30] = "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    [40] = "return", "escape", "backspace", "tab", "space", "-", "=", "[", "]", "\\", "nonushash", ";", "'",
        "`", ",", ".", "/", "capslock",
    [58] = "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    [70] = "printscreen", "scrolllock", "pause", "insert", "home", "pageup", "delete", "end", "pagedown",
        "right", "left", "down", "up",
    [83] = "numlock", "kp/", "kp*", "kp-", "kp+", "kpenter", "kp1", "kp2", "kp3", "kp4", "kp5", "kp6",
        "kp7", "kp8", "kp9", "kp0", "kp.", "nonusbackslash", "menu",
    [224] = "lctrl", "lshift", "lalt", "lgui", "rctrl", "rshift", "ralt", "rgui",
    [TY_KEY_MOUSE1] = "mouse1", "mouse2", "mouse3", "mouse4", "mouse5",
    [TY_KEY_PAD_A] = "pad_a", "pad_b", "pad_x", "pad_y", "pad_back", "pad_guide", "pad_start",
        "pad_left_stick", "pad_right_stick", "pad_left_shoulder", "pad_right_shoulder", "pad_up",
        "pad_down", "pad_left", "pad_right", "pad_left_trigger", "pad_right_trigger",
};
/* clang-format on */

const char *ty_key_name(ty_key key) { return key >= 0 && key < TY_KEY_COUNT ? NAMES[key] : NULL; }

ty_key ty_key_named(const char *name) {
    if (strcmp(name, "enter") == 0) name = "return";
    if (strcmp(name, "esc") == 0) name = "escape";
    for (ty_key key = 0; key < TY_KEY_COUNT; key++)
        if (NAMES[key] && strcmp(NAMES[key], name) == 0) return key;
    return TY_KEY_NONE;
}
