#include "core/input/input.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/list.h"

static const double DEAD_ZONE = 0.2;
static const double MAX_PIXELS = 1e6;

void ty_input_free(ty_input *input) {
    free(input->queue.items);
    free(input->events.items);
    *input = (ty_input){0};
}

static bool is_within(ty_vec2 value, double low, double high) {
    return value.x >= low && value.x <= high && value.y >= low && value.y <= high;
}

bool ty_input_event_is_valid(const ty_input_event *event) {
    if (event->side != TY_SIDE_LEFT && event->side != TY_SIDE_RIGHT) return false;
    switch (event->kind) {
    case TY_INPUT_DOWN:
    case TY_INPUT_UP: return ty_key_name(event->key) != NULL;
    case TY_INPUT_MOUSE:
    case TY_INPUT_MOTION:
    case TY_INPUT_WHEEL: return is_within(event->value, -MAX_PIXELS, MAX_PIXELS);
    case TY_INPUT_STICK: return is_within(event->value, -1, 1);
    case TY_INPUT_TRIGGER: return is_within(event->value, 0, 1);
    case TY_INPUT_TEXT: return event->text[0] != '\0' && memchr(event->text, '\0', sizeof event->text);
    case TY_INPUT_RESIZE: return is_within(event->value, 1, MAX_PIXELS);
    }
    return false;
}

/* A fast mouse sends a thousand events a second, of which a tick needs only the sum or the last. */
static bool merge(ty_input_event *last, const ty_input_event *event) {
    if (last->kind != event->kind || last->side != event->side || last->simulated != event->simulated)
        return false;
    switch (event->kind) {
    case TY_INPUT_MOTION:
    case TY_INPUT_WHEEL: last->value = ty_vec2_add(last->value, event->value); return true;
    case TY_INPUT_MOUSE:
    case TY_INPUT_STICK:
    case TY_INPUT_TRIGGER:
    case TY_INPUT_RESIZE: last->value = event->value; return true;
    default: return false;
    }
}

ty_status ty_input_push(ty_input *input, ty_input_event event) {
    ty_input_events *queue = &input->queue;
    if (!ty_input_event_is_valid(&event)) return TY_INVALID;
    if (queue->count > 0 && merge(&queue->items[queue->count - 1], &event)) return TY_OK;
    if (queue->count == TY_INPUT_QUEUE_LIMIT) return TY_LIMIT;
    if (!TY_RESERVE(*queue, queue->count + 1)) return TY_NO_MEMORY;
    queue->items[queue->count++] = event;
    return TY_OK;
}

static bool set_key(ty_key_state *key, bool down) {
    if (key->held == down) return false;
    key->held = down;
    key->pressed |= down;
    key->released |= !down;
    key->held_ticks = 0;
    return true;
}

static void move_pointer(ty_input *input, ty_vec2 place) {
    if (input->mouse_known)
        input->mouse_delta = ty_vec2_add(input->mouse_delta, ty_vec2_sub(place, input->mouse));
    input->mouse = place;
    input->mouse_known = true;
}

/* False if the event changes nothing. */
static bool apply(ty_input *input, const ty_input_event *event) {
    switch (event->kind) {
    case TY_INPUT_DOWN: return set_key(&input->keys[event->key], true);
    case TY_INPUT_UP: return set_key(&input->keys[event->key], false);
    case TY_INPUT_MOUSE: move_pointer(input, event->value); break;
    case TY_INPUT_MOTION: input->mouse_delta = ty_vec2_add(input->mouse_delta, event->value); break;
    case TY_INPUT_WHEEL: input->wheel = ty_vec2_add(input->wheel, event->value); break;
    case TY_INPUT_STICK: input->sticks[event->side] = event->value; break;
    case TY_INPUT_TRIGGER: input->triggers[event->side] = event->value.x; break;
    case TY_INPUT_TEXT:
    case TY_INPUT_RESIZE: break;
    }
    return true;
}

void ty_input_begin_tick(ty_input *input) {
    for (ty_key_state *key = input->keys; key < input->keys + TY_KEY_COUNT; key++) {
        key->pressed = key->released = false;
        key->held_ticks += key->held;
    }
    input->mouse_delta = input->wheel = (ty_vec2){0, 0};

    ty_input_events taken = input->queue;
    input->queue = input->events;
    input->queue.count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < taken.count; i++)
        if (apply(input, &taken.items[i])) taken.items[kept++] = taken.items[i];
    taken.count = kept;
    input->events = taken;
}

bool ty_input_repeating(const ty_input *input, ty_key key, uint32_t delay, uint32_t every) {
    ty_key_state state = input->keys[key];
    if (state.pressed) return true;
    if (!state.held || state.held_ticks < delay) return false;
    return every <= 1 || (state.held_ticks - delay) % every == 0;
}

ty_vec2 ty_input_stick(const ty_input *input, ty_side side) {
    ty_vec2 raw = input->sticks[side];
    double length = ty_vec2_length(raw);
    if (length <= DEAD_ZONE) return (ty_vec2){0, 0};
    return ty_vec2_scale(raw, (fmin(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length);
}

/* A tap that began and ended within the tick counts too, so that none is lost. */
static bool is_active(const ty_input *input, ty_key key) {
    return input->keys[key].held || input->keys[key].pressed;
}

static double any_of(const ty_input *input, ty_key a, ty_key b, ty_key c) {
    return is_active(input, a) || is_active(input, b) || is_active(input, c);
}

static ty_vec2 unclamped_movement(const ty_input *input) {
    ty_vec2 keys = {any_of(input, TY_KEY_RIGHT, TY_KEY_D, TY_KEY_PAD_RIGHT) -
                        any_of(input, TY_KEY_LEFT, TY_KEY_A, TY_KEY_PAD_LEFT),
                    any_of(input, TY_KEY_UP, TY_KEY_W, TY_KEY_PAD_UP) -
                        any_of(input, TY_KEY_DOWN, TY_KEY_S, TY_KEY_PAD_DOWN)};
    return ty_vec2_add(keys, ty_input_stick(input, TY_SIDE_LEFT));
}

/* Rounding may leave a normalised vector a hair longer than 1. */
static ty_vec3 at_most_unit(ty_vec3 v) {
    v = ty_vec3_clamp_length(v, 1);
    while (ty_vec3_length(v) > 1) v = ty_vec3_scale(v, nextafter(1, 0));
    return v;
}

ty_vec2 ty_input_movement(const ty_input *input) {
    ty_vec2 level = unclamped_movement(input);
    ty_vec3 v = at_most_unit((ty_vec3){level.x, level.y, 0});
    return (ty_vec2){v.x, v.y};
}

ty_vec3 ty_input_movement_3d(const ty_input *input) {
    ty_vec2 level = unclamped_movement(input);
    double z = any_of(input, TY_KEY_PAGE_UP, TY_KEY_E, TY_KEY_PAD_RIGHT_SHOULDER) -
               any_of(input, TY_KEY_PAGE_DOWN, TY_KEY_Q, TY_KEY_PAD_LEFT_SHOULDER);
    return at_most_unit((ty_vec3){level.x, level.y, z});
}
