/* A Lua module for tests, loaded by a game: it plugs in a virtual gamepad, and works its controls. */
#include <SDL.h>
#include <lauxlib.h>
#include <lua.h>

static SDL_Joystick *pad;

static int plug(lua_State *L) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    pad = index < 0 ? NULL : SDL_JoystickOpen(index);
    return pad ? 0 : luaL_error(L, "%s", SDL_GetError());
}

static int unplug(lua_State *L) {
    for (int index = SDL_NumJoysticks() - 1; index >= 0; index--)
        if (SDL_JoystickIsVirtual(index) && SDL_JoystickDetachVirtual(index) != 0)
            return luaL_error(L, "%s", SDL_GetError());
    return 0;
}

/* Controls have SDL's names, and axes go from -1 to 1. */
static int set(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    double value = luaL_checknumber(L, 2);
    SDL_GameControllerAxis axis = SDL_GameControllerGetAxisFromString(name);
    if (axis != SDL_CONTROLLER_AXIS_INVALID)
        SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)(value * SDL_JOYSTICK_AXIS_MAX));
    else
        SDL_JoystickSetVirtualButton(pad, SDL_GameControllerGetButtonFromString(name), value != 0);
    return 0;
}

__attribute__((visibility("default"))) int luaopen_test_pad(lua_State *L);

int luaopen_test_pad(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"plug", plug}, {"unplug", unplug}, {"set", set}, {NULL, NULL}};
    luaL_newlib(L, FUNCTIONS);
    return 1;
}
