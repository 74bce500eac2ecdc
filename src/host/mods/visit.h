/* Going into a mod and coming back with the shared drawing state as it was. */
#pragma once

#include "host/mods/party.h"

/* As ty_guard_run. */
bool ty_visit(ty_party *party, ty_party *payer, void (*work)(void *), void *data);
