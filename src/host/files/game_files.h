/* Where a game's files are: its folder, its zip, or the folder that its single file is in. */
#pragma once

#include "host/files/tree.h"

typedef struct {
    ty_tree *tree;
    ty_files_service service; /* the tree's */
    ty_path main;             /* in the tree; empty with no game */
    const char *script;       /* for a single file, the path that the user gave */
} ty_game_files;

/* With no `game`, the files are those of the current folder. False once it has reported why not. */
bool ty_game_files_open(ty_game_files *files, const char *game);
void ty_game_files_close(ty_game_files *files);

/* A packed game ends with this, as the comment of its zip. */
#define TY_PACK_MARK "A game packed by Tycho."

bool ty_is_packed(const char *path);
