#include <string.h>

#include "bindings/storage/codec.h"
#include "core/save/frame.h"

typedef struct {
    const uint8_t *at, *end;
    size_t unclaimed; /* values that the bytes could still hold, so that no count can ask for more memory */
    int shared;       /* the stack index of the list of tables and strings so far */
    lua_Integer shared_count;
} decoder;

static const uint8_t *take(decoder *in, uint64_t size) {
    if (size > (uint64_t)(in->end - in->at)) return NULL;
    in->at += size;
    return in->at - size;
}

static bool take_count(decoder *in, uint64_t *count) {
    *count = 0;
    for (int shift = 0; shift < 64 && in->at < in->end; shift += 7) {
        *count |= (uint64_t)(*in->at & 0x7F) << shift;
        if (*in->at++ < 0x80) return true;
    }
    return false;
}

static bool take_words(decoder *in, void *words, size_t size) {
    const uint8_t *bytes = take(in, size);
    for (size_t i = 0; bytes && i < size; i += 8)
        memcpy((char *)words + i, &(uint64_t){ty_get_bits(bytes + i)}, 8);
    return bytes != NULL;
}

static void share(lua_State *L, decoder *in) {
    lua_pushvalue(L, -1);
    lua_rawseti(L, in->shared, ++in->shared_count);
}

static bool push_value(lua_State *L, decoder *in, int depth);

static bool is_key(lua_State *L) {
    int type = lua_type(L, -1);
    return type != LUA_TNIL && (type != LUA_TNUMBER || !isnan(lua_tonumber(L, -1)));
}

static bool push_table(lua_State *L, decoder *in, int depth) {
    uint64_t counts;
    if (depth == TY_SAVE_DEEPEST || !take_words(in, &counts, sizeof counts)) return false;
    uint64_t items = (uint32_t)counts, pairs = counts >> 32;
    if (items + 2 * pairs > in->unclaimed) return false;
    in->unclaimed -= items + 2 * pairs;
    luaL_checkstack(L, 6, NULL);
    lua_createtable(L, (int)items, (int)pairs);
    share(L, in);
    for (lua_Integer i = 1; i <= (lua_Integer)items; i++) {
        if (!push_value(L, in, depth + 1)) return false;
        lua_rawseti(L, -2, i);
    }
    for (; pairs > 0; pairs--) {
        if (!push_value(L, in, depth + 1) || !is_key(L) || !push_value(L, in, depth + 1)) return false;
        lua_rawset(L, -3);
    }
    return true;
}

static bool push_string(lua_State *L, decoder *in) {
    uint64_t size;
    const uint8_t *text = take_count(in, &size) ? take(in, size) : NULL;
    if (!text) return false;
    lua_pushlstring(L, (const char *)text, size);
    return true;
}

static bool push_math(lua_State *L, decoder *in, int kind) {
    return kind < TY_KINDS && take_words(in, ty_new_value(L, (ty_kind)kind, 0), TY_TYPES[kind].size);
}

static bool push_value(lua_State *L, decoder *in, int depth) {
    if (in->at == in->end) return false;
    uint64_t count;
    double number;
    int tag = *in->at++;
    switch (tag) {
    case TY_TAG_NIL: return lua_pushnil(L), true;
    case TY_TAG_FALSE: return ty_push_boolean(L, false);
    case TY_TAG_TRUE: return ty_push_boolean(L, true);
    case TY_TAG_INTEGER:
        return take_count(in, &count) &&
               ty_push_integer(L, (lua_Integer)(count & 1 ? ~(count >> 1) : count >> 1));
    case TY_TAG_FLOAT: return take_words(in, &number, sizeof number) && ty_push_number(L, number);
    case TY_TAG_STRING: return push_string(L, in);
    case TY_TAG_SHARED_STRING: return push_string(L, in) && (share(L, in), true);
    case TY_TAG_TABLE: return push_table(L, in, depth);
    case TY_TAG_AGAIN:
        return take_count(in, &count) && lua_rawgeti(L, in->shared, (lua_Integer)count) != LUA_TNIL;
    default: return push_math(L, in, tag - TY_TAG_MATH + TY_VEC2);
    }
}

bool ty_save_decode(lua_State *L, const uint8_t *file, size_t size) {
    lua_newtable(L);
    decoder in = {file + TY_SAVE_HEADER_SIZE, file + size, size, lua_gettop(L), 0};
    bool whole = push_value(L, &in, 0) && in.at == in.end;
    if (whole) lua_replace(L, in.shared);
    lua_settop(L, whole ? in.shared : in.shared - 1);
    return whole;
}
