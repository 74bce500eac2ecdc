#include "host/devices.h"

#include <SDL.h>

/* A trigger is also a button, which lets go lower than it presses so that it does not chatter. */
static const double TRIGGER_PRESS = 0.55, TRIGGER_RELEASE = 0.45;

/* Keys without a name are refused here, and a full queue drops what no tick came to read. */
static void push(ty_input *input, ty_input_event event) { (void)ty_input_push(input, event); }

static void push_key(ty_input *input, ty_key key, bool down) {
    push(input, (ty_input_event){.kind = down ? TY_INPUT_DOWN : TY_INPUT_UP, .key = key});
}

static void push_value(ty_input *input, ty_input_kind kind, double x, double y) {
    push(input, (ty_input_event){.kind = kind, .value = {x, y}});
}

static void on_key(const SDL_KeyboardEvent *event, ty_input *input, ty_requests *requests) {
    ty_key key = (ty_key)event->keysym.scancode;
    bool down = event->state == SDL_PRESSED;
    if (event->repeat || key >= TY_KEY_MOUSE1) return;
    requests->escape |= down && key == TY_KEY_ESCAPE;
    requests->overlay |= down && key == TY_KEY_F3;
    push_key(input, key, down);
}

static void on_text(const SDL_TextInputEvent *event, ty_input *input) {
    ty_input_event text = {.kind = TY_INPUT_TEXT};
    SDL_utf8strlcpy(text.text, event->text, sizeof text.text);
    push(input, text);
}

static void on_mouse_button(const SDL_MouseButtonEvent *event, ty_input *input) {
    static const ty_key BUTTONS[] = {
        [SDL_BUTTON_LEFT] = TY_KEY_MOUSE1,   [SDL_BUTTON_RIGHT] = TY_KEY_MOUSE2,
        [SDL_BUTTON_MIDDLE] = TY_KEY_MOUSE3, [SDL_BUTTON_X1] = TY_KEY_MOUSE4,
        [SDL_BUTTON_X2] = TY_KEY_MOUSE5,
    };
    if (event->button <= SDL_BUTTON_X2) push_key(input, BUTTONS[event->button], event->state == SDL_PRESSED);
}

static void on_mouse_motion(const ty_devices *devices, const SDL_MouseMotionEvent *event, ty_input *input) {
    double x = event->x, y = event->y;
    ty_display_to_screen(devices->display, &x, &y);
    if (devices->mouse_captured)
        push_value(input, TY_INPUT_MOTION, event->xrel, event->yrel);
    else
        push_value(input, TY_INPUT_MOUSE, x, y);
}

static void on_pad_button(const SDL_ControllerButtonEvent *event, ty_input *input) {
    _Static_assert(TY_KEY_PAD_RIGHT - TY_KEY_PAD_A == SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "in SDL's order");
    if (event->button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT)
        push_key(input, TY_KEY_PAD_A + event->button, event->state == SDL_PRESSED);
}

static void on_trigger(ty_devices *devices, ty_side side, double value, ty_input *input) {
    push(input, (ty_input_event){.kind = TY_INPUT_TRIGGER, .side = side, .value = {value, 0}});
    bool down = value > (devices->triggers_down[side] ? TRIGGER_RELEASE : TRIGGER_PRESS);
    if (down != devices->triggers_down[side]) push_key(input, TY_KEY_PAD_LEFT_TRIGGER + (int)side, down);
    devices->triggers_down[side] = down;
}

static void on_pad_axis(ty_devices *devices, const SDL_ControllerAxisEvent *event, ty_input *input) {
    double value = SDL_max(event->value / (double)SDL_JOYSTICK_AXIS_MAX, -1);
    ty_side side = event->axis <= SDL_CONTROLLER_AXIS_LEFTY ? TY_SIDE_LEFT : TY_SIDE_RIGHT;
    switch (event->axis) {
    case SDL_CONTROLLER_AXIS_TRIGGERLEFT: on_trigger(devices, TY_SIDE_LEFT, value, input); return;
    case SDL_CONTROLLER_AXIS_TRIGGERRIGHT: on_trigger(devices, TY_SIDE_RIGHT, value, input); return;
    case SDL_CONTROLLER_AXIS_LEFTX:
    case SDL_CONTROLLER_AXIS_RIGHTX: devices->sticks[side].x = value; break;
    default: devices->sticks[side].y = 0 - value;
    }
    push(input, (ty_input_event){.kind = TY_INPUT_STICK, .side = side, .value = devices->sticks[side]});
}

/* SDL itself releases the keys when the window loses focus, and centres a pad that is unplugged. */
static void on_event(ty_devices *devices, const SDL_Event *event, ty_input *input, ty_requests *requests) {
    switch (event->type) {
    case SDL_QUIT: requests->close = true; break;
    case SDL_WINDOWEVENT: requests->close |= event->window.event == SDL_WINDOWEVENT_CLOSE; break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: on_key(&event->key, input, requests); break;
    case SDL_TEXTINPUT: on_text(&event->text, input); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: on_mouse_button(&event->button, input); break;
    case SDL_MOUSEMOTION: on_mouse_motion(devices, &event->motion, input); break;
    case SDL_MOUSEWHEEL:
        push_value(input, TY_INPUT_WHEEL, event->wheel.preciseX, event->wheel.preciseY);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: on_pad_button(&event->cbutton, input); break;
    case SDL_CONTROLLERAXISMOTION: on_pad_axis(devices, &event->caxis, input); break;
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    default: break;
    }
}

ty_requests ty_devices_poll(ty_devices *devices, ty_input *input) {
    if (!devices->started) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* a game goes on without pads */
    devices->started = true;
    if (devices->mouse_captured != input->mouse_captured) {
        devices->mouse_captured = input->mouse_captured;
        SDL_SetRelativeMouseMode(input->mouse_captured ? SDL_TRUE : SDL_FALSE);
    }
    ty_requests requests = {0};
    for (SDL_Event event; SDL_PollEvent(&event);) on_event(devices, &event, input, &requests);
    if (ty_display_poll_resize(devices->display)) {
        int width = 0, height = 0;
        ty_display_size(devices->display, &width, &height);
        push_value(input, TY_INPUT_RESIZE, width, height);
    }
    return requests;
}

void ty_devices_close(ty_devices *devices) {
    if (devices->started) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    *devices = (ty_devices){0};
}
