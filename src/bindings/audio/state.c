#include "bindings/audio/state.h"

#include "bindings/object.h"

static const char STATE_KEY;

static int state_close(lua_State *L);

static const ty_class STATE = {
    .name = "audio state",
    .size = sizeof(ty_audio_state),
    .user_values = TY_KEPT_COUNT,
    .metamethods = (const luaL_Reg[]){{"__gc", state_close}, {0}},
};

/* The host's engine outlives the state, whose owners still stop their voices after this. */
static int state_close(lua_State *L) {
    ty_audio_state *state = ty_check_object(L, 1, &STATE);
    if (state->service != &state->silent) return 0;
    state->service = NULL;
    ty_audio_destroy(state->silent.audio);
    ty_speech_free(&state->silent_speech);
    return 0;
}

static void ignore_wake(void *self) { (void)self; }
static void ignore_hrtf(void *self, bool is_wanted) { (void)self, (void)is_wanted; }

static void mix_nothing(void *audio, double seconds) {
    ty_audio_commit(audio);
    ty_mixer_render(ty_audio_mixer(audio), NULL, (size_t)ceil(seconds * TY_MIX_RATE));
}

/* With no device, voices and lines still take their time, so that game logic can be tested. */
static void use_silence(lua_State *L, ty_audio_state *state) {
    ty_audio *audio = NULL;
    ty_check_status(L, ty_audio_create(&audio));
    state->silent = (ty_sound_service){.self = audio,
                                       .audio = audio,
                                       .speech = &state->silent_speech,
                                       .shows_captions = true,
                                       .wake = ignore_wake,
                                       .use_hrtf = ignore_hrtf,
                                       .mix_tick = mix_nothing};
    state->service = &state->silent;
}

static void drop_lines(ty_owned *owned) {
    ty_audio_state *state = TY_HOLDER(owned, ty_audio_state, lines);
    if (state->service) ty_speech_stop(state->service->speech, state->is_mod ? state : NULL);
}

static void make_state(lua_State *L) {
    ty_audio_state *state = ty_new_object(L, &STATE);
    for (int which = TY_KEPT_VOICES; which <= TY_KEPT_PLAYED; which++) {
        if (which == TY_KEPT_SOUNDS)
            ty_push_weak_table(L, "v");
        else
            lua_newtable(L);
        lua_setiuservalue(L, -2, which);
    }
    state->is_mod = ty_context_of(L)->account != NULL;
    state->service = ty_context_of(L)->services.sound;
    if (!state->service) use_silence(L, state);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &STATE_KEY);
    ty_own(ty_context_of(L)->root, &state->lines, drop_lines);
}

static ty_audio_state *push_state(lua_State *L) {
    luaL_checkstack(L, 6, NULL);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &STATE_KEY) == LUA_TNIL) {
        lua_pop(L, 1);
        make_state(L);
    }
    return lua_touserdata(L, -1);
}

ty_audio_state *ty_audio_state_of(lua_State *L) {
    ty_audio_state *state = push_state(L);
    lua_pop(L, 1);
    if (!state->service) ty_fail(L, "the sound has been shut down");
    return state;
}

ty_audio_state *ty_game_audio_state(lua_State *L) {
    ty_refuse_mods(L);
    return ty_audio_state_of(L);
}

int ty_push_kept(lua_State *L, ty_kept which) {
    push_state(L);
    int type = lua_getiuservalue(L, -1, (int)which);
    lua_remove(L, -2);
    return type;
}

void ty_keep(lua_State *L, ty_kept which) {
    push_state(L);
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, (int)which);
    lua_pop(L, 1);
}
