#include "host/mods/mods.h"

#include <stdlib.h>
#include <unistd.h>

#include "host/clock.h"
#include "host/game.h"
#include "host/mods/controls.h"
#include "host/mods/guard.h"
#include "host/mods/layers.h"
#include "host/mods/loans.h"
#include "host/mods/parcel.h"
#include "host/mods/stand_ins.h"
#include "host/mods/step_bill.h"
#include "host/report.h"

#define MANAGER "mods.manager"

static const double SCAN_PERIOD = 0.05; /* seconds */

static const ty_limits DEFAULT_LIMITS = {
    .memory = 64 << 20,
    .storage = 16 << 20,
    .seconds = 0.1,
    .load_seconds = 2,
    .counts = {[TY_USE_BODIES] = 10000,
               [TY_USE_VOICES] = 256,
               [TY_USE_CANVASES] = 64,
               [TY_USE_SHADERS] = 64,
               [TY_USE_SPEECH] = 32},
};

bool ty_mods_open(ty_host *host) {
    const ty_options *options = host->options;
    ty_mods *mods = &host->mods;
    *mods = (ty_mods){.services = &host->services, .game_files = host->services.files, .seed = host->seed};
    mods->watches = ty_reload_is_wanted(options);
    ty_layer_game_files(mods);
    host->services.files = &mods->files;
    if (options->game && !ty_find_mods(mods, host->files.tree, "mods", "mods"))
        return ty_report_failure("there is not enough memory");
    for (int i = 0; i < options->mods.count; i++) {
        const char *folder = options->mods.items[i], *reason = ty_find_mods_on_disk(mods, folder);
        if (reason) return ty_report_failure("cannot look for mods in '%s': %s", folder, reason);
    }
    return true;
}

void ty_mods_close(ty_mods *mods) {
    for (size_t i = 0; i < mods->found.count; i++) ty_mod_destroy(mods->found.items[i]);
    free((void *)mods->found.items);
    free((void *)mods->replacing.items);
    ty_names_clear(&mods->listing);
    *mods = (ty_mods){0};
}

static ty_mods *mods_of(lua_State *L) { return &ty_host_of(L)->mods; }

void ty_mods_attach(lua_State *L) {
    ty_mods *mods = mods_of(L);
    mods->limits = DEFAULT_LIMITS;
    mods->game = ty_party_create_game(L);
    if (!mods->game) ty_error(L, "there is not enough memory");
    ty_refs_open(L);
    ty_stand_ins_open(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, ty_open_mod_controls);
    lua_setfield(L, -2, "tycho.host.mods.controls");
    lua_pop(L, 1);
}

static void read_new_manifests(lua_State *L, ty_mods *mods) {
    if (mods->announced == mods->found.count) return;
    const char *reason = ty_guard_start();
    if (reason) ty_error(L, "mods need a timer on CPU time, and there is none: %s", reason);
    ty_loans_open(mods->game);
    mods->game->context->on_step = ty_bill_step;
    mods->game->context->is_step_overdue = ty_is_step_overdue;
    mods->announced = mods->found.count;
    lua_pushinteger(L, (lua_Integer)mods->announced);
    ty_push_root_owner(L);
    ty_call_script(L, MANAGER, "read", 2, 0);
}

void ty_mods_read(lua_State *L) {
    ty_mods *mods = mods_of(L);
    int top = lua_gettop(L);
    if (mods->has_started) {
        for (size_t i = 0; i < mods->announced; i++) ty_mod_place_storage(L, mods->found.items[i]);
        return;
    }
    const char *data = ty_push_data_folder(L), *folder = data ? lua_pushfstring(L, "%s/mods", data) : NULL;
    if (folder && access(folder, F_OK) == 0) ty_find_mods_on_disk(mods, folder);
    read_new_manifests(L, mods);
    lua_settop(L, top);
}

void ty_mods_start(lua_State *L) {
    ty_mods *mods = mods_of(L);
    mods->has_started = true;
    ty_guard_new_period(true);
    if (mods->announced) ty_call_script(L, MANAGER, "start", 0, 0);
}

void ty_mods_loaded(lua_State *L) {
    if (mods_of(L)->announced) ty_call_script(L, MANAGER, "load", 0, 0);
}

void ty_mods_stop(ty_mods *mods) {
    ty_guard_end();
    if (!mods->game) return;
    for (ty_party *mod = mods->game->next; mod; mod = mod->next) ty_party_stop(mod, NULL);
    ty_parcel_drop_all();
    ty_party_sweep(mods->game);
    ty_party_stop(mods->game, NULL);
    ty_loans_close(mods->game);
    mods->replacing.count = 0;
}

void ty_mods_detach(ty_mods *mods) {
    ty_party_destroy_all(mods->game);
    for (size_t i = 0; i < mods->found.count; i++) mods->found.items[i]->party = NULL;
    mods->game = NULL;
    mods->announced = 0;
    mods->has_started = false;
}

void ty_mods_new_period(ty_mods *mods) {
    if (!mods->announced || !ty_guard_is_idle()) return;
    ty_guard_new_period(false);
    ty_parcel_drop_all();
    ty_party_sweep(mods->game);
    ty_refs_tidy(mods->game->L);
    for (ty_party *mod = mods->game->next; mod; mod = mod->next) mod->drawn = 0;
}

void ty_mods_set_drawing(ty_mods *mods, bool is_drawing) {
    if (is_drawing) ty_mods_new_period(mods);
    if (mods->game) mods->game->has_draw_stream = is_drawing;
}

typedef struct {
    size_t index;
    ty_path path;
} change;

static int reload(lua_State *L) {
    const change *saved = lua_touserdata(L, 1);
    lua_pushinteger(L, (lua_Integer)saved->index + 1);
    lua_pushstring(L, saved->path.text);
    ty_call_script(L, MANAGER, "file_changed", 2, 1);
    if (lua_isstring(L, -1)) ty_view_notice(ty_host_of(L), "%s", lua_tostring(L, -1));
    return 0;
}

void ty_mods_poll(ty_host *host) {
    ty_mods *mods = &host->mods;
    ty_mods_new_period(mods);
    double now = mods->watches && mods->has_started ? ty_clock_now() : 0;
    if (now <= mods->next_scan) return;
    mods->next_scan = now + SCAN_PERIOD;
    for (change saved = {0}; saved.index < mods->announced; saved.index++) {
        ty_mod *mod = mods->found.items[saved.index];
        ty_watch_scan(&mod->watch, now);
        while (ty_watch_take(&mod->watch, now, &saved.path, &(bool){false})) {
            ty_names_clear(&mod->checked);
            ty_game_try(host, reload, &saved);
        }
    }
}
