#include "bindings/math/text.h"

#include <stdio.h>

#include "bindings/math/fields.h"
#include "bindings/math/math.h"

/* Lua's 14 digits, without the ".0", and with no sign on zero or NaN. */
static int write_component(char *text, size_t room, ty_kind kind, const void *value, size_t place) {
    if (ty_is_ivec(kind)) return snprintf(text, room, "%lld", (long long)((const int64_t *)value)[place]);
    double x = ((const double *)value)[place];
    return isnan(x) ? snprintf(text, room, "nan") : snprintf(text, room, "%.14g", x + 0.0);
}

const char *ty_push_value_text(lua_State *L, int index) {
    ty_kind kind = ty_kind_of(L, index);
    if (!kind) ty_arg_error(L, index, "math value");
    size_t count = TY_TYPES[kind].size / sizeof(double), used = 0;
    size_t columns = kind == TY_MAT3 ? 3 : 4;
    char list[16 * 32];
    for (size_t i = 0; i < count; i++) {
        if (i) used += (size_t)snprintf(list + used, sizeof list - used, i % columns ? ", " : ",  ");
        used += (size_t)write_component(list + used, sizeof list - used, kind, lua_touserdata(L, index), i);
    }
    return lua_pushfstring(L, kind >= TY_MAT3 ? "%s.from_rows{%s}" : "%s(%s)", TY_TYPES[kind].name, list);
}

int ty_value_tostring(lua_State *L) { return ty_push_value_text(L, 1), 1; }

int ty_value_concat(lua_State *L) {
    lua_settop(L, 2);
    for (int side = 1; side <= 2; side++) {
        if (ty_kind_of(L, side))
            ty_push_value_text(L, side);
        else if (lua_isstring(L, side))
            lua_pushvalue(L, side);
        else
            ty_error(L, "%s .. %s is not defined", ty_type_name(L, 1), ty_type_name(L, 2));
    }
    lua_concat(L, 2);
    return 1;
}
