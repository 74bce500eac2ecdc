/* A mod as it lies on disk: a folder or zip, and the run of it that is under way. */
#pragma once

#include "bindings/storage/storage.h"
#include "core/list.h"
#include "host/files/names.h"
#include "host/files/tree.h"
#include "host/mods/party.h"
#include "host/reload/watch.h"

typedef struct ty_mod {
    struct ty_mods *mods;
    char *path;    /* as the user would write it */
    ty_tree *tree; /* NULL if it did not open, */
    char *problem; /* and why */
    ty_party *party;

    ty_files_service own;   /* its files, watched */
    ty_files_service files; /* those, and behind them the game's */
    ty_names checked;       /* the assets that are known to load */
    ty_watch watch;
    ty_storage_service storage;
    char *save_folder;
} ty_mod;

typedef TY_LIST(ty_mod *) ty_mod_list;

/* Adds the mods in a folder of the tree, but for those already listed. `shown` is that folder's path for
 * messages. False when out of memory. */
bool ty_find_mods(struct ty_mods *mods, ty_tree *tree, const char *folder, const char *shown);

/* The same for a folder on disk, which may also be a mod itself. Returns NULL, or why it cannot be searched.
 */
const char *ty_find_mods_on_disk(struct ty_mods *mods, const char *folder);

/* Gives the mod a folder for its saves within that of the game, whose state this is. May raise. */
void ty_mod_place_storage(lua_State *L, ty_mod *mod);

void ty_mod_destroy(ty_mod *mod);
