#include "bindings/math/matrix_lists.h"

#include <string.h>

/* Each function's upvalues: the kind, and whether the list goes by columns. */
typedef struct {
    ty_kind kind;
    int rows, columns;
    bool by_columns;
} layout;

static layout layout_at(lua_State *L, int kind_index, int by_columns_index) {
    ty_kind kind = (ty_kind)lua_tointeger(L, kind_index);
    return (layout){kind, kind == TY_MAT4 ? 4 : 3, kind == TY_MAT3 ? 3 : 4,
                    lua_toboolean(L, by_columns_index)};
}

static layout layout_of(lua_State *L) { return layout_at(L, lua_upvalueindex(1), lua_upvalueindex(2)); }

static int stored_place(layout list, int i) {
    return list.by_columns ? i % list.rows * list.columns + i / list.rows : i;
}

ty_kind ty_matrix_list_layout(lua_State *L, int function, int places[16]) {
    function = lua_absindex(L, function);
    lua_getupvalue(L, function, 1);
    lua_getupvalue(L, function, 2);
    layout list = layout_at(L, -2, -1);
    for (int i = 0; i < list.rows * list.columns; i++) places[i] = stored_place(list, i);
    return lua_pop(L, 2), list.kind;
}

static int from_list(lua_State *L) {
    layout list = layout_of(L);
    int count = list.rows * list.columns;
    ty_check_type(L, 1, LUA_TTABLE);
    lua_Integer length = luaL_len(L, 1);
    if (length != count) ty_fail(L, "a flat list of %d numbers expected, got %I items", count, length);
    double cells[16];
    for (int i = 0; i < count; i++) {
        if (lua_geti(L, 1, i + 1) != LUA_TNUMBER)
            ty_fail(L, "item %d must be a number, got %s", i + 1, ty_describe(L, -1));
        cells[stored_place(list, i)] = lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    memcpy(ty_new_value(L, list.kind, 0), cells, (size_t)count * sizeof *cells);
    return 1;
}

static int to_list(lua_State *L) {
    layout list = layout_of(L);
    const double *cells = ty_test_value(L, 1, list.kind, 0);
    if (!cells) ty_arg_error(L, 1, TY_TYPES[list.kind].name);
    lua_createtable(L, list.rows * list.columns, 0);
    for (int i = 0; i < list.rows * list.columns; i++) {
        lua_pushnumber(L, cells[stored_place(list, i)]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

void ty_add_matrix_lists(lua_State *L, ty_kind kind) {
    static const luaL_Reg functions[2][3] = {{{"from_rows", from_list}, {"to_rows", to_list}, {0}},
                                             {{"from_columns", from_list}, {"to_columns", to_list}, {0}}};
    for (int by_columns = 0; by_columns < 2; by_columns++) {
        lua_pushinteger(L, kind);
        lua_pushboolean(L, by_columns);
        luaL_setfuncs(L, functions[by_columns], 2);
    }
}
