/* A world's step runs in the game, but a mod can make it slow by heaping up bodies. So each mod is held to
 * its time for its share of the step, which is its share of the bodies. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <lua.h>

/* For the game's context; see `on_step` there. */
void ty_bill_step(lua_State *L, size_t bodies, bool has_ended);

/* Whether the step has taken so long that its bill will stop a mod. */
bool ty_is_step_overdue(void);
