#include "bindings/kernel/compiler/settings.h"

#include "core/kernel/forms.h"

static int get_field(lua_State *L) { return lua_gettable(L, 1), 1; }
static int get_length(lua_State *L) { return lua_len(L, 1), 1; }

/* Protected, since a version of the kernel that no longer applies may read what is no longer there. */
static ty_reading push_by_metamethod(lua_State *L, const ty_setting *setting, int parent, int kept) {
    lua_pushcfunction(L, setting->source == TY_FROM_FIELD ? get_field : get_length);
    lua_pushvalue(L, parent);
    lua_rawgeti(L, kept, setting->key);
    return lua_pcall(L, 2, 1, 0) == LUA_OK ? TY_READ_BY_METAMETHOD : TY_READ_FAILED;
}

static bool is_plain_table(lua_State *L, int index) {
    if (lua_getmetatable(L, index)) return lua_pop(L, 1), false;
    return lua_istable(L, index);
}

static ty_reading push_field(lua_State *L, const ty_setting *setting, int parent, int kept) {
    if (lua_istable(L, parent)) {
        lua_rawgeti(L, kept, setting->key);
        if (lua_rawget(L, parent) != LUA_TNIL || is_plain_table(L, parent)) return TY_READ_PLAINLY;
        lua_pop(L, 1);
    }
    return push_by_metamethod(L, setting, parent, kept);
}

static void push_metamethod(lua_State *L, const ty_setting *setting, int parent, int kept) {
    if (!lua_getmetatable(L, parent)) {
        lua_pushnil(L);
        return;
    }
    lua_rawgeti(L, kept, setting->key);
    lua_rawget(L, -2);
    lua_replace(L, -2);
}

ty_reading ty_push_setting(lua_State *L, const ty_setting *setting, int parent, int kept) {
    switch (setting->source) {
    case TY_FROM_ARGUMENT: lua_pushvalue(L, setting->key); break;
    case TY_FROM_KEPT: lua_rawgeti(L, kept, setting->key); break;
    case TY_FROM_UPVALUE: lua_getupvalue(L, parent, setting->key); break;
    case TY_FROM_USER_VALUE: lua_getiuservalue(L, parent, setting->key); break;
    case TY_FROM_FIELD: return push_field(L, setting, parent, kept);
    case TY_FROM_METAMETHOD: push_metamethod(L, setting, parent, kept); break;
    default:
        if (!is_plain_table(L, parent)) return push_by_metamethod(L, setting, parent, kept);
        lua_pushinteger(L, (lua_Integer)lua_rawlen(L, parent));
    }
    return TY_READ_PLAINLY;
}

static int take_number(lua_State *L, double **inputs) {
    double number = *(*inputs)++ = lua_tonumber(L, -1);
    if (!lua_isinteger(L, -1)) return LUA_TNUMBER;
    *(*inputs)++ = ty_lane_of_bits(lua_tointeger(L, -1));
    return fabs(number) <= TY_SMALL_INTEGER ? TY_SHAPE_SMALL_INTEGER : TY_SHAPE_INTEGER;
}

int ty_take_inputs(lua_State *L, double **inputs) {
    int type = lua_type(L, -1);
    if (type == LUA_TNUMBER) return take_number(L, inputs);
    if (type == LUA_TBOOLEAN) *(*inputs)++ = ty_lane_mask(lua_toboolean(L, -1));
    ty_kind kind = type == LUA_TUSERDATA ? ty_kind_of(L, lua_gettop(L)) : TY_NO_KIND;
    if (!kind) return type;
    const double *lanes = lua_touserdata(L, -1);
    memcpy(*inputs, lanes, TY_TYPES[kind].size);
    *inputs += TY_TYPES[kind].size / sizeof(double);
    *(*inputs)++ = (double)(uintptr_t)lanes;
    return TY_SHAPE_MATH + (int)kind;
}

bool ty_read_settings(lua_State *L, const ty_setting *settings, int count, int kept, double *inputs) {
    int first = lua_gettop(L) + 1;
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    for (const ty_setting *setting = settings; setting < settings + count; setting++) {
        if (ty_push_setting(L, setting, first + setting->parent, kept) == TY_READ_FAILED) return false;
        if (setting->identity ? lua_topointer(L, -1) != setting->identity
                              : ty_take_inputs(L, &inputs) != setting->shape)
            return false;
    }
    return true;
}
