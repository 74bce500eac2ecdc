#include "bindings/input/input.h"

#include "bindings/context.h"
#include "bindings/loop.h"
#include "bindings/object.h"
#include "bindings/values.h"
#include "core/input/replay.h"

/* The upvalues of every function. NAMES has a set of keys, as a string of their numbers, for each key and
 * action; KEYS has the keys alone. */
#define INPUT lua_upvalueindex(1)
#define NAMES lua_upvalueindex(2)
#define KEYS lua_upvalueindex(3)

static const double REPEAT_DELAY = 0.4, REPEAT_EVERY = 0.1; /* seconds */
static const char OWN_INPUT_KEY;

static ty_input *input_of(lua_State *L) { return lua_touserdata(L, INPUT); }

typedef struct {
    const uint16_t *keys;
    size_t count;
} key_set;

/* Leaves the set on the stack. */
static key_set check_keys(lua_State *L, int index, int names) {
    ty_check_type(L, index, LUA_TSTRING);
    lua_pushvalue(L, index);
    if (lua_rawget(L, names) == LUA_TNIL) ty_unknown_error(L, "key", index, names);
    size_t size = 0;
    const void *keys = lua_tolstring(L, -1, &size);
    return (key_set){keys, size / sizeof(uint16_t)};
}

/* An action is held while any of its keys is, and released with the last of them. */
static ty_key_state check_state(lua_State *L, int index) {
    key_set set = check_keys(L, index, NAMES);
    ty_key_state all = {0};
    for (size_t i = 0; i < set.count; i++) {
        ty_key_state key = input_of(L)->keys[set.keys[i]];
        all.held |= key.held;
        all.pressed |= key.pressed;
        all.released |= key.released;
    }
    for (size_t i = 0; i < set.count; i++) {
        ty_key_state key = input_of(L)->keys[set.keys[i]];
        all.released &= !key.held || key.released;
    }
    lua_pop(L, 1);
    return all;
}

static int input_held(lua_State *L) { return ty_push_boolean(L, check_state(L, 1).held); }
static int input_pressed(lua_State *L) { return ty_push_boolean(L, check_state(L, 1).pressed); }
static int input_released(lua_State *L) { return ty_push_boolean(L, check_state(L, 1).released); }

static int input_axis(lua_State *L) {
    ty_key_state negative = check_state(L, 1), positive = check_state(L, 2);
    return ty_push_integer(L, (positive.held || positive.pressed) - (negative.held || negative.pressed));
}

static uint32_t opt_ticks(lua_State *L, int index, double otherwise) {
    double seconds = lua_isnil(L, index) ? otherwise : ty_check_not_negative(L, index);
    return (uint32_t)ty_clamp(round(seconds / ty_tick_seconds(L)), 0, UINT32_MAX);
}

static int input_repeating(lua_State *L) {
    lua_settop(L, 3);
    key_set set = check_keys(L, 1, NAMES);
    uint32_t delay = opt_ticks(L, 2, REPEAT_DELAY), every = opt_ticks(L, 3, REPEAT_EVERY);
    bool any = false;
    for (size_t i = 0; i < set.count; i++) any |= ty_input_repeating(input_of(L), set.keys[i], delay, every);
    return ty_push_boolean(L, any);
}

static int input_bind(lua_State *L) {
    ty_check_string(L, 1, NULL);
    ty_check_type(L, 2, LUA_TTABLE);
    uint16_t keys[TY_KEY_COUNT];
    size_t count = lua_rawlen(L, 2);
    if (count > TY_KEY_COUNT) ty_fail(L, "an action has at most %d keys", TY_KEY_COUNT);
    for (size_t i = 0; i < count; i++) {
        lua_settop(L, 2);
        if (lua_rawgeti(L, 2, (lua_Integer)i + 1) != LUA_TSTRING)
            ty_fail(L, "a key's name is a string, got %s", ty_describe(L, 3));
        keys[i] = check_keys(L, 3, KEYS).keys[0];
    }
    lua_settop(L, 1);
    lua_pushlstring(L, (const char *)keys, count * sizeof *keys);
    lua_rawset(L, NAMES);
    return 0;
}

static int input_keys(lua_State *L) {
    key_set set = check_keys(L, 1, NAMES);
    lua_newtable(L);
    for (size_t i = 0; i < set.count; i++) {
        lua_pushstring(L, ty_key_name(set.keys[i]));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int input_text(lua_State *L) {
    const ty_input_events *events = &input_of(L)->events;
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (size_t i = 0; i < events->count; i++)
        if (events->items[i].kind == TY_INPUT_TEXT) {
            ty_input_event event = events->items[i];
            luaL_addstring(&text, event.text);
        }
    luaL_pushresult(&text);
    return 1;
}

static ty_side opt_side(lua_State *L, int index) {
    static const char *const SIDES[] = {[TY_SIDE_LEFT] = "left", [TY_SIDE_RIGHT] = "right", NULL};
    return lua_isnoneornil(L, index) ? TY_SIDE_LEFT : (ty_side)ty_check_choice(L, index, SIDES);
}

static int input_movement(lua_State *L) { return ty_push_vec2(L, ty_input_movement(input_of(L))); }
static int input_movement_3d(lua_State *L) { return ty_push_vec3(L, ty_input_movement_3d(input_of(L))); }
static int input_mouse(lua_State *L) { return ty_push_vec2(L, input_of(L)->mouse); }
static int input_mouse_delta(lua_State *L) { return ty_push_vec2(L, input_of(L)->mouse_delta); }
static int input_stick(lua_State *L) { return ty_push_vec2(L, ty_input_stick(input_of(L), opt_side(L, 1))); }
static int input_trigger(lua_State *L) { return ty_push_number(L, input_of(L)->triggers[opt_side(L, 1)]); }

static int input_wheel(lua_State *L) {
    static const char *const AXES[] = {"x", "y", NULL};
    bool sideways = !lua_isnoneornil(L, 1) && ty_check_choice(L, 1, AXES) == 0;
    return ty_push_number(L, sideways ? input_of(L)->wheel.x : input_of(L)->wheel.y);
}

static int input_capture_mouse(lua_State *L) {
    ty_refuse_mods(L);
    input_of(L)->mouse_captured = ty_check_boolean(L, 1);
    return 0;
}

static int input_simulate(lua_State *L) {
    ty_refuse_mods(L);
    const char *line = lua_pushfstring(L, "1 %s", ty_check_string(L, 1, NULL));
    ty_replay replay;
    ty_replay_error error;
    ty_status status = ty_replay_parse(line, lua_rawlen(L, -1), &replay, &error);
    if (status == TY_INVALID) ty_fail(L, "%s", error.reason);
    for (size_t i = 0; i < replay.count; i++) replay.items[i].event.simulated = true;
    if (status == TY_OK) status = ty_replay_feed(&replay, 1, input_of(L));
    ty_replay_free(&replay);
    return ty_check_status(L, status);
}

static void emit_event(lua_State *L, ty_input_event event) {
    if (event.kind == TY_INPUT_DOWN || event.kind == TY_INPUT_UP) {
        lua_pushstring(L, ty_key_name(event.key));
        lua_pushboolean(L, event.kind == TY_INPUT_DOWN);
        ty_emit(L, "key", 2);
    } else if (event.kind == TY_INPUT_TEXT) {
        lua_pushstring(L, event.text);
        ty_emit(L, "text", 1);
    } else if (event.kind == TY_INPUT_RESIZE) {
        lua_pushinteger(L, (lua_Integer)event.value.x);
        lua_pushinteger(L, (lua_Integer)event.value.y);
        ty_emit(L, "resize", 2);
    }
}

static int input_stage(lua_State *L) {
    ty_input *input = ty_context_of(L)->services.input;
    ty_input_begin_tick(input);
    for (size_t i = 0; i < input->events.count; i++) emit_event(L, input->events.items[i]);
    return 0;
}

void ty_input_join_tick(lua_State *L) { ty_join_stage(L, "input", input_stage, NULL); }

static const ty_class OWN_INPUT;

static int own_input_close(lua_State *L) {
    ty_input_free(ty_check_object(L, 1, &OWN_INPUT));
    return 0;
}

static const ty_class OWN_INPUT = {
    .name = "input",
    .size = sizeof(ty_input),
    .metamethods = (const luaL_Reg[]){{"__gc", own_input_close}, {0}},
};

static ty_input *need_input(lua_State *L) {
    ty_services *services = &ty_context_of(L)->services;
    if (services->input) return services->input;
    ty_input *input = ty_new_object(L, &OWN_INPUT);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &OWN_INPUT_KEY);
    services->input = input;
    ty_input_join_tick(L);
    return input;
}

static void add_key(lua_State *L, const char *name) {
    uint16_t key = (uint16_t)ty_key_named(name);
    lua_pushlstring(L, (const char *)&key, sizeof key);
    lua_setfield(L, -2, name);
}

static void push_key_names(lua_State *L) {
    lua_newtable(L);
    for (ty_key key = 0; key < TY_KEY_COUNT; key++)
        if (ty_key_name(key)) add_key(L, ty_key_name(key));
    add_key(L, "enter");
    add_key(L, "esc");
}

int ty_open_input(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"held", input_held},
        {"pressed", input_pressed},
        {"released", input_released},
        {"repeating", input_repeating},
        {"axis", input_axis},
        {"bind", input_bind},
        {"keys", input_keys},
        {"text", input_text},
        {"movement", input_movement},
        {"movement_3d", input_movement_3d},
        {"mouse", input_mouse},
        {"mouse_delta", input_mouse_delta},
        {"capture_mouse", input_capture_mouse},
        {"wheel", input_wheel},
        {"stick", input_stick},
        {"trigger", input_trigger},
        {"simulate", input_simulate},
        {0},
    };
    luaL_newlibtable(L, FUNCTIONS);
    lua_pushlightuserdata(L, need_input(L));
    push_key_names(L);
    push_key_names(L);
    luaL_setfuncs(L, FUNCTIONS, 3);
    return 1;
}
