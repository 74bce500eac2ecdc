#include "host/reload/reload.h"

#include <stdlib.h>
#include <string.h>

#include "bindings/loop.h"
#include "bindings/modules.h"
#include "host/clock.h"
#include "host/game.h"
#include "host/report.h"

static const double SCAN_PERIOD = 0.01; /* seconds */
/* The scans of a game with very many files slow down, to take at most this share of the time. */
static const double SCAN_SHARE = 0.02;

static const char *watched_stat(void *self, const ty_path *path, ty_file_info *info) {
    ty_reload *reload = self;
    const char *reason = reload->files.stat(reload->files.self, path, info);
    if (reason) ty_watch_add(&reload->watch, reload->folder, path->text, false);
    return reason;
}

static const char *watched_read(void *self, const ty_path *path, void *bytes, size_t size) {
    ty_reload *reload = self;
    ty_watch_add(&reload->watch, reload->folder, path->text, true);
    return reload->files.read(reload->files.self, path, bytes, size);
}

static const char *watched_open(void *self, const ty_path *path, struct PHYSFS_File **file) {
    ty_reload *reload = self;
    ty_watch_add(&reload->watch, reload->folder, path->text, true);
    return reload->files.open(reload->files.self, path, file);
}

static const char *watched_list(void *self, const ty_path *path, char ***names) {
    ty_reload *reload = self;
    return reload->files.list(reload->files.self, path, names);
}

bool ty_reload_is_wanted(const ty_options *options) {
    return !(options->headless || options->no_reload || options->replay || options->record);
}

void ty_reload_open(ty_host *host) {
    ty_reload *reload = &host->reload;
    if (!ty_reload_is_wanted(host->options)) return;
    reload->folder = ty_tree_folder(host->files.tree);
    if (!reload->folder) return;
    reload->files = host->files.service;
    host->files.service = (ty_files_service){reload, watched_stat, watched_read, watched_open, watched_list};
}

void ty_reload_close(ty_reload *reload) {
    ty_watch_clear(&reload->watch);
    free(reload->carried);
    *reload = (ty_reload){0};
}

/* Upvalue: Lua's io.open. A file that the game writes is no edit, and must not restart it. */
static int open_and_ignore(lua_State *L) {
    ty_reload *reload = &ty_host_of(L)->reload;
    const char *path = luaL_checkstring(L, 1), *mode = luaL_optstring(L, 2, "r");
    int results = lua_tocfunction(L, lua_upvalueindex(1))(L);
    if (strpbrk(mode, "wa+") && reload->folder) ty_watch_ignore(&reload->watch, reload->folder, path);
    return results;
}

void ty_reload_before_load(lua_State *L) {
    ty_host *host = ty_host_of(L);
    ty_reload *reload = &host->reload;
    if (reload->carried) {
        lua_pushlstring(L, reload->carried, reload->carried_size);
        ty_call_script(L, "reload.carry", "unpack", 1, 0);
    }
    if (!reload->folder) return;
    if (host->files.main.text[0]) ty_watch_add(&reload->watch, reload->folder, host->files.main.text, true);
    lua_getglobal(L, "io");
    lua_getfield(L, -1, "open");
    lua_pushcclosure(L, open_and_ignore, 1);
    lua_setfield(L, -2, "open");
    lua_pop(L, 1);
}

void ty_reload_after_load(lua_State *L) {
    if (ty_host_of(L)->reload.carried) ty_call_script(L, "reload.carry", "relink", 0, 0);
}

static int pack_kept_tables(lua_State *L) {
    ty_reload *reload = &ty_host_of(L)->reload;
    if (!ty_push_if_loaded(L, "tycho.internal.kept")) return 0;
    ty_call_script(L, "reload.carry", "pack", 0, 2);
    size_t size = 0;
    const char *text = lua_tolstring(L, -2, &size);
    char *copy = malloc(size);
    if (!copy) return luaL_error(L, "there is not enough memory for the kept tables");
    free(reload->carried);
    reload->carried = memcpy(copy, text, size);
    reload->carried_size = size;
    if (lua_isstring(L, -1)) ty_report("kept tables cannot hold on to: %s", lua_tostring(L, -1));
    return 0;
}

/* A game that failed to load has not used its kept tables, so they travel on as they came. */
static void restart(ty_host *host) {
    ty_reload *reload = &host->reload;
    if (host->loaded || !reload->carried) ty_game_try(host, pack_kept_tables, NULL);
    ty_game_close(host);
    ty_watch_clear(&reload->watch);
    ty_display_reset(host->display);
    host->input.mouse_captured = false;
    reload->restart_wanted = false;
    reload->has_restarted = true;
    ty_game_start(host);
    host->loop.started = false;
    host->loop.game.busy = false;
}

/* At a prompt with no game, a restart would only lose what was typed. */
static void want_restart(ty_host *host, const char *reason) {
    host->reload.restart_wanted = host->options->game || !host->has_prompt;
    ty_view_notice(host, "%s, so %s", reason,
                   host->reload.restart_wanted ? "the game restarts" : "it has not been reloaded");
}

static bool retry_failed_task(lua_State *L) {
    if (!ty_push_if_loaded(L, "tycho.internal.scheduler")) return false;
    lua_getfield(L, -1, "retry");
    lua_call(L, 0, 1);
    return lua_toboolean(L, -1);
}

static void announce_reload(lua_State *L, const char *path, const char *message) {
    ty_host *host = ty_host_of(L);
    bool retries = host->error && retry_failed_task(L);
    ty_view_notice(host, "%s%s", message, retries ? "; the task that failed begins again" : "");
    ty_game_clear_error(host);
    lua_pushstring(L, path);
    ty_emit(L, "reload", 1);
}

static void reload_code(lua_State *L, const char *path) {
    ty_host *host = ty_host_of(L);
    size_t size = 0;
    const char *text = ty_push_file(L, path, &size);
    size_t skipped = ty_preamble_size(text, size);
    lua_pushstring(L, path);
    lua_pushlstring(L, text + skipped, size - skipped);
    ty_call_script(L, "reload.edit", "apply", 2, 2);
    const char *outcome = lua_tostring(L, -2), *message = lua_tostring(L, -1);
    if (strcmp(outcome, "swapped") == 0) announce_reload(L, path, message);
    if (strcmp(outcome, "restart") == 0) want_restart(host, message);
    if (strcmp(outcome, "failed") == 0) ty_view_warn(host, "%s\nThe old code goes on running.", message);
    if (strcmp(outcome, "same") == 0) host->view.notice[0] = '\0';
}

static int reload_file(lua_State *L) {
    const char *path = lua_touserdata(L, 1);
    lua_pushstring(L, path);
    ty_call_script(L, "sources", "has", 1, 1);
    if (lua_toboolean(L, -1))
        reload_code(L, path);
    else if (ty_file_changed(L, path))
        announce_reload(L, path, lua_pushfstring(L, "reloaded %s", path));
    else
        want_restart(ty_host_of(L), lua_pushfstring(L, "%s has changed", path));
    return 0;
}

/* A file that was looked for in vain matters only as the cure of an error. */
static void take_changes(ty_host *host, double now) {
    ty_path path;
    bool was_read = false;
    while (!host->reload.restart_wanted && ty_watch_take(&host->reload.watch, now, &path, &was_read)) {
        if (!host->loaded && host->error) {
            ty_view_notice(host, "%s has changed, so the game restarts", path.text);
            host->reload.restart_wanted = true;
        } else if (was_read) {
            ty_game_try(host, reload_file, path.text);
        } else {
            ty_game_clear_error(host);
        }
    }
}

void ty_reload_poll(ty_host *host) {
    ty_reload *reload = &host->reload;
    double now = reload->folder ? ty_clock_now() : 0;
    if (reload->folder && now >= reload->next_scan) {
        ty_watch_scan(&reload->watch, now);
        reload->next_scan = now + ty_clamp((ty_clock_now() - now) / SCAN_SHARE, SCAN_PERIOD, 5 * SCAN_PERIOD);
        take_changes(host, now);
    }
    if (reload->restart_wanted) restart(host);
}
