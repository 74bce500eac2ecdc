/* What rays, sweeps and moves return. Their vectors are made only when a script asks for them. */
#include <string.h>

#include "bindings/physics/view.h"

static const ty_class HIT, MOVE;

/* A hit's user value is its body. */
static const ty_hit *check_hit(lua_State *L) { return ty_check_object(L, 1, &HIT); }

static int hit_body(lua_State *L) { return check_hit(L), lua_getiuservalue(L, 1, 1), 1; }
static int hit_point(lua_State *L) { return ty_push_vec3(L, check_hit(L)->point); }
static int hit_normal(lua_State *L) { return ty_push_vec3(L, check_hit(L)->normal); }
static int hit_distance(lua_State *L) { return ty_push_number(L, check_hit(L)->distance); }

static int hit_text(lua_State *L) {
    hit_body(L), hit_point(L);
    const char *point = ty_describe(L, -1);
    lua_pushfstring(L, "hit on %s at %s", luaL_tolstring(L, -3, NULL), point);
    return 1;
}

static const ty_class HIT = {
    .name = "hit",
    .size = sizeof(ty_hit),
    .user_values = 1,
    .fields = (const ty_field[]){{"body", hit_body, NULL},
                                 {"point", hit_point, NULL},
                                 {"normal", hit_normal, NULL},
                                 {"distance", hit_distance, NULL},
                                 {0}},
    .metamethods = (const luaL_Reg[]){{"__tostring", hit_text}, {0}},
};

static void push_result(lua_State *L, const ty_class *class, const void *value, size_t size,
                        int user_values) {
    memcpy(lua_newuserdatauv(L, size, user_values), value, size);
    lua_rawgetp(L, LUA_REGISTRYINDEX, class);
    lua_setmetatable(L, -2);
}

int ty_push_hit(lua_State *L, int world, const ty_hit *hit) {
    if (hit->body.serial == 0) return lua_pushnil(L), 1;
    push_result(L, &HIT, hit, sizeof *hit, 1);
    ty_push_body(L, world, hit->body);
    lua_setiuservalue(L, -2, 1);
    return 1;
}

/* A move is cut off after its last hit, and has a user value for the body of each. */
static const char *check_move(lua_State *L) { return ty_check_object(L, 1, &MOVE); }

#define PART(move, type, member) (*(const type *)((move) + offsetof(ty_move, member)))

static int move_moved(lua_State *L) { return ty_push_vec3(L, PART(check_move(L), ty_vec3, moved)); }
static int move_blocked(lua_State *L) { return ty_push_boolean(L, PART(check_move(L), bool, blocked)); }

static int move_normal(lua_State *L) {
    const char *move = check_move(L);
    return PART(move, bool, blocked) ? ty_push_vec3(L, PART(move, ty_vec3, normal)) : 0;
}

static int move_hits(lua_State *L) {
    const char *move = check_move(L);
    int count = PART(move, int, hit_count);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        push_result(L, &HIT, &PART(move, ty_hit, hits) + i, sizeof(ty_hit), 1);
        lua_getiuservalue(L, 1, i + 1);
        lua_setiuservalue(L, -2, 1);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int move_text(lua_State *L) {
    move_moved(L);
    const char *moved = ty_describe(L, -1);
    lua_pushfstring(L, "moved %s%s", moved, PART(check_move(L), bool, blocked) ? ", blocked" : "");
    return 1;
}

static const ty_class MOVE = {
    .name = "move",
    .size = sizeof(ty_move),
    .fields = (const ty_field[]){{"moved", move_moved, NULL},
                                 {"blocked", move_blocked, NULL},
                                 {"normal", move_normal, NULL},
                                 {"hits", move_hits, NULL},
                                 {0}},
    .metamethods = (const luaL_Reg[]){{"__tostring", move_text}, {0}},
};

int ty_push_move(lua_State *L, int body, const ty_move *move) {
    int world = move->hit_count > 0 ? ty_push_world_of(L, body) : 0;
    push_result(L, &MOVE, move, offsetof(ty_move, hits) + (size_t)move->hit_count * sizeof(ty_hit),
                move->hit_count);
    for (int i = 0; i < move->hit_count; i++) {
        ty_push_body(L, world, move->hits[i].body);
        lua_setiuservalue(L, -2, i + 1);
    }
    return 1;
}

/* Makes the metatables, which push_result takes for granted. */
void ty_open_results(lua_State *L) {
    ty_push_members(L, &HIT);
    ty_push_members(L, &MOVE);
    lua_pop(L, 2);
}
