#include "bindings/math/operations.h"

#include <string.h>

#include "bindings/math/forms.h"

bool ty_to_order(lua_State *L, int index, ty_order *order) {
    static const char names[][4] = {"xyz", "xzy", "yxz", "yzx", "zxy", "zyx"};
    *order = TY_DEFAULT_ORDER;
    if (lua_type(L, index) != LUA_TSTRING) return lua_isnoneornil(L, index);
    size_t size;
    const char *name = lua_tolstring(L, index, &size);
    for (*order = TY_XYZ; size == 3 && *order <= TY_ZYX; ++*order)
        if (memcmp(name, names[*order], 3) == 0) return true;
    return false;
}

void ty_push_operation(lua_State *L, const ty_operation *operation, ty_kind home) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &TY_TYPES[home]);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &TY_TYPES[TY_VEC3]);
    lua_pushcclosure(L, operation->function, 2);
}

#define HOME(type, kind) HOME_##type = kind,
enum {
    TY_EACH_TYPE(HOME) HOME_tycho = TY_VEC2,
    HOME_angle = TY_VEC2,
    HOME_ease = TY_VEC2,
    HOME_geom = TY_VEC2,
    HOME_compass = TY_VEC2,
    HOME_y_up = TY_VEC2
};

#define NAME_OF(scope, name) TY_JOIN(scope, _##name)

/* Each form reads its arguments into a to f, and returns if all of them fit. */
#define BIND(kind, index, name)                                                                              \
    __attribute__((unused)) __auto_type name = TY_JOIN(value_of_, kind)(argument##index)
#define DECLARE(kind, index) TY_JOIN(argument_, kind) argument##index
#define READ(kind, index) TY_JOIN(read_, kind)(L, home, index, &argument##index)
#define TRY(body, A, B, C, D, E, F, ...)                                                                     \
    {                                                                                                        \
        DECLARE(A, 1);                                                                                       \
        DECLARE(B, 2);                                                                                       \
        DECLARE(C, 3);                                                                                       \
        DECLARE(D, 4);                                                                                       \
        DECLARE(E, 5);                                                                                       \
        DECLARE(F, 6);                                                                                       \
        if (READ(A, 1) && READ(B, 2) && READ(C, 3) && READ(D, 4) && READ(E, 5) && READ(F, 6)) {              \
            BIND(A, 1, a);                                                                                   \
            BIND(B, 2, b);                                                                                   \
            BIND(C, 3, c);                                                                                   \
            BIND(D, 4, d);                                                                                   \
            BIND(E, 5, e);                                                                                   \
            BIND(F, 6, f);                                                                                   \
            body;                                                                                            \
        }                                                                                                    \
    }
#define FORM_IF(condition, problem, result, expression, ...)                                                 \
    TRY(if (!(condition)) ty_fail(L, problem);                                                               \
        return TY_JOIN(give_, result)(L, home, expression), __VA_ARGS__, any, any, any, any, any, any)
#define FORM(result, expression, ...) FORM_IF(true, "", result, (expression), __VA_ARGS__)
#define FUNCTION(scope, name, ...)                                                                           \
    static __attribute__((flatten)) int NAME_OF(scope, name)(lua_State * L) {                                \
        const ty_kind home = (ty_kind)TY_JOIN(HOME_, scope);                                                 \
        __VA_ARGS__                                                                                          \
        ty_refuse_arguments(L, NAME_OF(scope, name));                                                        \
    }
#include "core/math/operations.def"
#undef FUNCTION
#undef FORM_IF

#define TEXT(...) #__VA_ARGS__
#define FORM_IF(condition, problem, result, expression, ...) TEXT(__VA_ARGS__) ";"
#define FUNCTION(scope, name, ...) {TEXT(scope), #name, NAME_OF(scope, name), __VA_ARGS__},
const ty_operation TY_OPERATIONS[] = {
#include "core/math/operations.def"
    {0},
};
