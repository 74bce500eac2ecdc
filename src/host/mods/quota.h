/* Holds a mod to its limits of memory and of the host's services. Garbage does not count: before a mod is
 * stopped for its memory, that is collected. */
#pragma once

#include "host/mods/party.h"

/* Lua paces its collector by the live size. This much that is never touched, nor counted, lets a small heap
 * rest. */
enum { TY_MOD_BALLAST = 1 << 20 };

/* Opens the mod's arena and account. False when out of memory. */
bool ty_quota_open(ty_party *mod);

/* Bytes that count against its limit, garbage included. */
size_t ty_quota_memory(const ty_party *mod);

/* For the running mod, whose running coroutine is L: stops it if it is past a limit, or would be with `more`
 * bytes. */
void ty_quota_review(ty_party *mod, lua_State *L, size_t more);
