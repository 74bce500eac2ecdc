/* What a state holds in place of another's function, shared table or object. A state has one for each, so
 * they compare and serve as keys as the originals do. */
#pragma once

#include "host/mods/refs.h"

/* Once for each state. */
void ty_stand_ins_open(lua_State *L);

/* Pushes the stand-in or, in its home, the value itself. */
void ty_push_ref(lua_State *L, ty_ref *ref);

/* NULL unless the value is a stand-in. Allocates nothing. */
ty_ref *ty_ref_behind(lua_State *L, int index);
