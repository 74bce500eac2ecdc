/* A world's events as Lua tables, made only for those who listen. scripts/tycho/internal/listeners.lua calls
 * the handlers. */
#include "bindings/loop.h"
#include "bindings/modules.h"
#include "bindings/physics/view.h"

#define LISTENERS "tycho.internal.listeners"

static const char *const TYPES[] = {"collision", "separation", "landed", "entered", "left", NULL};

static void set_body(lua_State *L, int world, ty_body_id id, const char *key, const char *role) {
    ty_push_body(L, world, id);
    if (role) lua_pushvalue(L, -1), lua_setfield(L, -3, role);
    lua_setfield(L, -2, key);
}

static void push_event(lua_State *L, int world, const ty_event *event) {
    bool sensed = event->type >= TY_ENTERED, landed = event->type == TY_LANDED;
    lua_createtable(L, 0, 8);
    lua_pushstring(L, TYPES[event->type]), lua_setfield(L, -2, "type");
    set_body(L, world, event->a, "a", sensed ? "sensor" : landed ? "body" : NULL);
    set_body(L, world, event->b, "b", sensed ? "body" : landed ? "on" : NULL);
    if (sensed) return;
    ty_push_vec3(L, event->point), lua_setfield(L, -2, "point");
    ty_push_vec3(L, event->normal), lua_setfield(L, -2, "normal");
    ty_push_number(L, event->speed), lua_setfield(L, -2, "speed");
}

static bool is_listening(lua_State *L, int world, int listeners, ty_body_id id, ty_event_type type) {
    int top = lua_gettop(L);
    ty_push_body(L, world, id);
    bool listening = lua_rawget(L, listeners) == LUA_TTABLE && lua_getfield(L, -1, TYPES[type]) != LUA_TNIL;
    lua_settop(L, top);
    return listening;
}

/* Those of the types in a bit set, and with `listeners` also those that either body listens for. */
static void push_events(lua_State *L, int world, unsigned types, int listeners) {
    const ty_view *view = lua_touserdata(L, world);
    lua_Integer count = 0;
    lua_newtable(L);
    for (size_t i = 0; i < ty_world_events(ty_world_of(L, view)).count; i++) {
        ty_event event = ty_world_events(view->world).items[i];
        if (event.type == TY_REMOVED) continue;
        if (!(types >> event.type & 1) &&
            !(listeners && (is_listening(L, world, listeners, event.a, event.type) ||
                            is_listening(L, world, listeners, event.b, event.type))))
            continue;
        push_event(L, world, &event);
        lua_rawseti(L, -2, ++count);
    }
}

int ty_list_events(lua_State *L) {
    ty_check_view(L, 1);
    unsigned types = lua_isnoneornil(L, 2) ? ~0U : 1U << ty_check_choice(L, 2, TYPES);
    push_events(L, 1, types, 0);
    return 1;
}

int ty_listen(lua_State *L) {
    ty_view *view = ty_check_body(L, 1)->view;
    ty_check_choice(L, 2, TYPES);
    ty_check_type(L, 3, LUA_TFUNCTION);
    lua_settop(L, 3);
    lua_getiuservalue(L, ty_push_world_of(L, 1), TY_LISTENERS);
    lua_remove(L, 4);
    ty_push_module_field(L, LISTENERS, "add");
    lua_insert(L, 1);
    view->has_listeners = true;
    lua_call(L, 4, 1);
    return 1;
}

static unsigned heard_types(lua_State *L, const ty_view *view) {
    unsigned present = 0, heard = 0;
    ty_events events = ty_world_events(view->world);
    for (size_t i = 0; i < events.count; i++) present |= 1U << events.items[i].type;
    for (int type = 0; TYPES[type]; type++)
        if ((present >> type & 1) && ty_has_handlers(L, TYPES[type])) heard |= 1U << type;
    return heard;
}

void ty_deliver_events(lua_State *L, int world) {
    ty_view *view = lua_touserdata(L, world);

    if (ty_world_events(ty_world_of(L, view)).count == 0) return;
    unsigned types = view->is_main ? heard_types(L, view) : 0;
    if (!types && !view->has_listeners) return;
    ty_push_module_field(L, LISTENERS, "deliver");
    lua_getiuservalue(L, world, TY_LISTENERS);
    push_events(L, world, types, view->has_listeners ? lua_gettop(L) : 0);
    lua_pushboolean(L, view->is_main);
    lua_call(L, 3, 0);
}
