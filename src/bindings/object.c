#include "bindings/object.h"

#include <string.h>

/* The upvalues of __index and __newindex. A member is a method, or the number of a field. */
#define MEMBERS lua_upvalueindex(1)
#define OTHER_KEYS lua_upvalueindex(2)

static int other_key(lua_State *L) {
    lua_CFunction handler = lua_tocfunction(L, OTHER_KEYS);
    if (handler && lua_type(L, 2) != LUA_TSTRING) return handler(L);
    ty_unknown_error(L, lua_pushfstring(L, "%s field", ty_type_name(L, 1)), 2, MEMBERS);
}

/* Scripts can reach the members, so a field is a place in its class's list, never a pointer. */
static const ty_field *field_at(lua_State *L, lua_Integer place) {
    const ty_field *fields = lua_touserdata(L, lua_upvalueindex(3));
    return place >= 0 && place < lua_tointeger(L, lua_upvalueindex(4)) ? &fields[place] : NULL;
}

static int object_index(lua_State *L) {
    lua_settop(L, 2);
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, MEMBERS);
    if (type == LUA_TFUNCTION) return 1;
    const ty_field *field = type == LUA_TNUMBER ? field_at(L, lua_tointeger(L, 3)) : NULL;
    lua_settop(L, 2);
    return field ? field->get(L) : other_key(L);
}

static int object_newindex(lua_State *L) {
    lua_settop(L, 3);
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, MEMBERS);
    const ty_field *field = type == LUA_TNUMBER ? field_at(L, lua_tointeger(L, 4)) : NULL;
    lua_settop(L, 3);
    if (type == LUA_TNIL) return other_key(L);
    if (!field || !field->set) ty_error(L, "%s.%s is read-only", ty_type_name(L, 1), lua_tostring(L, 2));
    return field->set(L);
}

/* With the metatable and then the members on top. */
static void set_access(lua_State *L, const ty_class *class, const char *event, lua_CFunction access,
                       int fields) {
    lua_pushvalue(L, -1);
    lua_getfield(L, -3, event);
    lua_pushlightuserdata(L, (void *)class->fields);
    lua_pushinteger(L, fields);
    lua_pushcclosure(L, access, 4);
    lua_setfield(L, -3, event);
}

static void push_metatable(lua_State *L, const ty_class *class) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, class) != LUA_TNIL) return;
    lua_pop(L, 1);
    luaL_checkstack(L, 8, NULL);
    lua_newtable(L);
    lua_pushstring(L, class->name);
    lua_setfield(L, -2, "__name");
    if (class->metamethods) luaL_setfuncs(L, class->metamethods, 0);

    lua_newtable(L);
    if (class->methods) luaL_setfuncs(L, class->methods, 0);
    int fields = 0;
    for (; class->fields && class->fields[fields].name; fields++) {
        lua_pushinteger(L, fields);
        lua_setfield(L, -2, class->fields[fields].name);
    }
    set_access(L, class, "__index", object_index, fields);
    set_access(L, class, "__newindex", object_newindex, fields);
    lua_setfield(L, -2, "__members");

    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, class);
    lua_pushvalue(L, -1);
    lua_pushlightuserdata(L, (void *)class);
    lua_rawset(L, LUA_REGISTRYINDEX);
}

const ty_class *ty_class_of(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index)) return NULL;
    lua_rawget(L, LUA_REGISTRYINDEX);
    const ty_class *class = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return class;
}

void ty_push_members(lua_State *L, const ty_class *class) {
    push_metatable(L, class);
    lua_getfield(L, -1, "__members");
    lua_remove(L, -2);
}

void *ty_new_object(lua_State *L, const ty_class *class) {
    void *object = memset(lua_newuserdatauv(L, class->size, class->user_values), 0, class->size);
    push_metatable(L, class);
    lua_setmetatable(L, -2);
    return object;
}

void *ty_test_object(lua_State *L, int index, const ty_class *class) {
    void *object = lua_touserdata(L, index);
    if (!object || !lua_getmetatable(L, index)) return NULL;
    lua_rawgetp(L, LUA_REGISTRYINDEX, class);
    bool matches = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return matches ? object : NULL;
}

void *ty_check_object(lua_State *L, int index, const ty_class *class) {
    void *object = ty_test_object(L, index, class);
    if (object) return object;
    ty_arg_error(L, index, class->name);
}
