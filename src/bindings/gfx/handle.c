#include "bindings/gfx/handle.h"

#include <string.h>

#include "bindings/gfx/service.h"

/* What a small thing costs in the graphics driver, roughly. */
enum { OVERHEAD = 2048 };

static const char PATH_BY_HANDLE, HANDLE_BY_PATH;

void ty_forget_repeated_sprite(const ty_gfx_handle *handle) {
    ty_gfx_service *gfx = handle->context->services.gfx;
    if (gfx) ty_painter_change(gfx->painter);
}

void ty_release_handle(ty_gfx_handle *handle) {
    if (!handle->context) return;
    ty_forget_repeated_sprite(handle);
    handle->context->held -= handle->charged;
    ty_disown(&handle->owned);
    ty_release(handle->resource);
    *handle = (ty_gfx_handle){0};
}

static void release_owned(ty_owned *owned) { ty_release_handle(TY_HOLDER(owned, ty_gfx_handle, owned)); }

void ty_recharge_handle(lua_State *L, ty_gfx_handle *handle, size_t bytes) {
    ty_charge(L, bytes + OVERHEAD);
    ty_refund(L, handle->context ? handle->charged : bytes + OVERHEAD);
    if (handle->context) handle->charged = bytes + OVERHEAD;
}

void *ty_new_handle(lua_State *L, const ty_class *class, size_t bytes) {
    ty_gfx_handle *handle = ty_new_object(L, class);
    ty_charge(L, bytes + OVERHEAD);
    handle->charged = bytes + OVERHEAD;
    handle->context = ty_context_of(L);
    ty_own(ty_current_owner(L), &handle->owned, release_owned);
    return handle;
}

void *ty_check_handle(lua_State *L, int index, const ty_class *class) {
    ty_gfx_handle *handle = ty_check_object(L, index, class);
    if (!handle->resource)
        ty_fail(L, "the %s has been released, or the file, scene or mod that made it has gone", class->name);
    return handle;
}

void ty_share_handle(lua_State *L, const ty_class *class, const void *object) {
    ty_gfx_handle *handle = memcpy(ty_new_object(L, class), object, class->size);
    *handle = (ty_gfx_handle){.context = ty_context_of(L), .resource = ty_retain(handle->resource)};
    ty_own(handle->context->root, &handle->owned, release_owned);
}

void ty_open_gfx_sources(lua_State *L) {
    ty_push_weak_table(L, "k");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &PATH_BY_HANDLE);
    ty_push_weak_table(L, "v");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &HANDLE_BY_PATH);
}

/* To the value on top, which is popped. */
static void set_path(lua_State *L, int handle) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &PATH_BY_HANDLE);
    lua_pushvalue(L, handle);
    lua_rotate(L, -3, -1);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

void ty_remember_source(lua_State *L, const char *path) {
    int handle = lua_gettop(L);
    lua_pushstring(L, path);
    set_path(L, handle);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &HANDLE_BY_PATH);
    lua_pushvalue(L, handle);
    lua_setfield(L, -2, path);
    lua_pop(L, 1);
}

void ty_forget_source(lua_State *L, int index) {
    lua_pushnil(L);
    set_path(L, index);
}

static bool has_source(lua_State *L, int index) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &PATH_BY_HANDLE);
    lua_pushvalue(L, index);
    bool found = lua_rawget(L, -2) != LUA_TNIL;
    lua_pop(L, 2);
    return found;
}

void *ty_share_source(lua_State *L, const ty_class *class, const char *path) {
    int top = lua_gettop(L), first_index = top + 2;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &HANDLE_BY_PATH);
    lua_getfield(L, -1, path);
    const ty_gfx_handle *first = ty_test_object(L, first_index, class);
    ty_gfx_handle *handle = first && has_source(L, first_index) ? ty_new_handle(L, class, 0) : NULL;
    if (!handle || !first->resource) return lua_settop(L, top), NULL;
    handle->resource = ty_retain(first->resource);
    lua_pushvalue(L, first_index); /* it stays alive to bear the charge */
    lua_setiuservalue(L, -2, 1);
    lua_pushstring(L, path);
    set_path(L, first_index + 1);
    lua_replace(L, top + 1);
    lua_settop(L, top + 1);
    return handle;
}

int ty_list_handles(lua_State *L, const ty_class *class, const char *path) {
    int count = 0;
    lua_newtable(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &PATH_BY_HANDLE);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const ty_gfx_handle *handle = ty_test_object(L, -2, class);
        if (!handle || !handle->resource || strcmp(path, lua_tostring(L, -1)) != 0) continue;
        lua_pushvalue(L, -2);
        lua_rawseti(L, -5, ++count);
    }
    lua_pop(L, 1);
    return count;
}

void *ty_listed_handle(lua_State *L, int list, int position) {
    lua_rawgeti(L, list, position);
    ty_gfx_handle *handle = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return handle->resource ? handle : NULL;
}
