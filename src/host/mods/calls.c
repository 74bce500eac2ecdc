#include "host/mods/calls.h"

#include <string.h>

#include "core/prefix.h"
#include "host/mods/guard.h"
#include "host/mods/parcel.h"
#include "host/mods/questions.h"
#include "host/mods/simple_values.h"
#include "host/mods/visit.h"
#include "host/traceback.h"

/* One call. Values go straight from stack to stack where that cannot raise, and otherwise in parcels. */
typedef struct {
    lua_State *from;
    ty_party *caller, *home;
    const ty_ref *ref;
    int count; /* of the arguments, then of the results */
    int base;  /* the top of the home's stack before the call; the message handler lies above it */
    enum { NOT_MADE, RETURNED, PACKED, FAILED } outcome;

    ty_question question;
    lua_CFunction function; /* instead of `ref` */
    void *data;
    ty_parcel arguments, results;
} call;

/* An error of a mod gets the mod's line, unless it starts with a line already. */
static int explain_in_mod(lua_State *L) {
    char position[TY_POSITION_SIZE];
    ty_traceback(L);
    const char *text = lua_tostring(L, -1), *colon = strpbrk(text, ":\n");
    bool has_line = colon && *colon == ':' && colon[1] >= '0' && colon[1] <= '9' && *text != '[';
    if (!has_line && ty_user_position(L, 1, position)) lua_pushfstring(L, "%s%s", position, text);
    return 1;
}

/* A binding names the game's line that called the mod, which has nothing to do with it. */
static int explain_in_game(lua_State *L) {
    if (lua_type(L, 1) != LUA_TSTRING) return lua_pushfstring(L, "the game raised %s", ty_describe(L, 1)), 1;
    char position[TY_POSITION_SIZE];
    const char *text = lua_tostring(L, 1);
    if (ty_guard_payer() && ty_user_position(L, 1, position) && ty_starts_with(text, position))
        lua_pushstring(L, text + strlen(position));
    return 1;
}

static inline bool begin(call *c, int room) {
    lua_State *L = c->home->L;
    c->base = lua_gettop(L);
    if (!lua_checkstack(L, room + LUA_MINSTACK)) return false;
    lua_pushcfunction(L, ty_is_game(c->home) ? explain_in_game : explain_in_mod);
    return true;
}

static inline bool protect(call *c, int arguments) {
    lua_State *L = c->home->L;
    if (lua_pcall(L, arguments, LUA_MULTRET, c->base + 1) == LUA_OK) return true;
    c->outcome = FAILED;
    if (!ty_is_game(c->home))
        ty_party_stop(c->home, lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "it raised an error");
    return false;
}

static void call_directly(void *data) {
    call *c = data;
    lua_State *L = c->home->L;
    if (!begin(c, c->count)) return;
    lua_rawgeti(L, LUA_REGISTRYINDEX, c->ref->slot);
    if (!ty_copy_simple(c->from, 1, c->count, c->home, L)) {
        lua_settop(L, c->base);
    } else if (protect(c, c->count)) {
        c->count = lua_gettop(L) - c->base - 1;
        c->outcome = RETURNED;
    }
}

static int pack_results(lua_State *L, call *c, ty_packing packing) {
    c->results = ty_parcel_new();
    const char *failure = ty_parcel_pack(&c->results, L, 2, packing);
    if (failure) ty_error(L, "%s", failure);
    c->outcome = PACKED;
    return 0;
}

static int pack_returned(lua_State *L) { return pack_results(L, lua_touserdata(L, 1), TY_PACK_COPIES); }

static void pack_what_returned(void *data) {
    call *c = data;
    lua_State *L = c->home->L;
    if (!lua_checkstack(L, 2)) return;
    lua_pushcfunction(L, pack_returned);
    lua_pushlightuserdata(L, c);
    lua_rotate(L, c->base + 2, 2);
    protect(c, c->count + 1);
}

static int serve(lua_State *L) {
    call *c = lua_touserdata(L, 1);
    if (c->function) {
        lua_pushcfunction(L, c->function);
        lua_pushlightuserdata(L, c->data);
        lua_call(L, 1, LUA_MULTRET);
        return pack_results(L, c, TY_PACK_COPIES);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, c->ref->slot);
    ty_parcel_unpack(&c->arguments, L);
    return pack_results(L, c, ty_answer(L, 2, c->ref, c->question, c->caller));
}

static void call_by_parcel(void *data) {
    call *c = data;
    if (!begin(c, 0)) return;
    lua_pushcfunction(c->home->L, serve);
    lua_pushlightuserdata(c->home->L, c);
    protect(c, 1);
}

/* The game's message lies on its stack, and the caller is a mod. */
static _Noreturn void raise_again(const call *c) {
    lua_State *game = c->home->L;
    lua_pushstring(c->from,
                   lua_type(game, -1) == LUA_TSTRING ? lua_tostring(game, -1) : "the game raised an error");
    lua_settop(game, c->base);
    ty_error(c->from, "%s", lua_tostring(c->from, -1));
}

static int finish(call *c) {
    bool is_alive = !c->home->stopped;
    if (is_alive && c->outcome == FAILED && !c->caller->stopped) {
        ty_parcel_drop(&c->arguments);
        raise_again(c);
    }
    if (is_alive && c->outcome != NOT_MADE) lua_settop(c->home->L, c->base);
    ty_guard_resume(c->caller);
    int results = c->outcome == PACKED ? ty_parcel_unpack(&c->results, c->from) : 0;
    ty_parcel_drop(&c->arguments);
    return results;
}

static inline void check_depth(lua_State *L, const ty_party *caller) {
    if (!ty_is_game(caller) && ty_guard_is_too_deep()) ty_error(L, "calls across are nested too deeply");
}

int ty_ask(lua_State *L, const ty_ref *held, ty_question question, int first) {
    const ty_ref copy = *held, *ref = &copy; /* the hold goes if the caller is stopped meanwhile */
    call c = {.from = L, .caller = ty_party_of(L), .home = ref->home, .ref = ref, .question = question};
    if (c.home->stopped) return 0;
    check_depth(L, c.caller);
    c.arguments = ty_parcel_new();
    const char *failure = ty_parcel_pack(&c.arguments, L, first, TY_PACK_COPIES);
    if (failure && ref->kind != TY_REF_LISTENER) ty_error(L, "%s", failure);
    if (failure) return ty_party_stop(c.home, failure), 0;
    bool acts_for_caller = ref->kind != TY_REF_FUNCTION && ty_is_game(c.home);
    ty_visit(c.home, acts_for_caller ? c.caller : NULL, call_by_parcel, &c);
    return finish(&c);
}

int ty_call_in_mod(lua_State *L, ty_party *mod, lua_CFunction function, void *data) {
    call c = {.from = L, .caller = ty_party_of(L), .home = mod, .function = function, .data = data};
    c.arguments = ty_parcel_new();
    if (!mod->stopped) ty_visit(mod, NULL, call_by_parcel, &c);
    return finish(&c);
}

static inline bool copy_results(call *c) {
    if (c->count > LUA_MINSTACK / 2 || c->caller->stopped) return false;
    bool copied = ty_copy_simple(c->home->L, c->base + 2, c->count, c->caller, c->from);
    return copied && !c->home->stopped; /* a finalizer of the caller's may have stopped it meanwhile */
}

int ty_call_across(lua_State *L, ty_ref *function) {
    ty_party *home = function->home;
    if (home->stopped) return 0;
    if (function->kind == TY_REF_SERVICE || (ty_is_game(home) && home->context->owner->account))
        return ty_ask(L, function, TY_ASK_CALL, 1);

    call c;
    c.from = L, c.caller = ty_party_of(L), c.home = home, c.ref = function;
    c.count = lua_gettop(L), c.outcome = NOT_MADE;
    check_depth(L, c.caller);
    bool is_alive = ty_visit(home, NULL, call_directly, &c);
    if (is_alive && c.outcome == RETURNED && copy_results(&c)) {
        lua_settop(home->L, c.base);
        if (c.caller->needs_review) ty_guard_resume(c.caller);
        return c.count;
    }
    if (is_alive && c.outcome == NOT_MADE && !c.caller->stopped) return ty_ask(L, function, TY_ASK_CALL, 1);
    c.arguments = ty_parcel_new();
    if (!home->stopped && c.outcome == RETURNED) ty_visit(home, NULL, pack_what_returned, &c);
    return finish(&c);
}
