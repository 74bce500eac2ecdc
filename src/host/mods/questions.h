/* What other states may do to a value that they hold a reference to, and what they may not. */
#pragma once

#include "host/mods/calls.h"
#include "host/mods/parcel.h"

/* In the value's home, with the value at `first` and the arguments above it. Replaces them all by the
 * results, and returns how those are to cross. May raise. */
ty_packing ty_answer(lua_State *L, int first, const ty_ref *ref, ty_question question,
                     const ty_party *caller);
