/* The game raises for a picture that it cannot load, so a mod's replacement is tried first. */
#pragma once

#include "host/mods/source.h"

/* False, with the mod stopped, for a picture, sound, font or model that does not load, and any file that is
 * too large. */
bool ty_check_asset(ty_mod *mod, const ty_path *path, size_t size);
