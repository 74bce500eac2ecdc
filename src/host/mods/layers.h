/* Whose file a path means. For the game, the last running mod's assets/PATH comes before its own PATH, unless
 * that is code. For a mod, its own files come before those. */
#pragma once

#include "host/mods/source.h"

void ty_layer_game_files(struct ty_mods *mods);
void ty_layer_mod_files(ty_mod *mod);
