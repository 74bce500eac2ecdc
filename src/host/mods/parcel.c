#include "host/mods/parcel.h"

#include <stdlib.h>
#include <string.h>

#include "bindings/values.h"
#include "core/list.h"
#include "host/mods/address_map.h"
#include "host/mods/stand_ins.h"
#include "host/mods/views.h"

typedef enum { NIL, FALSE, TRUE, INTEGER, FLOAT, STRING, VALUE, TABLE, REPEAT, REFERENCE } tag;

/* Lua keeps one copy of each string up to this size; a longer one is packed once, however often it occurs. */
enum { LONGEST_SHORT = 40, ROOM = 12, KEPT_BYTES = 1 << 20 };

static TY_LIST(char) bytes;
static TY_LIST(ty_ref *) holds;
static ty_address_map seen; /* by the packing under way, each with its number from 1 */

static const char NO_MEMORY[] = "there is not enough memory to pass the value across";

typedef struct {
    lua_State *L;
    ty_parcel *parcel;
    ty_packing packing;
    const char *failure;
} packer;

typedef struct {
    uint32_t listed, others;
} table_size;

static inline void put(packer *p, const void *data, size_t size) {
    if (!TY_RESERVE(bytes, bytes.count + size)) p->failure = NO_MEMORY;
    if (p->failure || !size) return;
    memcpy(bytes.items + bytes.count, data, size);
    bytes.count += size;
}

static inline void put_item(packer *p, tag kind, const void *data, size_t size) {
    put(p, &(char){(char)kind}, 1);
    put(p, data, size);
}

static bool put_if_repeated(packer *p, int index) {
    const void *address = lua_topointer(p->L, index);
    const ty_address_entry *entry = ty_address_find(&seen, address);
    if (entry) {
        put_item(p, REPEAT, &entry->number, sizeof entry->number);
        p->parcel->has_repeats = true;
    } else if (!ty_address_add(&seen, (ty_address_entry){address, seen.count + 1, NULL})) {
        p->failure = NO_MEMORY;
    }
    return entry != NULL;
}

/* Takes over one hold. */
static void put_ref(packer *p, ty_ref *ref) {
    if (ref && TY_RESERVE(holds, holds.count + 1)) {
        holds.items[holds.count++] = ref;
        put_item(p, REFERENCE, NULL, 0);
        return;
    }
    if (ref) ty_ref_release(ref);
    p->failure = NO_MEMORY;
}

static bool put_if_stand_in(packer *p, int index) {
    ty_ref *ref = ty_ref_behind(p->L, index);
    if (ref) ref->holds++, put_ref(p, ref);
    return ref != NULL;
}

static void pack(packer *p, int index, int depth);

static void pack_contents(packer *p, int index, int depth) {
    lua_State *L = p->L;
    table_size size = {0};
    put_item(p, TABLE, &size, sizeof size);
    size_t size_at = bytes.count - sizeof size;
    for (lua_pushnil(L); !p->failure && lua_next(L, index); lua_pop(L, 1)) {
        int value = lua_gettop(L);
        if (!size.others && lua_isinteger(L, -2) && lua_tointeger(L, -2) == size.listed + 1) {
            size.listed++;
        } else {
            size.others++;
            pack(p, value - 1, depth);
        }
        pack(p, value, depth);
        if (p->failure) return;
    }
    if (!p->failure) memcpy(bytes.items + size_at, &size, sizeof size);
}

static ty_ref_kind table_kind(const packer *p, int index) {
    if (p->packing == TY_PACK_SHARED) return TY_REF_SHARED;
    if (p->packing == TY_PACK_COPIES || luaL_getmetafield(p->L, index, "__name") == LUA_TNIL)
        return ty_ref_mark_of(p->L, index);
    lua_pop(p->L, 1);
    return TY_REF_OBJECT;
}

static void pack_table(packer *p, int index, int depth) {
    lua_State *L = p->L;
    if (put_if_stand_in(p, index)) return;
    int top = lua_gettop(L);
    bool is_view = ty_push_contents(L, index);
    ty_ref_kind kind = is_view ? TY_REF_NONE : table_kind(p, index);
    if (kind) {
        put_ref(p, ty_ref_take(L, index, kind));
    } else if (!put_if_repeated(p, index)) {
        if (depth == TY_DEEPEST_CROSSING)
            p->failure =
                "the value is nested past the limit of 200 levels, so it cannot cross to or from a mod";
        else if (!lua_checkstack(L, ROOM))
            p->failure = NO_MEMORY;
        else
            pack_contents(p, is_view ? top + 1 : index, depth + 1);
    }
    lua_settop(L, top);
}

static void pack_string(packer *p, int index) {
    size_t size;
    const char *text = lua_tolstring(p->L, index, &size);
    if (size > LONGEST_SHORT && put_if_repeated(p, index)) return;
    put_item(p, STRING, &size, sizeof size);
    put(p, text, size);
}

static void pack_function(packer *p, int index) {
    if (put_if_stand_in(p, index)) return;
    ty_ref_kind kind = p->packing == TY_PACK_METHODS ? TY_REF_SERVICE : ty_ref_mark_of(p->L, index);
    put_ref(p, ty_ref_take(p->L, index, kind ? kind : TY_REF_FUNCTION));
}

/* With an owner in hand, a mod could drop all that the game has. */
static void pack_other(packer *p, int index) {
    ty_kind kind = ty_kind_of(p->L, index);
    if (kind) {
        put_item(p, VALUE, &kind, sizeof kind);
        put(p, lua_touserdata(p->L, index), TY_TYPES[kind].size);
    } else if (!put_if_stand_in(p, index)) {
        const ty_class *class = ty_class_of(p->L, index);
        bool is_object = class && strcmp(class->name, "owner") != 0;
        put_ref(p, ty_ref_take(p->L, index, is_object ? TY_REF_OBJECT : TY_REF_OPAQUE));
    }
}

static void pack(packer *p, int index, int depth) {
    lua_State *L = p->L;
    switch (lua_type(L, index)) {
    case LUA_TNIL: put_item(p, NIL, NULL, 0); break;
    case LUA_TBOOLEAN: put_item(p, lua_toboolean(L, index) ? TRUE : FALSE, NULL, 0); break;
    case LUA_TNUMBER:
        if (lua_isinteger(L, index))
            put_item(p, INTEGER, &(lua_Integer){lua_tointeger(L, index)}, sizeof(lua_Integer));
        else
            put_item(p, FLOAT, &(lua_Number){lua_tonumber(L, index)}, sizeof(lua_Number));
        break;
    case LUA_TSTRING: pack_string(p, index); break;
    case LUA_TTABLE: pack_table(p, index, depth); break;
    case LUA_TFUNCTION: pack_function(p, index); break;
    default: pack_other(p, index);
    }
}

ty_parcel ty_parcel_new(void) { return (ty_parcel){.start = bytes.count, .first_hold = holds.count}; }

const char *ty_parcel_pack(ty_parcel *parcel, lua_State *L, int first, ty_packing packing) {
    packer p = {L, parcel, packing, lua_checkstack(L, ROOM) ? NULL : NO_MEMORY};
    int top = lua_gettop(L);
    ty_refs_tidy(L);
    ty_address_clear(&seen);
    for (int index = first; index <= top && !p.failure; index++) pack(&p, index, 0);
    parcel->count = top - first + 1;
    if (p.failure) ty_parcel_drop(parcel);
    return p.failure;
}

/* Finalizers may pack more meanwhile, which moves the stack, so places in it are kept as offsets. */
typedef struct {
    lua_State *L;
    size_t at, hold;
    int repeats; /* the index of a list of all that may be repeated, or 0 */
    lua_Integer numbered;
    bool read_only;
} unpacker;

static void get(unpacker *u, void *data, size_t size) {
    memcpy(data, bytes.items + u->at, size);
    u->at += size;
}

#define GET(u, type)                                                                                         \
    (*(type *)memcpy(&(type){0}, bytes.items + ((u)->at += sizeof(type)) - sizeof(type), sizeof(type)))

static void number_for_repeats(unpacker *u) {
    if (!u->repeats) return;
    lua_pushvalue(u->L, -1);
    lua_rawseti(u->L, u->repeats, ++u->numbered);
}

static void unpack(unpacker *u);

static void unpack_table(unpacker *u) {
    lua_State *L = u->L;
    table_size size = GET(u, table_size);
    luaL_checkstack(L, ROOM, NULL);
    lua_createtable(L, (int)size.listed, (int)size.others);
    int contents = lua_gettop(L);
    if (u->read_only) ty_push_view(L, contents);
    number_for_repeats(u);
    for (uint32_t i = 1; i <= size.listed; i++) unpack(u), lua_rawseti(L, contents, i);
    for (uint32_t i = 0; i < size.others; i++) unpack(u), unpack(u), lua_rawset(L, contents);
    if (u->read_only) lua_remove(L, contents);
}

static void unpack(unpacker *u) {
    lua_State *L = u->L;
    tag kind = (tag)bytes.items[u->at++];
    switch (kind) {
    case NIL: lua_pushnil(L); break;
    case FALSE:
    case TRUE: lua_pushboolean(L, kind == TRUE); break;
    case INTEGER: lua_pushinteger(L, GET(u, lua_Integer)); break;
    case FLOAT: lua_pushnumber(L, GET(u, lua_Number)); break;
    case STRING: {
        size_t size = GET(u, size_t);
        lua_pushlstring(L, bytes.items + u->at, size);
        u->at += size;
        if (size > LONGEST_SHORT) number_for_repeats(u);
        break;
    }
    case VALUE: {
        ty_kind type = GET(u, ty_kind);
        get(u, ty_new_value(L, type, 0), TY_TYPES[type].size);
        break;
    }
    case TABLE: unpack_table(u); break;
    case REPEAT: lua_rawgeti(L, u->repeats, (lua_Integer)GET(u, size_t)); break;
    case REFERENCE: ty_push_ref(L, holds.items[u->hold++]); break;
    }
}

static int unpack_all(const ty_parcel *parcel, lua_State *L, bool read_only) {
    unpacker u = {.L = L, .at = parcel->start, .hold = parcel->first_hold, .read_only = read_only};
    luaL_checkstack(L, parcel->count + ROOM, "too many values cross at once");
    if (parcel->has_repeats) lua_newtable(L), u.repeats = lua_gettop(L);
    for (int i = 0; i < parcel->count; i++) unpack(&u);
    if (u.repeats) lua_remove(L, u.repeats);
    return parcel->count;
}

int ty_parcel_unpack(const ty_parcel *parcel, lua_State *L) {
    return unpack_all(parcel, L, !ty_is_game(ty_party_of(L)));
}

void ty_parcel_drop(const ty_parcel *parcel) {
    while (holds.count > parcel->first_hold) ty_ref_release(holds.items[--holds.count]);
    bytes.count = parcel->start;
}

void ty_parcel_drop_all(void) {
    ty_parcel_drop(&(ty_parcel){0});
    ty_address_clear(&seen);
    if (bytes.capacity <= KEPT_BYTES) return;
    free(bytes.items);
    bytes.items = NULL, bytes.capacity = 0;
}

int ty_copy_value(lua_State *L) {
    lua_settop(L, 1);
    ty_parcel parcel = ty_parcel_new();
    const char *failure = ty_parcel_pack(&parcel, L, 1, TY_PACK_COPIES);
    if (failure) ty_fail(L, "%s", failure);
    unpack_all(&parcel, L, false);
    ty_parcel_drop(&parcel);
    return 1;
}
