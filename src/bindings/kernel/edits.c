/* The methods of an array that add, remove and copy elements. Most return the array. */
#include "bindings/kernel/elements.h"

static int self(lua_State *L) { return lua_settop(L, 1), 1; }

typedef struct {
    size_t first, count;
} span;

/* From two optional indices. It may be empty, as from 1 to 0. */
static span check_span(lua_State *L, int index, const ty_array *array) {
    lua_Integer count = (lua_Integer)array->count;
    lua_Integer first = lua_isnoneornil(L, index) ? 1 : ty_check_integer(L, index, 1, count + 1);
    lua_Integer last =
        lua_isnoneornil(L, index + 1) ? count : ty_check_integer(L, index + 1, first - 1, count);
    return (span){(size_t)first - 1, (size_t)(last - first + 1)};
}

static int array_fill(lua_State *L) {
    const ty_array *array = ty_check_array(L, 1);
    double element[4];
    ty_check_element(L, 2, array->kind, element);
    span part = check_span(L, 3, array);
    ty_array_fill(array, part.first, part.first + part.count, element);
    return self(L);
}

static int array_push(lua_State *L) {
    ty_array *array = ty_check_array(L, 1);
    double element[4];
    int last = lua_gettop(L) < 2 ? 2 : lua_gettop(L);
    for (int i = 2; i <= last; i++) ty_check_element(L, i, array->kind, element);
    size_t end = array->count;
    ty_set_array_length(L, 1, array, end + (size_t)last - 1);
    for (int i = 2; i <= last; i++) {
        ty_to_element(L, i, array->kind, element);
        ty_array_set(array, end++, element);
    }
    return self(L);
}

/* A finalizer that ran meanwhile may have shortened the source, whose lanes still never shrink. */
static int array_append(lua_State *L) {
    ty_array *array = ty_check_array(L, 1);
    const ty_array *more = ty_check_array_of(L, 2, array->kind);
    size_t end = array->count, count = more->count;
    ty_set_array_length(L, 1, array, end + count);
    ty_array_copy(array, end, more, 0, count);
    return self(L);
}

static int array_resize(lua_State *L) {
    const ty_array *array = ty_check_array(L, 1);
    size_t count = (size_t)ty_check_integer(L, 2, 0, LUA_MAXINTEGER), before = array->count;
    double element[4];
    bool has_value = !lua_isnoneornil(L, 3);
    if (has_value) ty_check_element(L, 3, array->kind, element);
    ty_resize_array(L, 1, count);
    if (has_value) ty_array_fill(array, before, count, element);
    return self(L);
}

static int array_clear(lua_State *L) { return ty_check_array(L, 1)->count = 0, self(L); }

static int array_pop(lua_State *L) {
    ty_array *array = ty_check_array(L, 1);
    return array->count ? ty_push_element_at(L, array, --array->count) : (lua_pushnil(L), 1);
}

static int array_swap_remove(lua_State *L) {
    ty_array *array = ty_check_array(L, 1);
    size_t place = ty_check_array_index(L, 2, array);
    double removed[4];
    ty_array_get(array, place, removed);
    ty_array_copy(array, place, array, --array->count, 1);
    return ty_push_element(L, array->kind, removed);
}

static int array_copy(lua_State *L) {
    const ty_array *array = ty_check_array(L, 1);
    span part = check_span(L, 2, array);
    ty_array_copy(ty_push_array(L, array->kind, part.count), 0, array, part.first, part.count);
    return 1;
}

static int array_copy_from(lua_State *L) {
    const ty_array *array = ty_check_array(L, 1), *source = ty_check_array_of(L, 2, array->kind);
    size_t at =
        lua_isnoneornil(L, 3) ? 0 : (size_t)ty_check_integer(L, 3, 1, (lua_Integer)array->count + 1) - 1;
    span part = check_span(L, 4, source);
    if (at + part.count > array->count)
        ty_fail(L, "%d elements do not fit from index %d of %d", (int)part.count, (int)at + 1,
                (int)array->count);
    ty_array_copy(array, at, source, part.first, part.count);
    return self(L);
}

static int array_to_table(lua_State *L) {
    const ty_array *array = ty_check_array(L, 1);
    lua_createtable(L, (int)array->count, 0);
    for (size_t i = 0; i < array->count; i++) {
        ty_push_element_at(L, array, i);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

const luaL_Reg TY_ARRAY_EDITS[] = {
    {"fill", array_fill},
    {"push", array_push},
    {"append", array_append},
    {"resize", array_resize},
    {"clear", array_clear},
    {"pop", array_pop},
    {"swap_remove", array_swap_remove},
    {"copy", array_copy},
    {"copy_from", array_copy_from},
    {"to_table", array_to_table},
    {0},
};
