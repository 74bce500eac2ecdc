#include "bindings/context.h"

#include <limits.h>

#include "bindings/errors.h"
#include "bindings/heap.h"
#include "bindings/loop.h"
#include "bindings/math/math.h"
#include "bindings/modules.h"
#include "bindings/object.h"
#include "bindings/owner.h"

static const char CONTEXT_KEY;

ty_context *ty_context_of(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &CONTEXT_KEY);
    ty_context *context = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return context;
}

static int context_close(lua_State *L) {
    ty_context *context = ty_context_of(L);
    if (context && context->root) ty_owner_drop(context->root);
    ty_heap_leave(L);
    return 0;
}

static const ty_class CONTEXT = {
    .name = "context",
    .size = sizeof(ty_context),
    .metamethods = (const luaL_Reg[]){{"__gc", context_close}, {0}},
};

void ty_open(lua_State *L, const ty_services *services) {
    ty_context *context = ty_new_object(L, &CONTEXT);
    if (services) context->services = *services;
    lua_rawsetp(L, LUA_REGISTRYINDEX, &CONTEXT_KEY);
    ty_open_modules(L);
    ty_open_owners(L);
    ty_open_math(L);
    lua_pushliteral(L, TYCHO_VERSION);
    lua_setfield(L, -2, "version");
    ty_open_loop(L);
}

/* The entry point of tycho.so. */
__attribute__((visibility("default"))) int luaopen_tycho(lua_State *L);

int luaopen_tycho(lua_State *L) {
    luaL_checkversion(L);
    if (ty_context_of(L)) return ty_push_tycho(L), 1;
    ty_heap_join(L);
    ty_open(L, NULL);
    return 1;
}

void ty_set_globals(lua_State *L) {
    ty_push_tycho(L);
    for (ty_kind kind = TY_VEC2; kind < TY_KINDS; kind++) {
        lua_getfield(L, -1, TY_TYPES[kind].name);
        lua_setglobal(L, TY_TYPES[kind].name);
    }
    lua_setglobal(L, "tycho");
}

void *ty_need_service(lua_State *L, void *service, const char *what) {
    if (!service) ty_fail(L, "%s needs the tycho program", what);
    return service;
}

void ty_refuse_mods(lua_State *L) {
    if (ty_context_of(L)->account) ty_fail(L, "only the game may do this, not a mod");
}

void ty_charge(lua_State *L, size_t bytes) {
    size_t kilobytes = bytes / 1024;
    if (kilobytes && lua_gc(L, LUA_GCISRUNNING) == 1)
        lua_gc(L, LUA_GCSTEP, kilobytes < INT_MAX ? (int)kilobytes : INT_MAX);
    ty_context *context = ty_context_of(L);
    if (context->account) context->account->charging(context->account, bytes);
    context->held += bytes;
}

void ty_refund(lua_State *L, size_t bytes) { ty_context_of(L)->held -= bytes; }
