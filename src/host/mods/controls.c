#include "host/mods/controls.h"

#include <stdlib.h>
#include <string.h>

#include "host/game.h"
#include "host/mods/calls.h"
#include "host/mods/guard.h"
#include "host/mods/parcel.h"
#include "host/mods/quota.h"
#include "host/mods/sandbox.h"

static ty_mods *mods_of(lua_State *L) { return &ty_host_of(L)->mods; }

static ty_mod *check_mod(lua_State *L, int index) {
    ty_mods *mods = mods_of(L);
    return mods->found.items[ty_check_integer(L, index, 1, (lua_Integer)mods->announced) - 1];
}

static ty_party *check_party(lua_State *L) {
    ty_party *party = check_mod(L, 1)->party;
    if (!party) ty_fail(L, "the mod has not been read");
    return party;
}

static int path(lua_State *L) { return ty_push_string(L, check_mod(L, 1)->path); }

/* (mod, name for now): begins a new run, and gives the manifest unless that fails. */
static int read_manifest(lua_State *L) {
    ty_mod *mod = check_mod(L, 1);
    ty_party *party = ty_party_create_mod(mod->mods->game, ty_check_string(L, 2, NULL), &mod->mods->limits);
    if (!party) ty_fail(L, "not enough memory");
    if (mod->party) ty_party_stop(mod->party, NULL);
    mod->party = party;
    if (!mod->tree)
        return ty_party_stop(party, lua_pushfstring(L, "cannot open '%s': %s", mod->path, mod->problem)), 0;
    ty_guard_new_period(true);
    ty_sandbox_create(mod);
    return ty_call_in_mod(L, party, ty_sandbox_read_manifest, mod);
}

static int rename_mod(lua_State *L) {
    ty_party *party = check_party(L);
    char *name = strdup(ty_check_string(L, 2, NULL));
    if (!name) ty_fail(L, "not enough memory");
    free(party->name);
    party->name = name;
    return 0;
}

/* Gives the functions of sandbox.lua. */
static int furnish(lua_State *L) {
    ty_party *party = check_party(L);
    if (party->stopped || party->game_owner) return 0;
    if (ty_guard_is_idle()) ty_party_sweep(party->game);
    ty_push_root_owner(L);
    party->game_owner = ty_push_new_owner(L, -1, party->name);
    party->game_owner->account = &party->account;
    party->game_owner_slot = luaL_ref(L, LUA_REGISTRYINDEX);
    ty_mod_place_storage(L, check_mod(L, 1));
    return ty_call_in_mod(L, party, ty_sandbox_furnish, check_mod(L, 1));
}

/* (mod, error or nil) */
static int stop(lua_State *L) {
    ty_party_stop(check_party(L), lua_isnoneornil(L, 2) ? NULL : lua_tostring(L, 2));
    return 0;
}

/* Whether it runs, its error and its bytes of memory. */
static int status(lua_State *L) {
    const ty_party *party = check_party(L);
    lua_pushboolean(L, !party->stopped);
    lua_pushstring(L, party->error);
    lua_pushinteger(L, party->stopped ? 0 : (lua_Integer)ty_quota_memory(party));
    return 3;
}

/* (list of mods in load order) */
static int set_order(lua_State *L) {
    ty_mod_list *replacing = &mods_of(L)->replacing;
    ty_check_type(L, 1, LUA_TTABLE);
    replacing->count = 0;
    for (lua_Integer i = 1; lua_rawgeti(L, 1, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        ty_mod *mod = check_mod(L, 2);
        if (!mod->tree || !mod->party || mod->own.stat(mod, &(ty_path){"assets"}, &(ty_file_info){0}))
            continue;
        if (!TY_RESERVE(*replacing, replacing->count + 1)) ty_fail(L, "not enough memory");
        replacing->items[replacing->count++] = mod;
    }
    return 0;
}

/* (mod, path): the syntax error of one of its files, if it has one. */
static int syntax_error(lua_State *L) {
    const ty_mod *mod = check_mod(L, 1);
    const char *file = ty_check_string(L, 2, NULL),
               *name = lua_pushfstring(L, "@%s/%s", check_party(L)->name, file);
    char *text = NULL;
    size_t size = 0;
    if (ty_files_read(&mod->own, file, &text, &size)) return 0;
    bool loads = ty_load_text(L, text, size, name) == LUA_OK;
    free(text);
    return !loads;
}

static int game_file_changed(lua_State *L) {
    return ty_push_boolean(L, ty_file_changed(L, ty_check_string(L, 1, NULL)));
}

/* Whether a mod has stopped since the last one. */
static int new_tick(lua_State *L) {
    ty_mods *mods = mods_of(L);
    ty_mods_new_period(mods);
    lua_pushboolean(L, mods->game->has_news);
    mods->game->has_news = false;
    return 1;
}

static int mark_service(lua_State *L) { return lua_settop(L, 1), ty_ref_mark(L, 1, TY_REF_SERVICE), 1; }
static int mark_object(lua_State *L) { return lua_settop(L, 1), ty_ref_mark(L, 1, TY_REF_OBJECT), 1; }

static void exchange_size(lua_State *L, const char *key, size_t *size, lua_Integer least) {
    if (ty_option(L, 1, key))
        *size = (size_t)ty_check_integer(L, TY_OPTION, least, (lua_Integer)(SIZE_MAX >> 8));
    lua_pushinteger(L, (lua_Integer)*size);
    lua_setfield(L, 2, key);
}

static void exchange_seconds(lua_State *L, const char *key, double *seconds) {
    if (ty_option(L, 1, key)) *seconds = ty_check_positive(L, TY_OPTION);
    lua_pushnumber(L, *seconds);
    lua_setfield(L, 2, key);
}

/* (changes or nil): all the limits. */
static int limits(lua_State *L) {
    static const char *const KEYS[] = {"bodies", "voices",  "canvases", "shaders",   "speech",
                                       "memory", "storage", "time",     "load_time", NULL};
    lua_settop(L, 1);
    ty_check_options(L, 1, "mods.limits", KEYS);
    ty_mods *mods = mods_of(L);
    ty_limits changed = mods->limits;
    lua_newtable(L);
    for (ty_use use = 0; use < TY_USES; use++) exchange_size(L, KEYS[use], &changed.counts[use], 0);
    exchange_size(L, "memory", &changed.memory, 1 << 20);
    exchange_size(L, "storage", &changed.storage, 1);
    exchange_seconds(L, "time", &changed.seconds);
    exchange_seconds(L, "load_time", &changed.load_seconds);
    mods->limits = changed;
    for (size_t i = 0; i < mods->found.count; i++) {
        ty_mod *mod = mods->found.items[i];
        mod->storage.quota = changed.storage;
        if (mod->party) mod->party->respite = 0, ty_guard_request_review(mod->party);
    }
    return lua_settop(L, 2), 1;
}

int ty_open_mod_controls(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"path", path},
                                         {"read_manifest", read_manifest},
                                         {"rename", rename_mod},
                                         {"furnish", furnish},
                                         {"stop", stop},
                                         {"status", status},
                                         {"set_order", set_order},
                                         {"syntax_error", syntax_error},
                                         {"game_file_changed", game_file_changed},
                                         {"new_tick", new_tick},
                                         {"service", mark_service},
                                         {"object", mark_object},
                                         {"shared", ty_mark_shared},
                                         {"copy", ty_copy_value},
                                         {"limits", limits},
                                         {0}};
    return luaL_newlib(L, FUNCTIONS), 1;
}
