/* One Lua value for each body, and what stays readable when the body is gone. */
#include "bindings/physics/view.h"

enum { MOST_RETIRED = 1 << 16 }; /* in a world that never steps */

int ty_push_world_of(lua_State *L, int body) {
    if (lua_getiuservalue(L, body, 1) == LUA_TTABLE) {
        lua_rawgeti(L, -1, TY_LAST_WORLD);
        lua_remove(L, -2);
    }
    return lua_gettop(L);
}

static void push_new_handle(lua_State *L, int world, ty_body_id id) {
    *(ty_body_handle *)ty_new_object(L, &TY_BODY_CLASS) = (ty_body_handle){lua_touserdata(L, world), id};
    lua_pushvalue(L, world);
    lua_setiuservalue(L, -2, 1);
}

static void rotate_retired(lua_State *L, int world) {
    ty_view *view = lua_touserdata(L, world);
    lua_getiuservalue(L, world, TY_RETIRED);
    lua_setiuservalue(L, world, TY_RETIRED_BEFORE);
    lua_newtable(L);
    lua_setiuservalue(L, world, TY_RETIRED);
    view->had_retired = view->retired > 0;
    view->retired = 0;
}

/* Gives the handle on top a table for its remains, and files it by its serial. */
static void retire_handle(lua_State *L, int world) {
    const ty_body_handle *handle = lua_touserdata(L, -1);
    lua_createtable(L, TY_LAST_TAG, 0);
    lua_pushvalue(L, world);
    lua_rawseti(L, -2, TY_LAST_WORLD);
    lua_setiuservalue(L, -2, 1);
    if (handle->view->retired >= MOST_RETIRED) rotate_retired(L, world);
    handle->view->retired++;
    lua_getiuservalue(L, world, TY_RETIRED);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, handle->id.serial);
    lua_pop(L, 1);
}

static bool push_retired(lua_State *L, int world, ty_body_id id) {
    for (int table = TY_RETIRED; table <= TY_RETIRED_BEFORE; table++) {
        lua_getiuservalue(L, world, table);
        bool found = lua_rawgeti(L, -1, id.serial) != LUA_TNIL;
        lua_remove(L, -2);
        if (found) return true;
        lua_pop(L, 1);
    }
    return false;
}

/* Pushes the handle that is filed under the id's slot, or nil. Returns whether it is that body's. */
static bool push_filed(lua_State *L, int world, ty_body_id id) {
    lua_getiuservalue(L, world, TY_HANDLES);
    lua_rawgeti(L, -1, (lua_Integer)id.slot + 1);
    lua_copy(L, -1, -2);
    lua_pop(L, 1);
    const ty_view *view = lua_touserdata(L, world);
    if (view->unfiled == 0 && view->world && ty_body_exists(view->world, id))
        return true; /* saves a cache miss */
    const ty_body_handle *handle = lua_touserdata(L, -1);
    return handle && handle->id.serial == id.serial;
}

/* Pops the value to file. */
static void file_handle(lua_State *L, int world, ty_body_id id) {
    lua_getiuservalue(L, world, TY_HANDLES);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (lua_Integer)id.slot + 1);
    lua_pop(L, 1);
}

void ty_push_body(lua_State *L, int world, ty_body_id id) {
    if (id.serial == 0) {
        lua_pushnil(L);
        return;
    }
    if (push_filed(L, world, id)) return;
    bool exists = ty_body_exists(ty_world_of(L, lua_touserdata(L, world)), id);
    if (exists && lua_touserdata(L, -1)) retire_handle(L, world); /* it had the slot before */
    lua_pop(L, 1);
    if (!exists && push_retired(L, world, id)) return;
    push_new_handle(L, world, id);
    if (!exists) {
        retire_handle(L, world);
        return;
    }
    lua_pushvalue(L, -1);
    file_handle(L, world, id);
}

/* Pops the tag. */
static void set_remains(lua_State *L, int world, ty_body_id id, ty_vec3 position) {
    if (push_filed(L, world, id)) {
        retire_handle(L, world);
        lua_pushboolean(L, false); /* a nil would let the list turn into a map */
        file_handle(L, world, id);
    } else {
        lua_pop(L, 1);
        ty_push_body(L, world, id);
    }
    lua_getiuservalue(L, -1, 1);
    lua_pushvalue(L, -3);
    lua_rawseti(L, -2, TY_LAST_TAG);
    ty_push_vec3(L, position);
    lua_rawseti(L, -2, TY_LAST_POSITION);
    lua_pop(L, 3);
}

void ty_remove_and_retire(lua_State *L, int world, ty_body_id id) {
    ty_view *view = lua_touserdata(L, world);
    lua_pushstring(L, ty_body_tag(ty_world_of(L, view), id));
    ty_vec3 position = ty_body_position(ty_world_of(L, view), id);
    if (ty_body_remove(view->world, id) != TY_OK) {
        lua_pop(L, 1);
        return;
    }
    ty_uncount_body(view, id.slot);
    set_remains(L, world, id, position);
}

/* Whether a handle of the removed body is kept here, and does not yet know where it ended. */
static bool lacks_remains(lua_State *L, int world, ty_body_id id) {
    int top = lua_gettop(L);
    bool lacks = push_filed(L, world, id) ||
                 (push_retired(L, world, id) && lua_getiuservalue(L, -1, 1) == LUA_TTABLE &&
                  lua_rawgeti(L, -1, TY_LAST_POSITION) == LUA_TNIL);
    lua_settop(L, top);
    return lacks;
}

static void retire_from(lua_State *L, int world, ty_events (*list)(const ty_world *), size_t first) {
    const ty_view *view = lua_touserdata(L, world);
    for (size_t i = first; i < list(ty_world_of(L, view)).count; i++) {
        ty_event event = list(view->world).items[i];
        if (event.type != TY_REMOVED || !lacks_remains(L, world, event.a)) continue;
        lua_pushstring(L, event.tag);
        set_remains(L, world, event.a, event.point);
    }
}

/* The core's reports cover the bodies that went with a dropped owner, when no Lua could run. */
void ty_retire_after_step(lua_State *L, int world) {
    const ty_view *view = lua_touserdata(L, world);
    if (view->retired > 0 || view->had_retired) rotate_retired(L, world);
    retire_from(L, world, ty_world_events, 0);
}

void ty_clear_and_retire(lua_State *L, int world) {
    ty_view *view = lua_touserdata(L, world);
    size_t removed = ty_world_count(ty_world_of(L, view));
    ty_world_clear(view->world);
    for (uint32_t slot = 0; slot < view->counted.count; slot++) ty_uncount_body(view, slot);
    size_t reports = ty_world_pending_events(view->world).count;
    retire_from(L, world, ty_world_pending_events, reports > removed ? reports - removed : 0);
}

int ty_push_remains(lua_State *L, int body, int what) {
    const ty_body_handle *handle = lua_touserdata(L, body);
    int world = ty_push_world_of(L, body);
    if (lacks_remains(L, world, handle->id)) retire_from(L, world, ty_world_pending_events, 0);
    if (lua_getiuservalue(L, body, 1) == LUA_TTABLE)
        lua_rawgeti(L, -1, what);
    else
        lua_pushnil(L);
    return 1;
}

ty_body_handle *ty_check_body(lua_State *L, int index) {
    ty_body_handle *handle = ty_check_object(L, index, &TY_BODY_CLASS);
    if (ty_body_exists(ty_world_of(L, handle->view), handle->id)) return handle;
    ty_fail(L, "the body has been removed");
}

ty_body_id ty_check_body_in(lua_State *L, int index, const ty_view *view) {
    const ty_body_handle *handle = ty_check_body(L, index);
    if (handle->view != view) ty_fail(L, "the body belongs to another world");
    return handle->id;
}

bool ty_test_body(lua_State *L, int index, ty_body_ref *out) {
    const ty_body_handle *handle = ty_test_object(L, index, &TY_BODY_CLASS);
    if (!handle || !ty_is_live(handle)) return false;
    *out = (ty_body_ref){handle->view->world, handle->id};
    return true;
}
