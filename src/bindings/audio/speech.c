#include <stdlib.h>
#include <string.h>

#include "bindings/args.h"
#include "bindings/audio/audio.h"
#include "bindings/audio/sound.h"
#include "bindings/loop.h"
#include "bindings/modules.h"
#include "core/utf8.h"

static ty_speech *queue_of(lua_State *L) { return ty_audio_state_of(L)->service->speech; }

/* A number will do as well. */
static const char *check_text(lua_State *L, size_t *size) {
    if (!lua_isstring(L, 1)) ty_arg_error(L, 1, "string");
    const char *text = lua_tolstring(L, 1, size);
    if (*size > TY_MAX_SPEECH_BYTES)
        ty_fail(L, "the text has %I bytes, and the limit is %d", (lua_Integer)*size, TY_MAX_SPEECH_BYTES);
    return text;
}

/* The game silences everyone; a mod, only itself. */
static int speech_stop(lua_State *L) {
    const ty_audio_state *state = ty_audio_state_of(L);
    ty_speech_stop(state->service->speech, state->is_mod ? state : NULL);
    return 0;
}

static int say(lua_State *L, const char *text, size_t size, bool interrupts) {
    if (ty_is_skipping(L)) return 0;
    if (interrupts) speech_stop(L);
    const ty_audio_state *state = ty_audio_state_of(L);
    ty_speech *speech = state->service->speech;
    ty_status status = ty_speech_say(speech, text, size, state);
    if (status == TY_LIMIT)
        ty_fail(L, "there is a limit of %d lines waiting to be spoken", TY_MAX_SPEECH_LINES);
    ty_account *account = ty_context_of(L)->account;
    if (account) {
        account->counts[TY_USE_SPEECH] = ty_speech_count(speech, state);
        account->counted(account);
    }
    return ty_check_status(L, status);
}

static int speech_say(lua_State *L) {
    size_t size = 0;
    lua_settop(L, 2);
    const char *text = check_text(L, &size);
    ty_check_options(L, 2, "speech.say", (const char *const[]){"interrupt", NULL});
    return say(L, text, size, ty_option(L, 2, "interrupt") && ty_check_boolean(L, TY_OPTION));
}

static int speech_repeat_last(lua_State *L) {
    const char *last = lua_pushstring(L, queue_of(L)->last);
    if (!last) return 0;
    /* Cleaning may have made it longer. */
    return say(L, last, ty_utf8_prefix(last, strlen(last), TY_MAX_SPEECH_BYTES), true);
}

static int is_quiet(lua_State *L) { return ty_push_boolean(L, !ty_speech_is_speaking(queue_of(L))); }

static int after_waiting(lua_State *L, int status, lua_KContext context) {
    (void)L, (void)status, (void)context;
    return 0;
}

static int speech_wait(lua_State *L) {
    ty_push_module_field(L, "tycho.task", "wait_until");
    lua_pushcfunction(L, is_quiet);
    if (!ty_is_skipping(L)) lua_callk(L, 1, 0, 0, after_waiting);
    return 0;
}

/* The name becomes an argument of espeak-ng, which would also take a path or an option there. */
static const char *check_voice_name(lua_State *L, int index) {
    static const char ALLOWED[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-_";
    const char *name = ty_check_string(L, index, NULL);
    size_t length = strspn(name, ALLOWED);
    if (length == 0 || length > 32 || name[length] != '\0' || name[0] == '-')
        ty_arg_error(L, index, "name such as \"en-us\" or \"de+f3\"");
    return name;
}

static ty_accent check_accent(lua_State *L, int options) {
    ty_accent accent = ty_accent_defaults();
    ty_check_options(L, options, "speech.render", (const char *const[]){"voice", "speed", "pitch", NULL});
    if (ty_option(L, options, "voice")) accent.voice = check_voice_name(L, TY_OPTION);
    if (ty_option(L, options, "speed")) accent.words_a_minute = (int)ty_check_integer(L, TY_OPTION, 80, 450);
    if (ty_option(L, options, "pitch")) accent.pitch = (int)ty_check_integer(L, TY_OPTION, 0, 99);
    return accent;
}

static int speech_render(lua_State *L) {
    size_t size = 0;
    lua_settop(L, 2);
    const char *text = check_text(L, &size);
    ty_accent accent = check_accent(L, 2);
    const ty_audio_state *state = ty_audio_state_of(L);
    if (!state->service->render) ty_fail(L, "rendering speech needs the tycho program");
    ty_sound_object *object = ty_new_sound(L);
    char *line = ty_speech_clean(text, size);
    if (!line) ty_check_status(L, TY_NO_MEMORY);
    ty_sound *sound = NULL;
    const char *failure = state->service->render(line, &accent, ty_most_sound_bytes(state), &sound);
    free(line);
    if (failure) ty_fail(L, "%s", failure);
    ty_fill_sound(L, object, sound);
    return 1;
}

/* Fields */

static const char *key_of(lua_State *L) { return lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : ""; }

static int speech_index(lua_State *L) {
    const ty_sound_service *service = ty_audio_state_of(L)->service;
    if (strcmp(key_of(L), "speaking") == 0) return ty_push_boolean(L, ty_speech_is_speaking(service->speech));
    if (strcmp(key_of(L), "caption") == 0) return ty_push_string(L, service->speech->caption);
    return strcmp(key_of(L), "captions") == 0 ? ty_push_boolean(L, service->shows_captions) : 0;
}

static int speech_newindex(lua_State *L) {
    ty_check_type(L, 1, LUA_TTABLE);
    lua_settop(L, 3);
    const char *key = key_of(L);
    if (strcmp(key, "speaking") == 0 || strcmp(key, "caption") == 0)
        ty_error(L, "speech.%s is read-only", key);
    if (strcmp(key, "captions") != 0) return lua_rawset(L, 1), 0;
    if (!lua_isboolean(L, 3)) ty_error(L, "speech.captions must be true or false, not %s", ty_describe(L, 3));
    ty_game_audio_state(L)->service->shows_captions = lua_toboolean(L, 3);
    return 0;
}

static int step(lua_State *L) {
    ty_speech_advance(queue_of(L), ty_check_not_negative(L, 1));
    return 0;
}

static int is_busy(lua_State *L) { return ty_push_boolean(L, queue_of(L)->lines.count > 0); }

int ty_open_speech(lua_State *L) {
    static const luaL_Reg functions[] = {{"say", speech_say},       {"stop", speech_stop},
                                         {"wait", speech_wait},     {"repeat_last", speech_repeat_last},
                                         {"render", speech_render}, {0}};
    static const luaL_Reg fields[] = {{"__index", speech_index}, {"__newindex", speech_newindex}, {0}};
    const ty_audio_state *state = ty_audio_state_of(L);
    if (!state->is_mod) {
        state->service->shows_captions = true;
        ty_join_stage(L, "sound", step, is_busy);
    }
    luaL_newlib(L, functions);
    luaL_newlib(L, fields);
    lua_setmetatable(L, -2);
    return 1;
}
