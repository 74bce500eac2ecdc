/* Memory that the game's heap gives out while it acts for a mod, as for a write to body.data. It counts as
 * the mod's until the game's collector frees it. */
#pragma once

#include "host/mods/party.h"

/* Starts to watch the game's heap; harmless to repeat. */
void ty_loans_open(ty_party *game);
void ty_loans_close(ty_party *game);
