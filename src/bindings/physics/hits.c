/* What rays, sweeps and moves have met. The vectors are made only when a script asks for them. */
#include "bindings/physics/view.h"

static const ty_class HIT;

/* A hit's user value is its body. */
static const ty_hit_place *check_hit(lua_State *L) { return ty_check_object(L, 1, &HIT); }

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
    .size = sizeof(ty_hit_place),
    .user_values = 1,
    .fields = (const ty_field[]){{"body", hit_body, NULL},
                                 {"point", hit_point, NULL},
                                 {"normal", hit_normal, NULL},
                                 {"distance", hit_distance, NULL},
                                 {0}},
    .metamethods = (const luaL_Reg[]){{"__tostring", hit_text}, {0}},
};

void ty_wrap_hit(lua_State *L, ty_hit_place place) {
    *(ty_hit_place *)ty_new_object(L, &HIT) = place;
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
}

int ty_push_hit(lua_State *L, int world, const ty_hit *hit) {
    ty_push_body(L, world, hit->body);
    if (hit->body.serial != 0) ty_wrap_hit(L, ty_place_of(hit));
    return 1;
}
