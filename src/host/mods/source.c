#include "host/mods/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/mods/layers.h"
#include "host/mods/mods.h"

#define MANIFEST "mod.lua"

void ty_mod_place_storage(lua_State *L, ty_mod *mod) {
    const char *data = ty_push_data_folder(L);
    free(mod->save_folder);
    if (!data || asprintf(&mod->save_folder, "%s/mod-saves/%s", data, mod->party->name) < 0)
        mod->save_folder = NULL;
    mod->storage = (ty_storage_service){mod->save_folder ? mod->save_folder : "", mod->mods->limits.storage};
    lua_pop(L, 1);
}

void ty_mod_destroy(ty_mod *mod) {
    ty_tree_close(mod->tree);
    ty_names_clear(&mod->checked);
    ty_watch_clear(&mod->watch);
    free(mod->save_folder);
    free(mod->problem);
    free(mod->path);
    free(mod);
}

/* One folder may be named twice, in two ways. */
static bool is_listed(const ty_mods *mods, const char *path, const ty_tree *tree) {
    for (size_t i = 0; i < mods->found.count; i++) {
        const ty_mod *mod = mods->found.items[i];
        if (strcmp(mod->path, path) == 0 || (tree && mod->tree && ty_tree_is_same(tree, mod->tree)))
            return true;
    }
    return false;
}

/* Takes over the tree. */
static bool add(ty_mods *mods, const char *path, ty_tree *tree, const char *problem) {
    if (is_listed(mods, path, tree)) return ty_tree_close(tree), true;
    ty_mod *mod = TY_RESERVE(mods->found, mods->found.count + 1) ? malloc(sizeof *mod) : NULL;
    if (!mod) return ty_tree_close(tree), false;
    *mod = (ty_mod){
        .mods = mods, .path = strdup(path), .tree = tree, .problem = problem ? strdup(problem) : NULL};
    if (!mod->path || (problem && !mod->problem)) return ty_mod_destroy(mod), false;
    ty_layer_mod_files(mod);
    mods->found.items[mods->found.count++] = mod;
    return true;
}

/* Other files, such as a README, are passed over. */
static bool add_entry(ty_mods *mods, ty_tree *parent, const char *folder, const char *name,
                      const char *shown) {
    char text[2 * TY_PATH_SIZE];
    ty_path path;
    (void)snprintf(text, sizeof text, "%s%s%s", folder, *folder ? "/" : "", name);
    if (name[0] == '.' || strcmp(name, "__MACOSX") == 0 || ty_path_clean(text, &path)) return true;
    ty_files_service *files = ty_tree_files(parent);
    ty_file_info info = {0};
    const char *problem = files->stat(files->self, &path, &info);
    if (!problem && !info.is_folder && !TY_HAS_EXTENSION(name, "zip")) return true;
    ty_tree *tree = NULL;
    if (!problem) problem = ty_tree_open_within(parent, &path, MANIFEST, &tree);
    (void)snprintf(text, sizeof text, "%s/%s", shown, name);
    return add(mods, text, tree, problem);
}

bool ty_find_mods(ty_mods *mods, ty_tree *tree, const char *folder, const char *shown) {
    ty_path path;
    char **names = NULL;
    if (ty_path_clean(folder, &path) || ty_tree_list_with_links(tree, &path, &names)) return true;
    for (; *names; names++)
        if (!add_entry(mods, tree, folder, *names, shown)) return false;
    return true;
}

const char *ty_find_mods_on_disk(ty_mods *mods, const char *folder) {
    static const char NO_MEMORY[] = "there is not enough memory";
    ty_tree *tree;
    if (!ty_tree_open(folder, MANIFEST, &tree)) return add(mods, folder, tree, NULL) ? NULL : NO_MEMORY;
    const char *reason = ty_tree_open(folder, NULL, &tree);
    if (!reason && !ty_find_mods(mods, tree, "", folder)) reason = NO_MEMORY;
    ty_tree_close(tree);
    return reason;
}
