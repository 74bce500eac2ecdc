#include "bindings/kernel/array.h"

#include <string.h>

#include "bindings/kernel/elements.h"
#include "bindings/object.h"

const char *const TY_ARRAY_KIND_NAMES[] = {"number", "vec2", "vec3", "vec4", "quat", NULL};

static const ty_class ARRAY;

ty_array *ty_test_array(lua_State *L, int index) { return ty_test_object(L, index, &ARRAY); }
ty_array *ty_check_array(lua_State *L, int index) { return ty_check_object(L, index, &ARRAY); }

static _Noreturn void refuse_kind(lua_State *L, int index, const char *wanted) {
    const ty_array *array = ty_test_array(L, index);
    if (array) ty_fail(L, "%s expected, got an array of %s", wanted, TY_ARRAY_KIND_NAMES[array->kind]);
    ty_arg_error(L, index, wanted);
}

ty_array *ty_check_array_of(lua_State *L, int index, ty_array_kind kind) {
    static const char *const wanted[] = {"array of number", "array of vec2", "array of vec3", "array of vec4",
                                         "array of quat"};
    ty_array *array = ty_test_array(L, index);
    if (!array || array->kind != kind) refuse_kind(L, index, wanted[kind]);
    return array;
}

ty_array *ty_check_point_array(lua_State *L, int index) {
    ty_array *array = ty_test_array(L, index);
    if (array && (array->kind == TY_ARRAY_VEC2 || array->kind == TY_ARRAY_VEC3)) return array;
    refuse_kind(L, index, "array of vec2 or vec3");
}

/* The lanes are a userdata of their own, so the collector and a mod's memory limit both see them. */
static void reserve(lua_State *L, int index, ty_array *array, size_t count) {
    if (count > TY_ARRAY_LIMIT) ty_fail(L, "an array holds at most %d elements", (int)TY_ARRAY_LIMIT);
    if (count <= array->capacity && array->data) return;
    size_t capacity = array->capacity + array->capacity / 2;
    capacity = capacity < count ? count : capacity < TY_ARRAY_LIMIT ? capacity : TY_ARRAY_LIMIT;
    void *memory = lua_newuserdatauv(L, ty_array_bytes(array->kind, capacity), 0);
    if (array->capacity > capacity) { /* a finalizer has just grown it further */
        lua_pop(L, 1);
        return;
    }
    ty_array grown = ty_array_in(memory, array->kind, capacity);
    grown.count = array->count;
    ty_array_copy(&grown, 0, array, 0, grown.count);
    lua_setiuservalue(L, index, 1);
    *array = grown;
}

void ty_set_array_length(lua_State *L, int index, ty_array *array, size_t count) {
    reserve(L, lua_absindex(L, index), array, count);
    array->count = count;
}

/* The methods come from several files, so the first array of a state adds them. */
static void add_methods(lua_State *L) {
    ty_push_members(L, &ARRAY);
    if (lua_getfield(L, -1, TY_ARRAY_EDITS[0].name) == LUA_TNIL) {
        lua_pushvalue(L, -2);
        luaL_setfuncs(L, TY_ARRAY_BULK_METHODS, 0);
        luaL_setfuncs(L, TY_ARRAY_BODY_METHODS, 0);
        luaL_setfuncs(L, TY_ARRAY_EDITS, 0);
        lua_pop(L, 1);
    }
    lua_pop(L, 2);
}

ty_array *ty_push_array(lua_State *L, ty_array_kind kind, size_t count) {
    add_methods(L);
    ty_array *array = ty_new_object(L, &ARRAY);
    array->kind = kind;
    ty_set_array_length(L, -1, array, count);
    return array;
}

static const double *blank(ty_array_kind kind) {
    static const double zero[4], identity[4] = {1};
    return kind == TY_ARRAY_QUAT ? identity : zero;
}

void ty_resize_array(lua_State *L, int index, size_t count) {
    ty_array *array = ty_check_array(L, index);
    reserve(L, lua_absindex(L, index), array, count);
    ty_array_fill(array, array->count, count, blank(array->kind));
    array->count = count;
}

bool ty_to_element(lua_State *L, int index, ty_array_kind kind, double element[4]) {
    if (kind == TY_ARRAY_NUMBER) return *element = lua_tonumber(L, index), lua_type(L, index) == LUA_TNUMBER;
    const void *value = ty_test_value(L, index, ty_element_kind(kind), 0);
    return value && memcpy(element, value, (size_t)ty_array_width(kind) * sizeof *element);
}

void ty_check_element(lua_State *L, int index, ty_array_kind kind, double element[4]) {
    if (!ty_to_element(L, index, kind, element)) ty_arg_error(L, index, TY_ARRAY_KIND_NAMES[kind]);
}

int ty_push_element(lua_State *L, ty_array_kind kind, const double element[4]) {
    if (kind == TY_ARRAY_NUMBER) return ty_push_number(L, *element);
    memcpy(ty_new_value(L, ty_element_kind(kind), 0), element,
           (size_t)ty_array_width(kind) * sizeof *element);
    return 1;
}

int ty_push_element_at(lua_State *L, const ty_array *array, size_t place) {
    double element[4];
    ty_array_get(array, place, element);
    return ty_push_element(L, array->kind, element);
}

static bool to_place(lua_State *L, int index, const ty_array *array, size_t *place) {
    *place = (lua_type(L, index) == LUA_TNUMBER ? (size_t)lua_tointeger(L, index) : 0) - 1;
    return *place < array->count;
}

size_t ty_check_array_index(lua_State *L, int index, const ty_array *array) {
    size_t place;
    if (to_place(L, index, array, &place)) return place;
    ty_error(L, "index %s is out of range for an array of %d elements", ty_describe(L, index),
             (int)array->count);
}

/* ipairs finds the end by reading past it. */
static bool is_read_by_iterator(lua_State *L) {
    lua_Debug caller;
    return lua_getstack(L, 1, &caller) && lua_getinfo(L, "Sn", &caller) && strcmp(caller.what, "C") == 0 &&
           strcmp(caller.namewhat, "for iterator") == 0;
}

static int array_index(lua_State *L) {
    const ty_array *array = ty_check_array(L, 1);
    size_t place;
    if (to_place(L, 2, array, &place)) return ty_push_element_at(L, array, place);
    if (!is_read_by_iterator(L)) ty_check_array_index(L, 2, array);
    return 0;
}

static int array_newindex(lua_State *L) {
    const ty_array *array = ty_check_array(L, 1);
    double element[4];
    if (!ty_to_element(L, 3, array->kind, element))
        ty_error(L, "an array of %s cannot hold %s", TY_ARRAY_KIND_NAMES[array->kind], ty_describe(L, 3));
    ty_array_set(array, ty_check_array_index(L, 2, array), element);
    return 0;
}

static int array_next(lua_State *L) {
    const ty_array *array = ty_check_array(L, 1);
    lua_Integer place = ty_check_integer(L, 2, 0, TY_ARRAY_LIMIT);
    return (size_t)place < array->count
               ? ty_push_integer(L, place + 1) + ty_push_element_at(L, array, (size_t)place)
               : 0;
}

static int array_pairs(lua_State *L) {
    return lua_pushcfunction(L, array_next), lua_pushvalue(L, 1), lua_pushinteger(L, 0), 3;
}
static int array_length(lua_State *L) { return ty_push_integer(L, (lua_Integer)ty_check_array(L, 1)->count); }
static int array_kind(lua_State *L) {
    return ty_push_string(L, TY_ARRAY_KIND_NAMES[ty_check_array(L, 1)->kind]);
}

static int array_text(lua_State *L) {
    const ty_array *array = ty_check_array(L, 1);
    return lua_pushfstring(L, "array(\"%s\", %d)", TY_ARRAY_KIND_NAMES[array->kind], (int)array->count), 1;
}

/* Another state gets a copy. */
static void array_share(lua_State *L, const ty_class *class, const void *object) {
    const ty_array *original = object, *copy = ty_push_array(L, original->kind, original->count);
    ty_array_copy(copy, 0, original, 0, copy->count < original->count ? copy->count : original->count);
    (void)class;
}

static const ty_class ARRAY = {
    .name = "array",
    .size = sizeof(ty_array),
    .user_values = 1,
    .fields = (const ty_field[]){{"kind", array_kind, NULL}, {0}},
    .metamethods =
        (const luaL_Reg[]){
            {"__index", array_index},
            {"__newindex", array_newindex},
            {"__len", array_length},
            {"__pairs", array_pairs},
            {"__tostring", array_text},
            {0},
        },
    .share = array_share,
    .shares_copies = true,
};

static int array_new(lua_State *L) {
    ty_array_kind kind = (ty_array_kind)ty_check_choice(L, 1, TY_ARRAY_KIND_NAMES);
    bool is_list = lua_istable(L, 2);
    if (is_list) ty_look_through(L, 2);
    if (!is_list && !lua_isnoneornil(L, 2) && lua_type(L, 2) != LUA_TNUMBER)
        ty_arg_error(L, 2, "count or list");
    lua_Integer count = is_list                 ? luaL_len(L, 2)
                        : lua_isnoneornil(L, 2) ? 0
                                                : ty_check_integer(L, 2, 0, LUA_MAXINTEGER);
    const ty_array *array = ty_push_array(L, kind, (size_t)count);
    if (kind == TY_ARRAY_QUAT) ty_array_fill(array, 0, array->count, blank(kind));
    for (size_t i = 0; is_list && i < array->count; i++) {
        double element[4];
        lua_geti(L, 2, (lua_Integer)i + 1);
        if (!ty_to_element(L, -1, kind, element))
            ty_fail(L, "item %d is %s, not a %s", (int)i + 1, ty_describe(L, -1), TY_ARRAY_KIND_NAMES[kind]);
        ty_array_set(array, i, element);
        lua_pop(L, 1);
    }
    return 1;
}

int ty_open_array(lua_State *L) { return add_methods(L), lua_pushcfunction(L, array_new), 1; }
