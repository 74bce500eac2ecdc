/* The methods that move a body at once, and their result. */
#include <string.h>

#include "bindings/physics/view.h"
#include "core/math/compass.h"

/* A result has a user value for the body of each hit. Its last 24 bytes are the normal of what blocked it, or
 * zero. That is usually the last hit's own, and otherwise follows it. A move that met nothing has one hit of
 * zeros, so nearly all results are of one size, and malloc hands out memory in order. */
typedef struct {
    ty_vec3 moved;
    ty_hit_place hits[];
} result;

static const ty_class MOVE;

static const result *check_result(lua_State *L) { return ty_check_object(L, 1, &MOVE); }

static ty_vec3 normal_of(lua_State *L) {
    const char *start = (const char *)check_result(L);
    return *(const ty_vec3 *)(start + lua_rawlen(L, 1) - sizeof(ty_vec3));
}

static bool is_blocked(lua_State *L) { return !ty_vec3_is_zero(normal_of(L)); }

static int get_moved(lua_State *L) { return ty_push_vec3(L, check_result(L)->moved); }
static int get_blocked(lua_State *L) { return ty_push_boolean(L, is_blocked(L)); }
static int get_normal(lua_State *L) { return is_blocked(L) ? ty_push_vec3(L, normal_of(L)) : 0; }

static int get_hits(lua_State *L) {
    const result *move = check_result(L);
    lua_newtable(L);
    for (int i = 0; lua_getiuservalue(L, 1, i + 1) == LUA_TUSERDATA; i++) {
        ty_wrap_hit(L, move->hits[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return lua_pop(L, 1), 1;
}

static int move_text(lua_State *L) {
    get_moved(L);
    const char *moved = ty_describe(L, -1);
    lua_pushfstring(L, "moved %s%s", moved, is_blocked(L) ? ", blocked" : "");
    return 1;
}

static const ty_class MOVE = {
    .name = "move",
    .size = sizeof(result),
    .fields = (const ty_field[]){{"moved", get_moved, NULL},
                                 {"blocked", get_blocked, NULL},
                                 {"normal", get_normal, NULL},
                                 {"hits", get_hits, NULL},
                                 {0}},
    .metamethods = (const luaL_Reg[]){{"__tostring", move_text}, {0}},
};

/* The methods keep these at hand: finding them in the registry would take a tenth of a short move. */
#define BODY_METATABLE lua_upvalueindex(1)
#define MOVE_METATABLE lua_upvalueindex(2)

static const ty_body_handle *check_mover(lua_State *L) {
    const ty_body_handle *body = lua_touserdata(L, 1);
    if (!body || !lua_getmetatable(L, 1)) return ty_check_body(L, 1);
    bool is_body = lua_rawequal(L, -1, BODY_METATABLE);
    lua_pop(L, 1);
    return is_body && ty_is_live(body) ? body : ty_check_body(L, 1);
}

static void push_clear(lua_State *L, const ty_move *move) {
    result *clear = lua_newuserdatauv(L, sizeof *clear + sizeof *clear->hits, 1);
    clear->moved = move->moved;
    clear->hits[0] = (ty_hit_place){0};
}

static void push_with_hits(lua_State *L, const ty_move *move) {
    int world = ty_push_world_of(L, 1), count = move->hit_count;
    size_t extra = ty_vec3_equal(move->normal, move->hits[count - 1].normal) ? 0 : sizeof move->normal;
    result *made = lua_newuserdatauv(L, sizeof *made + (size_t)count * sizeof *made->hits + extra, count);
    made->moved = move->moved;
    if (extra) memcpy(&made->hits[count], &move->normal, extra);
    for (int i = 0; i < count; i++) {
        made->hits[i] = ty_place_of(&move->hits[i]);
        ty_push_body(L, world, move->hits[i].body);
        lua_setiuservalue(L, -2, i + 1);
    }
}

static int move(lua_State *L, const ty_body_handle *body, ty_vec3 delta) {
    ty_move done;
    ty_check_limit(L, ty_body_move(TY_BODY(body), delta, &done), TY_POSITION_LIMIT);
    done.hit_count > 0 ? push_with_hits(L, &done) : push_clear(L, &done);
    lua_pushvalue(L, MOVE_METATABLE);
    return lua_setmetatable(L, -2), 1;
}

static int move_by(lua_State *L) {
    const ty_body_handle *body = check_mover(L);
    return move(L, body, ty_check_point(L, 2));
}

static int move_forward(lua_State *L) {
    const ty_body_handle *body = check_mover(L);
    ty_vec3 forward = ty_compass_forward(ty_body_facing(TY_BODY(body)), ty_body_pitch(TY_BODY(body)));
    return move(L, body, ty_vec3_scale(forward, ty_check_finite(L, 2)));
}

static int strafe(lua_State *L) {
    const ty_body_handle *body = check_mover(L);
    return move(L, body,
                ty_vec3_scale(ty_compass_right(ty_body_facing(TY_BODY(body))), ty_check_finite(L, 2)));
}

static int move_up(lua_State *L) {
    const ty_body_handle *body = check_mover(L);
    return move(L, body, (ty_vec3){0, 0, ty_check_finite(L, 2)});
}

static const luaL_Reg METHODS[] = {
    {"move_by", move_by}, {"move_forward", move_forward}, {"strafe", strafe}, {"move_up", move_up}, {0},
};

/* ty_push_members files a class's metatable in the registry. */
void ty_open_moves(lua_State *L) {
    int top = lua_gettop(L);
    ty_push_members(L, &MOVE);
    ty_push_members(L, &TY_BODY_CLASS);
    if (lua_getfield(L, -1, "move_up") == LUA_TNIL) {
        lua_pop(L, 1);
        lua_rawgetp(L, LUA_REGISTRYINDEX, &TY_BODY_CLASS);
        lua_rawgetp(L, LUA_REGISTRYINDEX, &MOVE);
        luaL_setfuncs(L, METHODS, 2);
    }
    lua_settop(L, top);
}
