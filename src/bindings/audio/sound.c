#include "bindings/audio/sound.h"

#include <string.h>

#include "bindings/object.h"
#include "core/audio/synth.h"

static const ty_class SOUND;

static void let_go(ty_owned *owned) {
    ty_sound_object *object = TY_HOLDER(owned, ty_sound_object, owned);
    ty_sound_release(object->sound);
    object->sound = NULL;
}

void ty_empty_sound(lua_State *L, ty_sound_object *object) {
    ty_disown(&object->owned);
    let_go(&object->owned);
    ty_refund(L, object->charged);
    object->charged = 0;
}

ty_sound_object *ty_new_sound(lua_State *L) { return ty_new_object(L, &SOUND); }

static void hold(lua_State *L, ty_sound_object *object, ty_sound *sound) {
    object->sound = sound;
    ty_own(ty_context_of(L)->root, &object->owned, let_go);
}

void ty_fill_sound(lua_State *L, ty_sound_object *object, ty_sound *sound) {
    ty_empty_sound(L, object);
    hold(L, object, sound);
    size_t bytes = ty_sound_bytes(sound);
    ty_charge(L, bytes);
    object->charged = bytes;
}

ty_sound *ty_test_sound(lua_State *L, int index) {
    const ty_sound_object *object = ty_test_object(L, index, &SOUND);
    return object ? object->sound : NULL;
}

/* The memory stays charged to the state that made the sound. */
static void share(lua_State *L, const ty_class *class, const void *other) {
    ty_sound_object *object = ty_new_object(L, class);
    ty_sound *sound = ((const ty_sound_object *)other)->sound;
    if (sound) hold(L, object, ty_sound_retain(sound));
}

/* Files */

static const ty_files_service *need_files(lua_State *L, const ty_audio_state *state) {
    return ty_need_service(L, state->service->decode ? (void *)ty_context_of(L)->services.files : NULL,
                           "reading a sound file");
}

static void remember(lua_State *L, const ty_path *path) {
    ty_push_kept(L, TY_KEPT_PATHS);
    lua_pushboolean(L, true);
    lua_setfield(L, -2, path->text);
    lua_pop(L, 1);
}

static void decode_into(lua_State *L, ty_sound_object *object, const ty_path *path) {
    const ty_audio_state *state = ty_audio_state_of(L);
    const ty_files_service *files = need_files(L, state);
    ty_sound *sound = NULL;
    const char *failure = state->service->decode(files, path, ty_most_sound_bytes(state), &sound);
    /* libsndfile may lose this much on a damaged file, which a mod must not be able to repeat for ever. */
    if (failure && state->is_mod && strstr(failure, "damaged")) ty_charge(L, 8192);
    if (failure) ty_error(L, "cannot load the sound '%s': %s", path->text, failure);
    ty_fill_sound(L, object, sound);
    remember(L, path);
}

ty_sound_object *ty_push_stream(lua_State *L, const ty_path *path, double seconds, bool loop) {
    const ty_audio_state *state = ty_audio_state_of(L);
    const ty_files_service *files = need_files(L, state);
    ty_sound_object *object = ty_new_sound(L);
    ty_sound *sound = NULL;
    const char *failure = state->service->stream(state->service->self, files, path, seconds, loop, &sound);
    if (failure) ty_error(L, "cannot play the music '%s': %s", path->text, failure);
    ty_fill_sound(L, object, sound);
    remember(L, path);
    return object;
}

static bool push_cached(lua_State *L, const ty_path *path) {
    ty_push_kept(L, TY_KEPT_SOUNDS);
    lua_getfield(L, -1, path->text);
    lua_remove(L, -2);
    if (ty_test_sound(L, -1)) return true;
    lua_pop(L, 1);
    return false;
}

/* Files the sound on top under its path. */
static void cache(lua_State *L, ty_kept which, const ty_path *path) {
    ty_push_kept(L, which);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, path->text);
    lua_pop(L, 1);
}

static void push_loaded(lua_State *L, const ty_path *path) {
    if (push_cached(L, path)) return;
    decode_into(L, ty_new_sound(L), path);
    cache(L, TY_KEPT_SOUNDS, path);
}

bool ty_push_reloaded_sound(lua_State *L, const ty_path *path) {
    if (!push_cached(L, path)) return false;
    decode_into(L, lua_touserdata(L, -1), path);
    return true;
}

int ty_audio_load(lua_State *L) {
    ty_path path = ty_check_path(L, 1);
    push_loaded(L, &path);
    return 1;
}

ty_sound *ty_check_sound(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TSTRING) {
        ty_path path = ty_check_path(L, index);
        push_loaded(L, &path);
        cache(L, TY_KEPT_PLAYED, &path);
        lua_replace(L, index);
    }
    ty_sound *sound = ty_test_sound(L, index);
    if (!sound) ty_arg_error(L, index, "sound or path");
    return sound;
}

/* The synthesizer */

static ty_synth check_synth(lua_State *L) {
    static const char *const WAVES[] = {
        [TY_WAVE_SINE] = "sine",         [TY_WAVE_SQUARE] = "square", [TY_WAVE_SAW] = "saw",
        [TY_WAVE_TRIANGLE] = "triangle", [TY_WAVE_NOISE] = "noise",   NULL};
    static const char *const KEYS[] = {"wave",  "frequency", "length",      "sweep_to", "attack",
                                       "decay", "volume",    "sample_rate", NULL};
    ty_synth synth = ty_synth_defaults();
    ty_check_options(L, 1, "audio.synth", KEYS);
    if (ty_option(L, 1, "wave")) synth.wave = (ty_wave)ty_check_choice(L, TY_OPTION, WAVES);
    if (ty_option(L, 1, "sample_rate"))
        synth.sample_rate = (int)ty_check_integer(L, TY_OPTION, TY_MIN_SAMPLE_RATE, TY_MAX_SAMPLE_RATE);
    if (synth.wave == TY_WAVE_NOISE) synth.frequency = synth.sample_rate / 2.0;
    if (ty_option(L, 1, "frequency"))
        synth.frequency = ty_check_range(L, TY_OPTION, 0.001, synth.sample_rate / 2.0);
    synth.sweep_to = ty_option(L, 1, "sweep_to")
                         ? ty_check_range(L, TY_OPTION, 0.001, synth.sample_rate / 2.0)
                         : synth.frequency;
    if (ty_option(L, 1, "length")) synth.length = ty_check_positive(L, TY_OPTION);
    if (ty_option(L, 1, "attack")) synth.attack = ty_check_not_negative(L, TY_OPTION);
    if (ty_option(L, 1, "decay")) synth.decay = ty_check_not_negative(L, TY_OPTION);
    if (ty_option(L, 1, "volume")) synth.volume = ty_check_range(L, TY_OPTION, 0, TY_MAX_VOLUME);
    return synth;
}

int ty_audio_synth(lua_State *L) {
    lua_settop(L, 1);
    ty_synth synth = check_synth(L);
    size_t most_bytes = ty_most_sound_bytes(ty_audio_state_of(L));
    if (ty_synth_frames(&synth) * sizeof(float) > (double)most_bytes)
        ty_fail(L, "a length of %f seconds passes the limit of %s for a sound", synth.length,
                most_bytes < TY_MAX_SOUND_BYTES ? "64 MiB" : "1 GiB");
    ty_sound_object *object = ty_new_sound(L);
    ty_sound *sound = NULL;
    ty_check_status(L, ty_synth_render(&synth, &sound));
    ty_fill_sound(L, object, sound);
    return 1;
}

/* The object */

static const ty_sound *check_self(lua_State *L) {
    const ty_sound *sound = ty_test_sound(L, 1);
    if (!sound) ty_arg_error(L, 1, "sound");
    return sound;
}

static int sound_length(lua_State *L) { return ty_push_number(L, check_self(L)->seconds); }
static int sound_channels(lua_State *L) { return ty_push_integer(L, check_self(L)->channels); }
static int sound_sample_rate(lua_State *L) { return ty_push_integer(L, check_self(L)->sample_rate); }

static int sound_close(lua_State *L) {
    ty_empty_sound(L, ty_check_object(L, 1, &SOUND));
    return 0;
}

static const ty_class SOUND = {
    .name = "sound",
    .size = sizeof(ty_sound_object),
    .fields = (const ty_field[]){{"length", sound_length, NULL},
                                 {"channels", sound_channels, NULL},
                                 {"sample_rate", sound_sample_rate, NULL},
                                 {0}},
    .metamethods = (const luaL_Reg[]){{"__gc", sound_close}, {0}},
    .share = share,
};
