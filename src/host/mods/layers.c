#include "host/mods/layers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "host/mods/asset_check.h"
#include "host/mods/mods.h"

#define ASSETS "assets"

typedef struct {
    const ty_files_service *files;
    ty_path path;
} place;

static bool is_within(const ty_path *path, const char *folder) {
    size_t length = strlen(folder);
    return strncasecmp(path->text, folder, length) == 0 && (!path->text[length] || path->text[length] == '/');
}

static bool is_code(const char *path) {
    return TY_HAS_EXTENSION(path, "lua", "so", "glsl", "frag", "vert", "fs", "vs");
}

static void watch(ty_mod *mod, const ty_path *path, bool is_read) {
    const char *folder = ty_tree_folder(mod->tree);
    if (folder && mod->mods->watches) ty_watch_add(&mod->watch, folder, path->text, is_read);
}

static const char *own_stat(void *self, const ty_path *path, ty_file_info *info) {
    const ty_files_service *files = ty_tree_files(((ty_mod *)self)->tree);
    const char *reason = files->stat(files->self, path, info);
    if (reason && is_code(path->text)) watch(self, path, false);
    return reason;
}

static const char *own_read(void *self, const ty_path *path, void *bytes, size_t size) {
    const ty_files_service *files = ty_tree_files(((ty_mod *)self)->tree);
    watch(self, path, true);
    return files->read(files->self, path, bytes, size);
}

static const char *own_open(void *self, const ty_path *path, struct PHYSFS_File **file) {
    const ty_files_service *files = ty_tree_files(((ty_mod *)self)->tree);
    watch(self, path, true);
    return files->open(files->self, path, file);
}

static const char *own_list(void *self, const ty_path *path, char ***names) {
    const ty_files_service *files = ty_tree_files(((ty_mod *)self)->tree);
    return files->list(files->self, path, names);
}

/* For a game that has an assets folder itself, the mod need not repeat that name. */
static bool find_asset(ty_mod *mod, const ty_path *path, ty_path *asset, ty_file_info *info) {
    if (mod->party->stopped) return false;
    int length =
        snprintf(asset->text, sizeof asset->text, ASSETS "%s%s", path->text[0] ? "/" : "", path->text);
    if (length < TY_PATH_SIZE && !own_stat(mod, asset, info)) return true;
    *asset = *path;
    return is_within(path, ASSETS) && !own_stat(mod, asset, info);
}

static place locate_for_game(ty_mods *mods, const ty_path *path) {
    place games = {mods->game_files, *path}, found = games;
    ty_file_info info = {.terse = true}, replaced = {.terse = true};
    if (is_code(path->text)) return games;
    for (size_t i = mods->replacing.count; i-- > 0;) {
        ty_mod *mod = mods->replacing.items[i];
        if (!find_asset(mod, path, &found.path, &info)) continue;
        bool game_has_it = !games.files->stat(games.files->self, path, &replaced);
        if (game_has_it && (info.is_folder || replaced.is_folder)) break;
        found.files = &mod->own;
        if (info.is_folder || ty_check_asset(mod, &found.path, info.size)) return found;
    }
    return games;
}

static const char *game_stat(void *self, const ty_path *path, ty_file_info *info) {
    place at = locate_for_game(self, path);
    return at.files->stat(at.files->self, &at.path, info);
}

static const char *game_read(void *self, const ty_path *path, void *bytes, size_t size) {
    place at = locate_for_game(self, path);
    return at.files->read(at.files->self, &at.path, bytes, size);
}

static const char *game_open(void *self, const ty_path *path, struct PHYSFS_File **file) {
    place at = locate_for_game(self, path);
    return at.files->open(at.files->self, &at.path, file);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static const char *add_listing(ty_names *all, const ty_files_service *files, const ty_path *path,
                               bool with_code) {
    char **names = NULL;
    const char *reason = files->list(files->self, path, &names);
    for (; !reason && *names; names++)
        if ((with_code || !is_code(*names)) && !ty_names_add(all, *names))
            return "there is not enough memory";
    return reason;
}

static char **sorted_once_each(ty_names *all) {
    static char *none[] = {NULL};
    if (!all->count) return none;
    qsort((void *)all->items, all->count, sizeof *all->items, compare_names);
    size_t kept = 1;
    for (size_t i = 1; i < all->count; i++) {
        if (strcmp(all->items[i], all->items[kept - 1]) == 0)
            free(all->items[i]);
        else
            all->items[kept++] = all->items[i];
    }
    all->items[all->count = kept] = NULL;
    return all->items;
}

/* Into `mods->listing`. */
static const char *gather(ty_mods *mods, const ty_path *path) {
    ty_names_clear(&mods->listing);
    const char *reason = add_listing(&mods->listing, mods->game_files, path, true);
    for (size_t i = 0; i < mods->replacing.count; i++) {
        ty_mod *mod = mods->replacing.items[i];
        ty_path asset;
        if (find_asset(mod, path, &asset, &(ty_file_info){0}) &&
            !add_listing(&mods->listing, &mod->own, &asset, false))
            reason = NULL;
    }
    return reason;
}

static const char *game_list(void *self, const ty_path *path, char ***names) {
    ty_mods *mods = self;
    if (!mods->replacing.count) return mods->game_files->list(mods->game_files->self, path, names);
    const char *reason = gather(mods, path);
    *names = sorted_once_each(&mods->listing);
    return reason;
}

void ty_layer_game_files(ty_mods *mods) {
    mods->files = (ty_files_service){mods, game_stat, game_read, game_open, game_list};
}

/* The game's mods folder holds the files of other mods. What is missing in both is best explained by the
 * mod's own tree, which knows of its links and its spellings. */
static const ty_files_service *files_for_mod(ty_mod *mod, const ty_path *path) {
    ty_file_info info = {0};
    bool is_games =
        own_stat(mod, path, &info) && !is_within(path, "mods") && !game_stat(mod->mods, path, &info);
    return is_games ? &mod->mods->files : &mod->own;
}

static const char *mod_stat(void *self, const ty_path *path, ty_file_info *info) {
    const ty_files_service *files = files_for_mod(self, path);
    return files->stat(files->self, path, info);
}

static const char *mod_read(void *self, const ty_path *path, void *bytes, size_t size) {
    const ty_files_service *files = files_for_mod(self, path);
    return files->read(files->self, path, bytes, size);
}

static const char *mod_open(void *self, const ty_path *path, struct PHYSFS_File **file) {
    const ty_files_service *files = files_for_mod(self, path);
    return files->open(files->self, path, file);
}

static const char *mod_list(void *self, const ty_path *path, char ***names) {
    ty_mod *mod = self;
    ty_names *listing = &mod->mods->listing;
    ty_names_clear(listing);
    bool game_has_it = !is_within(path, "mods") && !gather(mod->mods, path);
    const char *reason = add_listing(listing, &mod->own, path, true);
    *names = sorted_once_each(listing);
    return game_has_it ? NULL : reason;
}

void ty_layer_mod_files(ty_mod *mod) {
    mod->own = (ty_files_service){mod, own_stat, own_read, own_open, own_list};
    mod->files = (ty_files_service){mod, mod_stat, mod_read, mod_open, mod_list};
}
