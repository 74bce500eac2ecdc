#include <ctype.h>
#include <string.h>

#include "bindings/object.h"
#include "bindings/storage/codec.h"
#include "core/save/frame.h"

typedef struct {
    const void *address;
    uint32_t number;
} seen;

enum { SHORT_STRING = 40, RECENT_BITS = 12 };

/* Its memory comes straight from the state's allocator, so no finalizer can change a table in mid-walk. */
typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
    seen *slots; /* open addressing; the count is a power of two */
    size_t slot_count, seen_count;
    uint32_t last_number;
    seen recent[1 << RECENT_BITS]; /* short strings, with a number once they have come twice */
    int keys[TY_SAVE_DEEPEST + 1]; /* the stack index of the key that leads down from each depth, or 0 */
} encoder;

static void *resize(lua_State *L, void *block, size_t old_size, size_t size) {
    void *data, *moved = block || size ? lua_getallocf(L, &data)(data, block, old_size, size) : NULL;
    if (size && !moved) ty_check_status(L, TY_NO_MEMORY);
    return moved;
}

static const ty_class ENCODER;

static int encoder_close(lua_State *L) {
    encoder *out = ty_check_object(L, 1, &ENCODER);
    resize(L, out->bytes, out->capacity, 0);
    resize(L, out->slots, out->slot_count * sizeof(seen), 0);
    *out = (encoder){0};
    return 0;
}

static const ty_class ENCODER = {
    .name = "encoder",
    .size = sizeof(encoder),
    .metamethods = (const luaL_Reg[]){{"__close", encoder_close}, {"__gc", encoder_close}, {0}},
};

static void grow(lua_State *L, encoder *out, size_t more) {
    if (more > TY_SAVE_LIMIT - out->size) ty_fail(L, "the save is larger than the limit of 256 MiB");
    size_t capacity = (size_t)ty_min((double)(out->size + more) * 2 + 1024, TY_SAVE_LIMIT);
    out->bytes = resize(L, out->bytes, out->capacity, capacity);
    out->capacity = capacity;
}

static inline uint8_t *append(lua_State *L, encoder *out, size_t size) {
    if (size > out->capacity - out->size) grow(L, out, size);
    out->size += size;
    return out->bytes + out->size - size;
}

/* Seven bits a byte, lowest first; the top bit says that more follow. */
static void put_counted(lua_State *L, encoder *out, ty_save_tag tag, uint64_t count) {
    uint8_t *at = append(L, out, 2 + (size_t)(63 - __builtin_clzll(count | 1)) / 7);
    *at++ = (uint8_t)tag;
    for (; count >= 0x80; count >>= 7) *at++ = (uint8_t)(count | 0x80);
    *at = (uint8_t)count;
}

static void put_words(lua_State *L, encoder *out, int tag, const void *words, size_t size) {
    uint8_t *at = append(L, out, 1 + size);
    *at++ = (uint8_t)tag;
    for (size_t i = 0; i < size; i += 8) {
        uint64_t bits;
        memcpy(&bits, (const char *)words + i, 8);
        ty_put_bits(at + i, bits);
    }
}

/* Neighbours in memory stay neighbours here, which a walk over a large heap needs to stay in the cache. */
static seen *slot_of(seen *slots, size_t count, const void *address) {
    uintptr_t bits = (uintptr_t)address;
    size_t at = (bits >> 10) * 0x9e3779b97f4a7c15U >> 32;
    for (at += bits >> 5 & 31;; at += 33)
        if (slots[at &= count - 1].address == address || !slots[at].address) return &slots[at];
}

static void grow_slots(lua_State *L, encoder *out) {
    size_t count = out->slot_count ? out->slot_count * 2 : 64;
    seen *slots = memset(resize(L, NULL, 0, count * sizeof(seen)), 0, count * sizeof(seen));
    for (size_t i = 0; i < out->slot_count; i++)
        if (out->slots[i].address) *slot_of(slots, count, out->slots[i].address) = out->slots[i];
    resize(L, out->slots, out->slot_count * sizeof(seen), 0);
    out->slots = slots, out->slot_count = count;
}

/* Writes a reference if the address has been seen, and otherwise gives it the next number. */
static bool put_again(lua_State *L, encoder *out, const void *address) {
    if (out->seen_count >= out->slot_count / 2) grow_slots(L, out);
    seen *slot = slot_of(out->slots, out->slot_count, address);
    if (slot->address) return put_counted(L, out, TY_TAG_AGAIN, slot->number), true;
    *slot = (seen){address, ++out->last_number};
    out->seen_count++;
    return false;
}

static bool is_name(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING || lua_rawlen(L, index) > SHORT_STRING) return false;
    const char *text = lua_tostring(L, index), *end = text;
    while (*end == '_' || isalpha((unsigned char)*end) || (end > text && isdigit((unsigned char)*end))) end++;
    return end > text && (size_t)(end - text) == lua_rawlen(L, index);
}

static _Noreturn void refuse(lua_State *L, const encoder *out, int depth, const char *problem) {
    enum { MOST_SHOWN = 12 };
    luaL_checkstack(L, 2 * MOST_SHOWN + 4, NULL);
    const char *path = "value";
    for (int level = 0; level < depth && level < MOST_SHOWN; level++) {
        int key = out->keys[level];
        if (!key)
            path = lua_pushfstring(L, "(a key of %s)", path);
        else if (is_name(L, key))
            path = lua_pushfstring(L, "%s.%s", path, lua_tostring(L, key));
        else
            path = lua_pushfstring(L, "%s[%s]", path, ty_describe(L, key));
    }
    ty_fail(L, "%s%s %s", path, depth > MOST_SHOWN ? "..." : "", problem);
}

static void put_value(lua_State *L, encoder *out, int index, int depth);

/* The leading items 1, 2, 3 go without their keys. */
static void put_table(lua_State *L, encoder *out, int index, int depth) {
    if (put_again(L, out, lua_topointer(L, index))) return;
    if (depth == TY_SAVE_DEEPEST) refuse(L, out, depth, "is nested deeper than the limit of 200 levels");
    luaL_checkstack(L, 4, NULL);
    ty_look_through(L, index);
    if (lua_getmetatable(L, index))
        refuse(L, out, depth, "has a metatable, and only plain tables can be saved");
    *append(L, out, 9) = TY_TAG_TABLE;
    size_t counts_at = out->size - 8;
    uint64_t items = 0, pairs = 0;
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (!pairs && lua_isinteger(L, key) && (uint64_t)lua_tointeger(L, key) == items + 1) {
            items++;
        } else {
            pairs++;
            out->keys[depth] = 0;
            put_value(L, out, key, depth + 1);
        }
        out->keys[depth] = key;
        put_value(L, out, key + 1, depth + 1);
    }
    ty_put_bits(out->bytes + counts_at, items | pairs << 32);
}

static void put_number(lua_State *L, encoder *out, int index) {
    if (lua_isinteger(L, index)) { /* the sign goes to the lowest bit, so that small negatives are short */
        lua_Integer n = lua_tointeger(L, index);
        put_counted(L, out, TY_TAG_INTEGER, n < 0 ? ~((uint64_t)n << 1) : (uint64_t)n << 1);
    } else {
        put_words(L, out, TY_TAG_FLOAT, &(double){lua_tonumber(L, index)}, sizeof(double));
    }
}

static void put_text(lua_State *L, encoder *out, ty_save_tag tag, const char *text, size_t size) {
    put_counted(L, out, tag, size);
    memcpy(append(L, out, size), text, size);
}

/* Short strings are shared only if they come again soon, as keys do. Remembering all would cost more than it
 * saves. */
static void put_string(lua_State *L, encoder *out, int index) {
    size_t size;
    const char *text = lua_tolstring(L, index, &size);
    seen *recent = &out->recent[(uintptr_t)text * 0x9e3779b97f4a7c15U >> (64 - RECENT_BITS)];
    if (size > SHORT_STRING) {
        if (!put_again(L, out, text)) put_text(L, out, TY_TAG_SHARED_STRING, text, size);
    } else if (recent->address != text) {
        *recent = (seen){text, 0};
        put_text(L, out, TY_TAG_STRING, text, size);
    } else if (!recent->number) {
        recent->number = ++out->last_number;
        put_text(L, out, TY_TAG_SHARED_STRING, text, size);
    } else {
        put_counted(L, out, TY_TAG_AGAIN, recent->number);
    }
}

static void put_other(lua_State *L, encoder *out, int index, int depth) {
    ty_kind kind = ty_kind_of(L, index);
    if (!kind)
        refuse(L, out, depth, lua_pushfstring(L, "is a %s, which cannot be saved", ty_type_name(L, index)));
    put_words(L, out, TY_TAG_MATH + (int)kind - TY_VEC2, lua_touserdata(L, index), TY_TYPES[kind].size);
}

static void put_value(lua_State *L, encoder *out, int index, int depth) {
    switch (lua_type(L, index)) {
    case LUA_TNIL: *append(L, out, 1) = TY_TAG_NIL; break;
    case LUA_TBOOLEAN: *append(L, out, 1) = lua_toboolean(L, index) ? TY_TAG_TRUE : TY_TAG_FALSE; break;
    case LUA_TNUMBER: put_number(L, out, index); break;
    case LUA_TSTRING: put_string(L, out, index); break;
    case LUA_TTABLE: put_table(L, out, index, depth); break;
    default: put_other(L, out, index, depth);
    }
}

const uint8_t *ty_save_encode(lua_State *L, int index, size_t *size) {
    index = lua_absindex(L, index);
    encoder *out = ty_new_object(L, &ENCODER);
    lua_toclose(L, -1);
    append(L, out, TY_SAVE_HEADER_SIZE);
    put_value(L, out, index, 0);
    ty_save_seal(out->bytes, out->size);
    *size = out->size;
    return out->bytes;
}
