#include "bindings/audio/voice.h"

#include "bindings/audio/anchor.h"
#include "bindings/audio/sound.h"
#include "bindings/object.h"
#include "bindings/values.h"

enum { SOURCE = 1, ANCHOR }; /* the user values */

static const ty_class VOICE;

double ty_check_volume(lua_State *L, int index) { return ty_check_range(L, index, 0, TY_MAX_VOLUME); }
double ty_check_rate(lua_State *L, int index) { return ty_check_range(L, index, 0.001, TY_MAX_RATE); }

/* NULL once it has ended and is silent. */
static const ty_voice *find(const ty_voice_object *voice) {
    return voice->state->service ? ty_audio_voice(voice->state->service->audio, voice->id) : NULL;
}

const ty_voice *ty_running_voice(const ty_voice_object *voice) {
    const ty_voice *found = find(voice);
    return found && !found->has_ended ? found : NULL;
}

static ty_audio *engine(const ty_voice_object *voice) { return voice->state->service->audio; }

static void stop(ty_voice_object *voice, double fade) {
    if (find(voice)) ty_audio_stop(engine(voice), voice->id, fade);
}

static void release(ty_owned *owned) { stop(TY_HOLDER(owned, ty_voice_object, owned), 0); }

static ty_voice_object *check_voice(lua_State *L, int index) {
    ty_voice_object *voice = ty_check_object(L, index, &VOICE);
    const ty_voice *found = ty_running_voice(voice);
    if (found) voice->time = found->time;
    return voice;
}

/* Hands the settings to the engine, which alone knows whether the voice is stopping. */
static int apply(ty_voice_object *voice) {
    const ty_voice *found = find(voice);
    if (!found) return 0;
    voice->settings.is_stopping = found->settings.is_stopping;
    voice->settings.fade_out = found->settings.fade_out;
    ty_audio_change(engine(voice), voice->id, &voice->settings);
    return 0;
}

/* Starting */

ty_voice_object *ty_new_voice(lua_State *L, int source) {
    ty_audio_state *state = ty_audio_state_of(L);
    ty_voice_object *voice = ty_new_object(L, &VOICE);
    *voice = (ty_voice_object){.state = state, .settings = ty_voice_defaults(), .group = TY_GROUP_EFFECTS};
    lua_pushvalue(L, source);
    lua_setiuservalue(L, -2, SOURCE);
    return voice;
}

void ty_push_voice_source(lua_State *L, int index) { lua_getiuservalue(L, index, SOURCE); }

/* A body that is gone already is just the place where it was. */
static void place(lua_State *L, int index, int at) {
    ty_voice_object *voice = lua_touserdata(L, index);
    ty_anchor anchor = {.is_removed = true};
    if (ty_is_anchor(L, at))
        anchor = ty_read_anchor(L, at, false);
    else if (!ty_to_point(L, at, &anchor.position) || !ty_vec3_is_finite(anchor.position))
        ty_arg_error(L, at, "finite point or body");
    voice->settings.position = anchor.position;
    voice->settings.is_placed = true;
    voice->has_anchor = !anchor.is_removed;
    lua_pushvalue(L, at);
    lua_setiuservalue(L, index, ANCHOR);
}

void ty_place_voice(lua_State *L, int index) { place(L, index, -1); }

static void forget_silent_voices(lua_State *L, int list) {
    lua_Integer count = (lua_Integer)lua_rawlen(L, list), kept = 0;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, list, i);
        ty_voice_object *voice = lua_touserdata(L, -1);
        const ty_voice *found = find(voice);
        if (found) {
            voice->time = found->time;
            if (found->has_ended && voice->state->is_mod) ty_disown(&voice->owned); /* it counts no more */
            if (++kept < i)
                lua_rawseti(L, list, kept);
            else
                lua_pop(L, 1);
        } else {
            ty_disown(&voice->owned);
            lua_pop(L, 1);
        }
    }
    for (; count > kept; count--) {
        lua_pushnil(L);
        lua_rawseti(L, list, count);
    }
}

void ty_start_voice(lua_State *L, int index, ty_sound *sound, ty_owner *owner) {
    ty_voice_object *voice = lua_touserdata(L, index);
    const ty_sound_service *service = ty_audio_state_of(L)->service;
    ty_push_kept(L, TY_KEPT_VOICES);
    int list = lua_gettop(L);
    /* A script that never ticks must not fill the list. */
    if (lua_rawlen(L, list) >= (size_t)2 * TY_MIXER_TRACKS) forget_silent_voices(L, list);
    lua_pushvalue(L, index);
    lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
    lua_pop(L, 1);

    service->wake(service->self);
    ty_status status = ty_audio_play(service->audio, sound, &voice->settings, voice->group, &voice->id);
    if (status == TY_LIMIT) ty_fail(L, "there is a limit of %d voices at once", TY_MAX_VOICES);
    ty_check_status(L, status);
    ty_own(owner, &voice->owned, release);
    ty_count(owner, &voice->owned, TY_USE_VOICES, 0);
}

/* Each tick */

/* With the voice on top. It stops following first, so that an anchor that raises does so only once. */
static void follow(lua_State *L, ty_voice_object *voice) {
    voice->has_anchor = false;
    lua_getiuservalue(L, -1, ANCHOR);
    ty_anchor anchor = ty_read_anchor(L, -1, false);
    lua_pop(L, 1);
    voice->has_anchor = !anchor.is_removed;
    /* How long a voice sounds after its last tick is up to the device, and must not show in the game. */
    if (ty_running_voice(voice)) voice->settings.position = anchor.position;
    if (anchor.is_removed)
        stop(voice, 0);
    else if (find(voice))
        ty_audio_move(engine(voice), voice->id, anchor.position);
}

void ty_update_voices(lua_State *L) {
    ty_push_kept(L, TY_KEPT_VOICES);
    int list = lua_gettop(L);
    forget_silent_voices(L, list);
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        ty_voice_object *voice = lua_touserdata(L, -1);
        if (voice->has_anchor) follow(L, voice);
        lua_pop(L, 1);
    }
    lua_settop(L, list - 1);
}

/* Seeking. A stream cannot go back, so a new one takes its place. */

static void cue(lua_State *L, int index, double seconds) {
    ty_voice_object *voice = lua_touserdata(L, index);
    if (!ty_running_voice(voice)) return;
    ty_sound_object *stream = NULL;
    if (lua_getiuservalue(L, index, SOURCE) == LUA_TSTRING) {
        ty_path path = ty_check_path(L, -1);
        stream = ty_push_stream(L, &path, seconds, voice->settings.loop);
    }
    ty_sound *sound = ty_test_sound(L, -1);
    if (sound && find(voice)) ty_audio_cue(engine(voice), voice->id, sound, seconds);
    if (stream) ty_empty_sound(L, stream);
}

void ty_refresh_voices(lua_State *L) {
    int source = lua_gettop(L), list = source + 1, index = source + 2;
    ty_push_kept(L, TY_KEPT_VOICES);
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        ty_push_voice_source(L, index);
        if (lua_rawequal(L, -1, source)) cue(L, index, check_voice(L, index)->time);
        lua_settop(L, list);
    }
    lua_settop(L, source);
}

/* Methods and fields */

static int voice_seek(lua_State *L) {
    check_voice(L, 1);
    cue(L, 1, ty_check_not_negative(L, 2));
    return 0;
}

static int voice_stop(lua_State *L) {
    ty_voice_object *voice = check_voice(L, 1);
    stop(voice, lua_isnoneornil(L, 2) ? 0 : ty_check_not_negative(L, 2));
    if (!ty_running_voice(voice)) ty_disown(&voice->owned);
    return 0;
}

static int set_paused(lua_State *L, bool is_paused) {
    ty_voice_object *voice = check_voice(L, 1);
    voice->settings.is_paused = is_paused;
    return apply(voice);
}

static int voice_pause(lua_State *L) { return set_paused(L, true); }
static int voice_resume(lua_State *L) { return set_paused(L, false); }

static int get_playing(lua_State *L) {
    const ty_voice_object *voice = check_voice(L, 1);
    return ty_push_boolean(L, ty_running_voice(voice) && !voice->settings.is_paused);
}

static int get_paused(lua_State *L) {
    const ty_voice_object *voice = check_voice(L, 1);
    return ty_push_boolean(L, ty_running_voice(voice) && voice->settings.is_paused);
}

static int get_time(lua_State *L) { return ty_push_number(L, check_voice(L, 1)->time); }
static int get_volume(lua_State *L) { return ty_push_number(L, check_voice(L, 1)->settings.volume); }
static int get_rate(lua_State *L) { return ty_push_number(L, check_voice(L, 1)->settings.rate); }
static int get_loop(lua_State *L) { return ty_push_boolean(L, check_voice(L, 1)->settings.loop); }

static int get_group(lua_State *L) {
    int group = check_voice(L, 1)->group;
    return ty_push_string(L, ty_audio_group_name(ty_audio_state_of(L)->service->audio, group));
}

static int get_position(lua_State *L) {
    const ty_voice_object *voice = check_voice(L, 1);
    return voice->settings.is_placed ? ty_push_vec3(L, voice->settings.position) : 0;
}

static int set_position(lua_State *L) {
    ty_voice_object *voice = check_voice(L, 1);
    place(L, 1, 3);
    if (find(voice)) ty_audio_move(engine(voice), voice->id, voice->settings.position);
    return 0;
}

static int set_volume(lua_State *L) {
    ty_voice_object *voice = check_voice(L, 1);
    voice->settings.volume = ty_check_volume(L, 3);
    return apply(voice);
}

static int set_rate(lua_State *L) {
    ty_voice_object *voice = check_voice(L, 1);
    voice->settings.rate = ty_check_rate(L, 3);
    return apply(voice);
}

static int set_loop(lua_State *L) {
    ty_voice_object *voice = check_voice(L, 1);
    bool loop = ty_check_boolean(L, 3);
    const ty_voice *running = ty_running_voice(voice);
    if (!running || loop == voice->settings.loop) return 0;
    bool is_stream = running->sound->is_stream;
    voice->settings.loop = loop;
    apply(voice);
    if (is_stream) cue(L, 1, voice->time);
    return 0;
}

static const ty_class VOICE = {
    .name = "voice",
    .size = sizeof(ty_voice_object),
    .user_values = ANCHOR,
    .fields = (const ty_field[]){{"position", get_position, set_position},
                                 {"volume", get_volume, set_volume},
                                 {"rate", get_rate, set_rate},
                                 {"loop", get_loop, set_loop},
                                 {"playing", get_playing, NULL},
                                 {"paused", get_paused, NULL},
                                 {"time", get_time, NULL},
                                 {"group", get_group, NULL},
                                 {0}},
    .methods = (const luaL_Reg[]){{"stop", voice_stop},
                                  {"pause", voice_pause},
                                  {"resume", voice_resume},
                                  {"seek", voice_seek},
                                  {0}},
};
