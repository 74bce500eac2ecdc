/* Math values in Lua: immutable userdata that hold the core's structs. For each type there are
 *   const ty_vec3 *ty_test_vec3(L, index)   NULL for any other value
 *   ty_vec3 ty_check_vec3(L, index)
 *   int ty_push_vec3(L, value)              returns 1 */
#pragma once

#include <stdint.h>

#include "bindings/args.h"
#include "core/cpu.h"
#include "core/math/ivec.h"
#include "core/math/mat4.h"

// clang-format off
#define TY_EACH_TYPE(X) \
    X(vec2, TY_VEC2) X(vec3, TY_VEC3) X(vec4, TY_VEC4) X(ivec2, TY_IVEC2) X(ivec3, TY_IVEC3) \
    X(quat, TY_QUAT) X(mat3, TY_MAT3) X(mat3x4, TY_MAT3X4) X(mat4, TY_MAT4)
// clang-format on

#define TY_LIKELY(condition) __builtin_expect(!!(condition), 1)

#define TY_ENUMERATE(type, kind) kind,
typedef enum { TY_NO_KIND, TY_EACH_TYPE(TY_ENUMERATE) TY_KINDS } ty_kind;

/* The address of each entry is the registry's key for its metatable. */
typedef struct {
    const char *name;
    size_t size;
} ty_type;

extern const ty_type TY_TYPES[TY_KINDS];

/* Math values live in a range of addresses where each chunk holds one kind, so an address tells the type.
 * heap.c fills this in. For a value outside the range, the metatable tells. */
enum { TY_CHUNK_BITS = 16, TY_MOST_CHUNKS = 1 << 18 };

typedef struct {
    uintptr_t base, size;
    const void *only_registry; /* of the one state that may use it; NULL for all, on one thread */
    uint8_t chunk_kinds[TY_MOST_CHUNKS];
} ty_value_range;

extern __attribute__((visibility("hidden"))) ty_value_range ty_values;

/* The kind of the userdata about to be made. The allocator clears it. */
extern __attribute__((visibility("hidden"), tls_model("initial-exec"))) _Thread_local ty_kind ty_wanted_kind;

static inline bool ty_in_value_range(const void *address) {
    return (uintptr_t)address - ty_values.base < ty_values.size;
}

static inline ty_kind ty_kind_at(const void *address) {
    return (ty_kind)ty_values.chunk_kinds[((uintptr_t)address - ty_values.base) >> TY_CHUNK_BITS];
}

/* TY_NO_KIND for anything but a math value. */
ty_kind ty_kind_of(lua_State *L, int index);

/* Below, `metatable` is where the kind's metatable is at hand, as an upvalue, or 0 to look it up. */
__attribute__((pure)) bool ty_has_metatable(lua_State *L, int index, ty_kind kind, int metatable);

/* `value` is what lua_touserdata gives for `index`. */
TY_INLINE bool ty_is_value(lua_State *L, int index, const void *value, ty_kind kind, int metatable) {
    if (TY_LIKELY(ty_in_value_range(value))) return TY_LIKELY(ty_kind_at(value) == kind);
    return value && ty_has_metatable(L, index, kind, metatable);
}

TY_INLINE const void *ty_test_value(lua_State *L, int index, ty_kind kind, int metatable) {
    const void *value = lua_touserdata(L, index);
    return ty_is_value(L, index, value, kind, metatable) ? value : NULL;
}

/* Pushes a value for the caller to fill in. */
TY_INLINE void *ty_new_value(lua_State *L, ty_kind kind, int metatable) {
    if (TY_LIKELY(!ty_values.only_registry) || ty_values.only_registry == lua_topointer(L, LUA_REGISTRYINDEX))
        ty_wanted_kind = kind;
    void *value = lua_newuserdatauv(L, TY_TYPES[kind].size, 0);
    if (metatable)
        lua_pushvalue(L, metatable);
    else
        lua_rawgetp(L, LUA_REGISTRYINDEX, &TY_TYPES[kind]);
    lua_setmetatable(L, -2);
    return value;
}

#define TY_ACCESSORS(type, kind)                                                                             \
    static inline const ty_##type *ty_test_##type(lua_State *L, int index) {                                 \
        return ty_test_value(L, index, kind, 0);                                                             \
    }                                                                                                        \
    static inline ty_##type ty_check_##type(lua_State *L, int index) {                                       \
        const ty_##type *value = ty_test_##type(L, index);                                                   \
        if (!value) ty_arg_error(L, index, #type);                                                           \
        return *value;                                                                                       \
    }                                                                                                        \
    static inline int ty_push_##type(lua_State *L, ty_##type value) {                                        \
        *(ty_##type *)ty_new_value(L, kind, 0) = value;                                                      \
        return 1;                                                                                            \
    }

TY_EACH_TYPE(TY_ACCESSORS)

/* A point is a vec3, or a vec2 with z = 0: a position, velocity or direction in the world. */
bool ty_to_point(lua_State *L, int index, ty_vec3 *point);

/* Also refuses NaN and infinity. */
ty_vec3 ty_check_point(lua_State *L, int index);

/* So do these. An extent is a vec3 or one number for each component; an affine is a matrix of any size. */
ty_vec3 ty_check_extent(lua_State *L, int index);
ty_quat ty_check_rotation(lua_State *L, int index);
ty_mat3x4 ty_check_affine(lua_State *L, int index);
