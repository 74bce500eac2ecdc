/* tycho.rng: a random generator of one's own. */
#include <string.h>

#include "bindings/math/math.h"
#include "bindings/object.h"

static const ty_class RNG;

ty_rng *ty_check_rng(lua_State *L, int index) { return ty_check_object(L, index, &RNG); }

static int push_rng(lua_State *L, ty_rng rng) { return *(ty_rng *)ty_new_object(L, &RNG) = rng, 1; }

static lua_Integer check_whole(lua_State *L, int index, lua_Integer least) {
    return ty_check_integer(L, index, least, LUA_MAXINTEGER);
}

static lua_Integer between(ty_rng *rng, lua_Integer low, lua_Integer high) {
    return ty_int_add(low, (int64_t)ty_rng_up_to(rng, (uint64_t)ty_int_sub(high, low)));
}

/* Takes what math.random takes. */
static int rng_random(lua_State *L) {
    ty_rng *rng = ty_check_rng(L, 1);
    if (lua_gettop(L) == 1) return ty_push_number(L, ty_rng_unit(rng));
    lua_Integer low = lua_gettop(L) == 2 ? 1 : check_whole(L, 2, LUA_MININTEGER);
    return ty_push_integer(L, between(rng, low, check_whole(L, lua_gettop(L) == 2 ? 2 : 3, low)));
}

static int rng_range(lua_State *L) {
    ty_rng *rng = ty_check_rng(L, 1);
    if (lua_type(L, 2) == LUA_TNUMBER)
        return ty_push_number(L, ty_rng_range(rng, ty_check_finite(L, 2), ty_check_finite(L, 3)));
    ty_vec3 low = ty_check_point(L, 2), point = ty_rng_in_box(rng, low, ty_check_point(L, 3));
    return ty_test_vec2(L, 2) && ty_test_vec2(L, 3) ? ty_push_vec2(L, ty_vec3_to_vec2(point))
                                                    : ty_push_vec3(L, point);
}

static int rng_chance(lua_State *L) {
    ty_rng *rng = ty_check_rng(L, 1);
    double probability = ty_check_finite(L, 2);
    return ty_push_boolean(L, ty_rng_unit(rng) < probability);
}

static int rng_direction(lua_State *L) { return ty_push_vec2(L, ty_rng_direction2(ty_check_rng(L, 1))); }
static int rng_direction_3d(lua_State *L) { return ty_push_vec3(L, ty_rng_direction3(ty_check_rng(L, 1))); }
static int rng_rotation(lua_State *L) { return ty_push_quat(L, ty_rng_rotation(ty_check_rng(L, 1))); }
static int rng_copy(lua_State *L) { return push_rng(L, *ty_check_rng(L, 1)); }

static int rng_pick(lua_State *L) {
    ty_rng *rng = ty_check_rng(L, 1);
    ty_check_type(L, 2, LUA_TTABLE);
    lua_Integer count = luaL_len(L, 2);
    if (count < 1) return lua_pushnil(L), 1;
    return lua_geti(L, 2, between(rng, 1, count)), 1;
}

static int rng_shuffle(lua_State *L) {
    ty_rng *rng = ty_check_rng(L, 1);
    if (!lua_istable(L, 2)) ty_arg_error(L, 2, "table"); /* not looked through, as it is written to */
    for (lua_Integer last = luaL_len(L, 2); last > 1; last--) {
        lua_Integer other = between(rng, 1, last);
        lua_geti(L, 2, last);
        lua_geti(L, 2, other);
        lua_seti(L, 2, last);
        lua_seti(L, 2, other);
    }
    return lua_settop(L, 2), 1;
}

static int get_state(lua_State *L) { return ty_push_integer(L, (lua_Integer)ty_check_rng(L, 1)->state); }

static int set_state(lua_State *L) {
    ty_check_rng(L, 1)->state = (uint64_t)check_whole(L, 3, LUA_MININTEGER);
    return 0;
}

static const ty_class RNG = {
    .name = "rng",
    .size = sizeof(ty_rng),
    .fields = (const ty_field[]){{"state", get_state, set_state}, {0}},
    .methods =
        (const luaL_Reg[]){
            {"random", rng_random},
            {"range", rng_range},
            {"chance", rng_chance},
            {"direction", rng_direction},
            {"direction_3d", rng_direction_3d},
            {"rotation", rng_rotation},
            {"pick", rng_pick},
            {"shuffle", rng_shuffle},
            {"copy", rng_copy},
            {0},
        },
    .metamethods = (const luaL_Reg[]){{"__call", rng_random}, {0}},
};

static uint64_t hash_text(const char *text, size_t size) {
    uint64_t hash = size;
    for (size_t i = 0; i < size; i++) hash = ty_mix_bits(hash + (unsigned char)text[i] + 1);
    return hash;
}

/* With no seed it follows math.random, so that --seed and replays hold for it too. */
static int rng_new(lua_State *L) {
    lua_settop(L, 1);
    if (lua_isnil(L, 1)) {
        lua_getglobal(L, "math");
        lua_getfield(L, -1, "random");
        lua_pushinteger(L, 0);
        lua_call(L, 1, 1);
        lua_replace(L, 1);
    }
    if (lua_type(L, 1) == LUA_TSTRING)
        return push_rng(L, (ty_rng){hash_text(lua_tostring(L, 1), lua_rawlen(L, 1))});
    return push_rng(L, (ty_rng){ty_mix_bits((uint64_t)check_whole(L, 1, LUA_MININTEGER))});
}

int ty_open_rng(lua_State *L) { return lua_pushcfunction(L, rng_new), 1; }
