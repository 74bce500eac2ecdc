#include "host/repeatable.h"

#include <lauxlib.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>

/* Lua seeds its string hashes by hashing addresses and the time. The linker sends that one call here, as it
 * is the only one from outside Lua's string module. */
unsigned __wrap_luaS_hash(const char *text, size_t length, unsigned seed);
unsigned __wrap_luaS_hash(const char *text, size_t length, unsigned seed) {
    (void)text, (void)length, (void)seed;
    return 0x54594348;
}

/* Lua's own sort picks pivots by the clock. This one is a stable merge sort of the items' places, and moves
 * the items only at the end, so an error in the comparison loses none. */
enum { LIST = 1, LESS = 2, SMALL_LIST = 256 };

typedef struct {
    lua_State *L;
    bool has_function;
    int *places, *spare;
} sorter;

static bool is_before(const sorter *s, int a, int b) {
    lua_State *L = s->L;
    if (s->has_function) lua_pushvalue(L, LESS);
    lua_geti(L, LIST, a + 1);
    lua_geti(L, LIST, b + 1);
    if (s->has_function) lua_call(L, 2, 1);
    bool before = s->has_function ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
    lua_pop(L, s->has_function ? 1 : 2);
    return before;
}

static void sort_places(const sorter *s, int start, int end) {
    int *places = s->places, middle = start + (end - start) / 2;
    if (middle == start) {
        places[start] = start;
        return;
    }
    sort_places(s, start, middle);
    sort_places(s, middle, end);
    if (end - start > 8 && !is_before(s, places[middle], places[middle - 1])) return;
    int *left = s->spare, *left_end = left + (middle - start), right = middle, out = start;
    memcpy(left, places + start, (size_t)(middle - start) * sizeof *left);
    while (left < left_end)
        places[out++] = right < end && is_before(s, places[right], *left) ? places[right++] : *left++;
}

static void move_items(lua_State *L, int *places, int count) {
    for (int first = 0; first < count; first++) {
        if (places[first] == first) continue;
        lua_geti(L, LIST, first + 1);
        int to = first;
        for (int from = places[to]; from != first; to = from, from = places[to]) {
            lua_geti(L, LIST, from + 1);
            lua_seti(L, LIST, to + 1);
            places[to] = to;
        }
        lua_seti(L, LIST, to + 1);
        places[to] = to;
    }
}

static int table_sort(lua_State *L) {
    if (lua_type(L, LIST) != LUA_TUSERDATA) luaL_checktype(L, LIST, LUA_TTABLE);
    lua_Integer count = luaL_len(L, LIST);
    if (count < 2) return 0;
    luaL_argcheck(L, count < INT_MAX, LIST, "array too big");
    sorter s = {.L = L, .has_function = !lua_isnoneornil(L, LESS)};
    if (s.has_function) luaL_checktype(L, LESS, LUA_TFUNCTION);
    int small[SMALL_LIST + SMALL_LIST / 2];
    s.places =
        count <= SMALL_LIST ? small : lua_newuserdatauv(L, (size_t)(count + count / 2) * sizeof(int), 0);
    s.spare = s.places + count;
    sort_places(&s, 0, (int)count);
    move_items(L, s.places, (int)count);
    return 0;
}

/* math.random keeps its generator in a userdata, its one upvalue. */
typedef struct {
    unsigned char *in_use;
    size_t size;
    unsigned char resting[];
} random_streams;

static const char STREAMS_KEY = 0;

static void seed_random(lua_State *L, int math, lua_Integer seed, lua_Integer stream) {
    lua_getfield(L, math, "randomseed");
    lua_pushinteger(L, seed);
    lua_pushinteger(L, stream);
    lua_call(L, 2, 0);
}

void ty_make_repeatable(lua_State *L, lua_Integer seed) {
    int top = lua_gettop(L), math = top + 2;
    lua_getglobal(L, "table");
    lua_pushcfunction(L, table_sort);
    lua_setfield(L, -2, "sort");

    lua_getglobal(L, "math");
    lua_getfield(L, math, "random");
    lua_getupvalue(L, -1, 1);
    size_t size = lua_rawlen(L, -1);
    random_streams *streams = lua_newuserdatauv(L, sizeof *streams + size, 1);
    streams->in_use = lua_touserdata(L, -2);
    streams->size = size;
    lua_pushvalue(L, -2);
    lua_setiuservalue(L, -2, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &STREAMS_KEY);

    seed_random(L, math, seed, 1);
    memcpy(streams->resting, streams->in_use, size);
    seed_random(L, math, seed, 0);
    lua_settop(L, top);
}

void ty_swap_random_stream(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &STREAMS_KEY);
    random_streams *streams = lua_touserdata(L, -1);
    lua_pop(L, 1);
    for (size_t i = 0; i < streams->size; i++) {
        unsigned char byte = streams->in_use[i];
        streams->in_use[i] = streams->resting[i];
        streams->resting[i] = byte;
    }
}
