#include "host/mods/stand_ins.h"

#include <string.h>

#include "host/mods/calls.h"
#include "host/mods/views.h"

/* A state's hold on a reference. It is the stand-in for an object, and hangs on those for the rest. */
typedef struct {
    ty_owned owned; /* by the root, as a stopped mod runs no finalizers */
    ty_ref *ref;    /* NULL once finalized */
} hold;

static const char BY_REF_KEY;     /* stand-ins */
static const char HOLDS_KEY;      /* by the object that a class has shared */
static const char METATABLES_KEY; /* of holds, by the name of the type */
static const char HOLD_KEY;       /* in a metatable: true for a hold, and the hold for a shared table */

#define METHODS lua_upvalueindex(1)

static void release(ty_owned *owned) {
    hold *held = TY_HOLDER(owned, hold, owned);
    ty_disown(owned);
    if (held->ref) ty_ref_release(held->ref);
    held->ref = NULL;
}

static int call_function(lua_State *L) {
    const hold *held = lua_touserdata(L, lua_upvalueindex(1));
    return held->ref ? ty_call_across(L, held->ref) : 0;
}

/* Pushes one value; it is the hold, if there is one. */
static hold *push_hold_of(lua_State *L, int index) {
    if (lua_tocfunction(L, index) == call_function) return lua_getupvalue(L, index, 1), lua_touserdata(L, -1);
    if (!lua_getmetatable(L, index)) return lua_pushnil(L), NULL;
    bool is_hold = lua_rawgetp(L, -1, &HOLD_KEY) == LUA_TBOOLEAN;
    lua_remove(L, -2);
    if (lua_type(L, index) != LUA_TUSERDATA) return lua_touserdata(L, -1);
    if (is_hold) return lua_touserdata(L, index);
    lua_pop(L, 1);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &HOLDS_KEY);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    lua_remove(L, -2);
    return lua_touserdata(L, -1);
}

ty_ref *ty_ref_behind(lua_State *L, int index) {
    const hold *held = push_hold_of(L, lua_absindex(L, index));
    lua_pop(L, 1);
    return held ? held->ref : NULL;
}

static int ask(lua_State *L, ty_question question) {
    ty_ref *ref = ty_ref_behind(L, 1);
    if (ref && ref->kind == TY_REF_OPAQUE)
        ty_error(L, "a %s of the game or of another mod can only be handed back", ref->name);
    return ref ? ty_ask(L, ref, question, 2) : 0;
}

static int do_nothing(lua_State *L) { return (void)L, 0; }

static bool is_method(const ty_class *class, const char *key) {
    for (const luaL_Reg *method = class->methods; method && method->name; method++)
        if (strcmp(method->name, key) == 0) return true;
    return false;
}

/* The game's methods are fetched once. Those of a stopped mod's object do nothing. */
static int get_member(lua_State *L) {
    lua_settop(L, 2);
    ty_ref *ref = ty_ref_behind(L, 1);
    if (!ref || !ref->class || lua_type(L, 2) != LUA_TSTRING) return ask(L, TY_ASK_GET);
    if (!ty_is_game(ref->home)) {
        if (!ref->home->stopped || !is_method(ref->class, lua_tostring(L, 2))) return ask(L, TY_ASK_GET);
        return lua_pushcfunction(L, do_nothing), 1;
    }
    lua_pushvalue(L, 2);
    if (lua_rawget(L, METHODS) != LUA_TNIL) return 1;
    lua_pop(L, 1);
    int results = ty_ask(L, ref, TY_ASK_GET, 2);
    const ty_ref *found = lua_iscfunction(L, -1) ? ty_ref_behind(L, -1) : NULL;
    if (found && found->kind == TY_REF_SERVICE && strcmp(lua_tostring(L, 2), "data") != 0) {
        lua_pushvalue(L, 2);
        lua_pushvalue(L, -2);
        lua_rawset(L, METHODS);
    }
    return results;
}

static int get_item(lua_State *L) { return ask(L, TY_ASK_GET); }
static int set(lua_State *L) { return ask(L, TY_ASK_SET); }
static int length(lua_State *L) { return ask(L, TY_ASK_LENGTH) ? 1 : ty_push_integer(L, 0); }

static int is_less(lua_State *L) {
    if (!ty_ref_behind(L, 1))
        ty_error(L, "attempt to compare %s with %s", ty_type_name(L, 1), ty_type_name(L, 2));
    return ask(L, TY_ASK_LESS);
}

static int to_text(lua_State *L) {
    const ty_ref *ref = ty_ref_behind(L, 1);
    if (ref && ref->kind == TY_REF_OBJECT && ask(L, TY_ASK_TEXT)) return 1;
    return ty_push_string(L, ty_type_name(L, 1));
}

static int pairs_of_object(lua_State *L) {
    int results = ask(L, TY_ASK_PAIRS);
    return results ? results : (lua_pushcfunction(L, do_nothing), 1);
}

static int fetch_contents(lua_State *L) {
    ty_ref *ref = ty_ref_behind(L, 1);
    lua_newtable(L);
    lua_pushnil(L);
    while (ref && ty_ask(L, ref, TY_ASK_NEXT, 3) == 2) {
        lua_copy(L, 4, 3);
        lua_rawset(L, 2);
    }
    return lua_settop(L, 2), 1;
}

static int finalize(lua_State *L) {
    hold *held = push_hold_of(L, 1);
    if (held) release(&held->owned);
    return 0;
}

static void push_hold_metatable(lua_State *L, const char *name) {
    static const luaL_Reg METAMETHODS[] = {{"__index", get_member},
                                           {"__newindex", set},
                                           {"__len", length},
                                           {"__tostring", to_text},
                                           {"__pairs", pairs_of_object},
                                           {"__lt", is_less},
                                           {0}};
    lua_rawgetp(L, LUA_REGISTRYINDEX, &METATABLES_KEY);
    if (!luaL_getsubtable(L, -1, name)) {
        lua_pushboolean(L, true);
        lua_rawsetp(L, -2, &HOLD_KEY);
        lua_pushcfunction(L, finalize);
        lua_setfield(L, -2, "__gc");
        lua_pushstring(L, name);
        lua_setfield(L, -2, "__name");
        lua_newtable(L);
        luaL_setfuncs(L, METAMETHODS, 1);
    }
    lua_remove(L, -2);
}

static void push_hold(lua_State *L, ty_ref *ref) {
    hold *held = memset(lua_newuserdatauv(L, sizeof *held, 0), 0, sizeof *held);
    push_hold_metatable(L, ref->name);
    lua_setmetatable(L, -2);
    held->ref = ref;
    ref->holds++;
    ty_party *party = ty_party_of(L);
    ty_own(party->context->root, &held->owned, release);
}

/* Each of these replaces the hold on top. */
static void make_shared_table(lua_State *L) {
    static const luaL_Reg METAMETHODS[] = {
        {"__index", get_item}, {"__newindex", set}, {"__len", length}, {"__pairs", ty_pairs}, {0}};
    lua_newtable(L);
    lua_createtable(L, 0, 7);
    luaL_setfuncs(L, METAMETHODS, 0);
    lua_pushcfunction(L, fetch_contents);
    lua_rawsetp(L, -2, &TY_VIEW_KEY);
    lua_pushliteral(L, "shared");
    lua_setfield(L, -2, "__metatable");
    lua_rotate(L, -3, -1);
    lua_rawsetp(L, -2, &HOLD_KEY);
    lua_setmetatable(L, -2);
}

static void make_twin(lua_State *L, const ty_ref *ref) {
    int held = lua_gettop(L);
    ref->class->share(L, ref->class, ref->object);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &HOLDS_KEY);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, held);
    lua_rawset(L, -3);
    lua_copy(L, -2, held);
    lua_settop(L, held);
}

static void push_new_stand_in(lua_State *L, ty_ref *ref) {
    push_hold(L, ref);
    if (ref->kind == TY_REF_SHARED)
        make_shared_table(L);
    else if (ref->kind < TY_REF_SHARED)
        lua_pushcclosure(L, call_function, 1);
    else if (ref->class && ref->class->share && !ref->home->stopped)
        make_twin(L, ref);
}

void ty_push_ref(lua_State *L, ty_ref *ref) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (ref->home == ty_party_of(L)) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, ref->slot);
        return;
    }
    if (ref->class && ref->class->shares_copies && !ref->home->stopped) {
        ref->class->share(L, ref->class, ref->object);
        return;
    }
    lua_rawgetp(L, LUA_REGISTRYINDEX, &BY_REF_KEY);
    if (lua_rawgetp(L, -1, ref) == LUA_TNIL) {
        lua_pop(L, 1);
        push_new_stand_in(L, ref);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, ref);
    }
    lua_remove(L, -2);
}

void ty_stand_ins_open(lua_State *L) {
    for (int place = 0; place < TY_RECENT_VALUES; place++) {
        lua_pushboolean(L, false);
        ty_party_of(L)->recent[place].slot = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    for (ty_kind kind = TY_VEC2; kind < TY_KINDS; kind++) {
        lua_rawgetp(L, LUA_REGISTRYINDEX, &TY_TYPES[kind]);
        ty_party_of(L)->metatable_slots[kind] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    ty_push_weak_table(L, "v");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &BY_REF_KEY);
    ty_push_weak_table(L, "k");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &HOLDS_KEY);
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &METATABLES_KEY);
}
