#include "bindings/audio/audio.h"

#include "bindings/audio/anchor.h"
#include "bindings/audio/listener.h"
#include "bindings/audio/sound.h"
#include "bindings/audio/voice.h"
#include "bindings/loop.h"
#include "bindings/values.h"

static const double HURRIED_FADE = 0.1; /* seconds, for music that was fading already */

/* Groups */

/* Mods get no groups of their own, as nothing ever frees one. They play in "effects" instead. */
static int check_group(lua_State *L, int index) {
    const ty_audio_state *state = ty_audio_state_of(L);
    const ty_sound_service *service = state->service;
    const char *name = ty_check_string(L, index, NULL);
    int group = ty_audio_find_group(service->audio, name);
    if (group >= 0 || state->is_mod) return group >= 0 ? group : TY_GROUP_EFFECTS;
    ty_status status = ty_audio_add_group(service->audio, name, &group);
    if (status == TY_INVALID) ty_arg_error(L, index, "name of at most 31 bytes");
    if (status == TY_LIMIT) ty_fail(L, "there is a limit of %d groups", TY_MAX_GROUPS);
    return group;
}

static int audio_set_volume(lua_State *L) {
    ty_audio *audio = ty_game_audio_state(L)->service->audio;
    int group = check_group(L, 1);
    return ty_check_status(L, ty_audio_set_volume(audio, group, ty_check_volume(L, 2)));
}

static int audio_volume(lua_State *L) {
    const ty_audio *audio = ty_audio_state_of(L)->service->audio;
    int group = ty_audio_find_group(audio, ty_check_string(L, 1, NULL));
    return ty_push_number(L, group >= 0 ? ty_audio_volume(audio, group) : 1);
}

/* Playing */

static void read_manner(lua_State *L, int options, ty_voice_object *voice) {
    if (ty_option(L, options, "loop")) voice->settings.loop = ty_check_boolean(L, TY_OPTION);
    if (ty_option(L, options, "volume")) voice->settings.volume = ty_check_volume(L, TY_OPTION);
    if (ty_option(L, options, "rate")) voice->settings.rate = ty_check_rate(L, TY_OPTION);
    if (ty_option(L, options, "group")) voice->group = check_group(L, TY_OPTION);
}

static int audio_play(lua_State *L) {
    enum { SOUND = 1, OPTIONS, VOICE };
    static const char *const KEYS[] = {"at",    "loop",    "volume",        "rate",
                                       "group", "fade_in", TY_FALLOFF_KEYS, NULL};
    lua_settop(L, OPTIONS);
    ty_check_sound(L, SOUND);
    ty_check_options(L, OPTIONS, "audio.play", KEYS);
    ty_voice_object *voice = ty_new_voice(L, SOUND);
    read_manner(L, OPTIONS, voice);
    voice->settings.falloff = ty_check_falloff(L, OPTIONS);
    if (ty_option(L, OPTIONS, "fade_in")) voice->settings.fade_in = ty_check_not_negative(L, TY_OPTION);
    if (ty_option(L, OPTIONS, "at")) ty_place_voice(L, VOICE);
    lua_settop(L, VOICE);
    if (voice->settings.loop || !ty_is_skipping(L))
        ty_start_voice(L, VOICE, ty_check_sound(L, SOUND), ty_current_owner(L));
    return 1;
}

static int audio_voice_count(lua_State *L) {
    return ty_push_integer(L, (lua_Integer)ty_audio_running(ty_audio_state_of(L)->service->audio));
}

/* Pushes the music's voice, or nil. Returns it only if it plays on. */
static const ty_voice_object *push_music(lua_State *L) {
    const ty_voice_object *music = ty_push_kept(L, TY_KEPT_MUSIC) == LUA_TNIL ? NULL : lua_touserdata(L, -1);
    const ty_voice *running = music ? ty_running_voice(music) : NULL;
    return running && !running->settings.is_stopping ? music : NULL;
}

static void fade_out_music(lua_State *L, const ty_voice_object *music, double fade) {
    ty_audio_state *state = ty_audio_state_of(L);
    if (!music) return;
    ty_audio_stop(state->service->audio, state->fading_music, HURRIED_FADE);
    ty_audio_stop(state->service->audio, music->id, fade);
    state->fading_music = music->id;
}

/* Music belongs to the whole game, so that it can cross-fade from one scene into the next. */
static void start_music(lua_State *L, int source, int index) {
    ty_owner *root = ty_context_of(L)->root;
    if (lua_type(L, source) != LUA_TSTRING) {
        ty_start_voice(L, index, ty_check_sound(L, source), root);
        return;
    }
    const ty_voice_object *voice = lua_touserdata(L, index);
    ty_path path = ty_check_path(L, source);
    ty_sound_object *stream = ty_push_stream(L, &path, 0, voice->settings.loop);
    ty_start_voice(L, index, stream->sound, root);
    ty_empty_sound(L, stream);
}

static int audio_music(lua_State *L) {
    enum { SOURCE = 1, FADE, OPTIONS, OLD, NEW };
    ty_game_audio_state(L);
    lua_settop(L, OPTIONS);
    double fade = lua_isnil(L, FADE) ? 0 : ty_check_not_negative(L, FADE);
    ty_check_options(L, OPTIONS, "audio.music",
                     (const char *const[]){"loop", "volume", "rate", "group", NULL});
    const ty_voice_object *old = push_music(L);
    if (lua_isnil(L, SOURCE)) return fade_out_music(L, old, fade), 0;
    if (lua_type(L, SOURCE) == LUA_TSTRING) {
        ty_path path = ty_check_path(L, SOURCE);
        lua_pushstring(L, path.text);
        lua_replace(L, SOURCE);
    }
    if (old) {
        ty_push_voice_source(L, OLD);
        bool is_same = lua_rawequal(L, -1, SOURCE);
        lua_settop(L, OLD);
        if (is_same) return 1;
    }
    ty_voice_object *voice = ty_new_voice(L, SOURCE);
    voice->group = TY_GROUP_MUSIC;
    voice->settings.loop = voice->settings.fades_by_power = true;
    voice->settings.fade_in = fade;
    read_manner(L, OPTIONS, voice);
    start_music(L, SOURCE, NEW);
    fade_out_music(L, old, fade);
    lua_settop(L, NEW);
    lua_pushvalue(L, NEW);
    ty_keep(L, TY_KEPT_MUSIC);
    return 1;
}

/* The listener */

static void move_listener(ty_audio_state *state, ty_anchor to) {
    state->service->listener = to;
    ty_audio_set_listener(state->service->audio, to.position, to.yaw, to.pitch);
}

/* It stops following first, so that an anchor that raises does so only once. */
static void follow(lua_State *L, int index) {
    lua_pushnil(L);
    ty_keep(L, TY_KEPT_FOLLOWED);
    if (lua_isnil(L, index)) return;
    ty_anchor anchor = ty_read_anchor(L, index, true);
    if (anchor.is_removed) return;
    move_listener(ty_audio_state_of(L), anchor);
    lua_pushvalue(L, index);
    ty_keep(L, TY_KEPT_FOLLOWED);
}

static int audio_follow(lua_State *L) {
    ty_game_audio_state(L);
    lua_settop(L, 1);
    if (!lua_isnil(L, 1) && !ty_is_anchor(L, 1)) ty_arg_error(L, 1, "body, or table with a position");
    follow(L, 1);
    return 0;
}

static int audio_set_listener(lua_State *L) {
    ty_audio_state *state = ty_game_audio_state(L);
    ty_anchor anchor = {.position = ty_check_point(L, 1)};
    anchor.yaw = ty_opt_finite(L, 2, 0);
    anchor.pitch = ty_opt_finite(L, 3, 0);
    move_listener(state, anchor);
    lua_pushnil(L);
    ty_keep(L, TY_KEPT_FOLLOWED);
    return 0;
}

static int audio_listener(lua_State *L) {
    ty_anchor listener = ty_audio_state_of(L)->service->listener;
    return ty_push_vec3(L, listener.position) + ty_push_number(L, listener.yaw) +
           ty_push_number(L, listener.pitch);
}

static int audio_set_spatializer(lua_State *L) {
    const ty_sound_service *service = ty_game_audio_state(L)->service;
    service->use_hrtf(service->self,
                      ty_check_choice(L, 1, (const char *const[]){"stereo", "hrtf", NULL}) == 1);
    return 0;
}

/* The loop */

static int step(lua_State *L) {
    double seconds = ty_check_range(L, 1, 0, 1);
    const ty_audio_state *state = ty_audio_state_of(L);
    const ty_sound_service *service = state->service;
    ty_update_voices(L);
    if (state->is_mod) return 0;
    ty_push_kept(L, TY_KEPT_FOLLOWED);
    follow(L, lua_gettop(L));
    service->mix_tick(service->self, seconds);
    ty_audio_advance(service->audio, seconds);
    return 0;
}

static int is_busy(lua_State *L) {
    return ty_push_boolean(L, ty_audio_is_busy(ty_audio_state_of(L)->service->audio));
}

static int reload(lua_State *L) {
    ty_path path = ty_check_path(L, 1);
    if (ty_push_reloaded_sound(L, &path)) ty_refresh_voices(L);
    lua_pushstring(L, path.text);
    ty_refresh_voices(L);
    ty_push_kept(L, TY_KEPT_PATHS); /* a sound that is no longer in use is no reason to restart */
    return ty_push_boolean(L, lua_getfield(L, -1, path.text) != LUA_TNIL);
}

/* The engine outlives a game that restarts. */
static void reset(ty_audio_state *state) {
    ty_audio_reset_groups(state->service->audio);
    move_listener(state, (ty_anchor){0});
    state->service->use_hrtf(state->service->self, false);
}

int ty_open_audio(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"load", ty_audio_load},
        {"synth", ty_audio_synth},
        {"play", audio_play},
        {"voice_count", audio_voice_count},
        {"music", audio_music},
        {"set_volume", audio_set_volume},
        {"volume", audio_volume},
        {"set_listener", audio_set_listener},
        {"listener", audio_listener},
        {"follow", audio_follow},
        {"set_spatializer", audio_set_spatializer},
        {0},
    };
    ty_audio_state *state = ty_audio_state_of(L);
    if (!state->is_mod) reset(state);
    ty_join_stage(L, "sound", step, is_busy);
    ty_on_file_change(L, reload);
    luaL_newlib(L, functions);
    return 1;
}
