/* tycho.grid: a map keyed by the value of an ivec. Its table of cells is keyed by the ivec's bytes. */
#include <stdlib.h>
#include <string.h>

#include "bindings/math/math.h"
#include "bindings/object.h"

typedef struct {
    lua_Integer count;
} grid;

typedef struct {
    ty_ivec3 at;
    size_t size; /* of an ivec2 or an ivec3 */
} cell;

static const ty_class GRID;

/* Pushes the cells, then the key for argument 2. */
static grid *find_cell(lua_State *L) {
    grid *self = ty_check_object(L, 1, &GRID);
    ty_kind kind = ty_kind_of(L, 2);
    if (kind != TY_IVEC2 && kind != TY_IVEC3)
        ty_error(L, "a grid's key must be an ivec2 or an ivec3, got %s", ty_describe(L, 2));
    lua_getiuservalue(L, 1, 1);
    lua_pushlstring(L, lua_touserdata(L, 2), TY_TYPES[kind].size);
    return self;
}

static int grid_index(lua_State *L) {
    find_cell(L);
    lua_rawget(L, -2);
    return 1;
}

static int grid_newindex(lua_State *L) {
    lua_settop(L, 3);
    grid *self = find_cell(L);
    lua_pushvalue(L, 5);
    bool was_set = lua_rawget(L, 4) != LUA_TNIL;
    lua_copy(L, 3, 6);
    lua_rawset(L, 4);
    self->count += !lua_isnil(L, 3) - was_set;
    return 0;
}

static int grid_length(lua_State *L) {
    return ty_push_integer(L, ((grid *)ty_check_object(L, 1, &GRID))->count);
}

static int by_place(const void *first, const void *second) {
    const cell *a = first, *b = second;
    if (a->size != b->size) return a->size < b->size ? -1 : 1;
    if (a->at.z != b->at.z) return a->at.z < b->at.z ? -1 : 1;
    if (a->at.y != b->at.y) return a->at.y < b->at.y ? -1 : 1;
    return (a->at.x > b->at.x) - (a->at.x < b->at.x);
}

/* The places that were set when the walk began. */
typedef struct {
    size_t next, count;
    cell cells[];
} walk;

static int grid_next(lua_State *L) {
    walk *places = lua_touserdata(L, lua_upvalueindex(1));
    while (places->next < places->count) {
        cell place = places->cells[places->next++];
        lua_settop(L, 0);
        memcpy(ty_new_value(L, place.size == sizeof(ty_ivec2) ? TY_IVEC2 : TY_IVEC3, 0), &place.at,
               place.size);
        lua_pushlstring(L, (const char *)&place.at, place.size);
        if (lua_rawget(L, lua_upvalueindex(2)) != LUA_TNIL) return 2;
    }
    return lua_pushnil(L), 1;
}

static int grid_pairs(lua_State *L) {
    size_t room = (size_t)((grid *)ty_check_object(L, 1, &GRID))->count;
    walk *places = lua_newuserdatauv(L, sizeof *places + room * sizeof(cell), 0);
    places->next = places->count = 0;
    lua_getiuservalue(L, 1, 1);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        cell place = {.size = lua_rawlen(L, -2)};
        memcpy(&place.at, lua_tostring(L, -2), place.size);
        if (places->count < room)
            places->cells[places->count++] = place; /* a finalizer may have added some */
    }
    qsort(places->cells, places->count, sizeof(cell), by_place);
    lua_pushcclosure(L, grid_next, 2);
    return 1;
}

static const ty_class GRID = {
    .name = "grid",
    .size = sizeof(grid),
    .user_values = 1,
    .metamethods = (const luaL_Reg[]){{"__index", grid_index},
                                      {"__newindex", grid_newindex},
                                      {"__len", grid_length},
                                      {"__pairs", grid_pairs},
                                      {0}},
};

static int grid_new(lua_State *L) {
    ty_new_object(L, &GRID);
    lua_newtable(L);
    lua_setiuservalue(L, -2, 1);
    return 1;
}

int ty_open_grid(lua_State *L) { return lua_pushcfunction(L, grid_new), 1; }
