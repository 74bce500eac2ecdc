#include "host/mods/refs.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/list.h"

static const char REFS_KEY, MARKS_KEY;

/* Taking many at once moves the registry's numbered slots from its hash part to its array, which is quicker.
 */
static void make_spare_slots(lua_State *L) {
    int slots[64];
    for (size_t i = 0; i < TY_COUNT(slots); i++)
        lua_pushboolean(L, true), slots[i] = luaL_ref(L, LUA_REGISTRYINDEX);
    for (size_t i = TY_COUNT(slots); i-- > 0;) luaL_unref(L, LUA_REGISTRYINDEX, slots[i]);
}

void ty_refs_open(lua_State *L) {
    make_spare_slots(L);
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &REFS_KEY);
    ty_push_weak_table(L, "k");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &MARKS_KEY);
}

/* Pushes what one of those tables has for the value. */
static void look_up(lua_State *L, const void *table, int index) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, table);
    lua_pushvalue(L, index < 0 ? index - 1 : index);
    lua_rawget(L, -2);
    lua_remove(L, -2);
}

/* Pops the entry to make. */
static void enter(lua_State *L, const void *table, int index) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, table);
    lua_pushvalue(L, index);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 2);
}

void ty_ref_mark(lua_State *L, int index, ty_ref_kind kind) {
    index = lua_absindex(L, index);
    lua_pushinteger(L, kind);
    enter(L, &MARKS_KEY, index);
}

ty_ref_kind ty_ref_mark_of(lua_State *L, int index) {
    look_up(L, &MARKS_KEY, index);
    ty_ref_kind kind = (ty_ref_kind)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return kind;
}

static void list_as_unheld(ty_ref *ref) {
    if (ref->is_listed) return;
    ref->is_listed = true;
    ref->next = ref->home->unheld;
    ref->home->unheld = ref;
}

/* It is listed first, so that it is freed if one of the later steps raises. */
static ty_ref *create(lua_State *L, int index, ty_ref_kind kind) {
    ty_ref *ref = malloc(sizeof *ref);
    if (!ref) return NULL;
    *ref = (ty_ref){.home = ty_party_of(L), .slot = LUA_NOREF, .kind = kind};
    list_as_unheld(ref);
    ref->class = kind == TY_REF_OBJECT ? ty_class_of(L, index) : NULL;
    ref->object = lua_touserdata(L, index);
    bool is_named = luaL_getmetafield(L, index, "__name") != LUA_TNIL;
    (void)snprintf(ref->name, sizeof ref->name, "%s",
                   is_named && lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1)
                                                              : luaL_typename(L, index));
    lua_pop(L, is_named);
    lua_pushvalue(L, index);
    ref->slot = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_pushlightuserdata(L, ref);
    enter(L, &REFS_KEY, index);
    return ref;
}

ty_ref *ty_ref_take(lua_State *L, int index, ty_ref_kind kind) {
    index = lua_absindex(L, index);
    look_up(L, &REFS_KEY, index);
    ty_ref *ref = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (!ref) ref = create(L, index, kind);
    if (ref) ref->holds++;
    return ref;
}

void ty_ref_release(ty_ref *ref) {
    if (--ref->holds > 0) return;
    if (ref->home->stopped && !ref->is_listed)
        free(ref);
    else
        list_as_unheld(ref);
}

/* The next that really has no holds, taken off the list. */
static ty_ref *next_unheld(ty_party *party) {
    while (party->unheld) {
        ty_ref *ref = party->unheld;
        party->unheld = ref->next;
        ref->is_listed = false;
        if (ref->holds == 0) return ref;
    }
    return NULL;
}

void ty_refs_tidy(lua_State *L) {
    if (!ty_party_of(L)->unheld || !lua_checkstack(L, 6)) return;
    for (ty_ref *ref; (ref = next_unheld(ty_party_of(L)));) {
        int slot = ref->slot;
        free(ref);
        if (slot == LUA_NOREF) continue;
        lua_rawgeti(L, LUA_REGISTRYINDEX, slot);
        lua_pushnil(L);
        enter(L, &REFS_KEY, lua_gettop(L) - 1);
        lua_pop(L, 1);
        luaL_unref(L, LUA_REGISTRYINDEX, slot);
    }
}

void ty_refs_abandon(ty_party *party) {
    for (ty_ref *ref; (ref = next_unheld(party));) free(ref);
}
