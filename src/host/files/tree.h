/* A folder or zip of files, read through PhysicsFS. Nothing outside it can be reached. */
#pragma once

#include "bindings/files/files.h"

typedef struct ty_tree ty_tree;

/* Opens the folder or zip at `source`. With a `marker` such as "main.lua", the top of the tree is where that
 * file is: at the top of the source, or in the only folder that a zip holds. Returns NULL, or the reason it
 * failed, which lasts until the next call. */
const char *ty_tree_open(const char *source, const char *marker, ty_tree **tree);
void ty_tree_close(ty_tree *tree);

/* The same, for a folder or zip within another tree, which may itself be a zip. */
const char *ty_tree_open_within(ty_tree *parent, const ty_path *path, const char *marker, ty_tree **tree);

/* As the service lists a folder, but with its symbolic links, which can then be refused by name. */
const char *ty_tree_list_with_links(ty_tree *tree, const ty_path *path, char ***names);

bool ty_tree_is_same(const ty_tree *a, const ty_tree *b);

/* Lasts as long as the tree. */
ty_files_service *ty_tree_files(ty_tree *tree);

/* The absolute path of the folder on disk; NULL for a zip. */
const char *ty_tree_folder(const ty_tree *tree);

/* True if `path` is missing but for the case of its letters; `real` then has its spelling. */
bool ty_tree_respell(ty_tree *tree, const ty_path *path, ty_path *real);
