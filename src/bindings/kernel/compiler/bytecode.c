#include "bindings/kernel/compiler/bytecode.h"

/* The signature, version, format, a test string, three sizes, a test integer and float, and a count. */
enum { HEADER_SIZE = 4 + 1 + 1 + 6 + 3 + sizeof(lua_Integer) + sizeof(lua_Number) + 1 };
enum { SHORT_STRING = 4, LONG_STRING = 20, ABSOLUTE_LINE = -0x80 };

/* The bytes come straight from Lua, so they need no checking. */
typedef struct {
    const uint8_t *at;
    ty_arena *arena;
    const char *source;
} reader;

static const uint8_t *read_bytes(reader *r, size_t size) { return (r->at += size) - size; }

/* Seven bits a byte, the highest first; the last byte has its top bit set. */
static int read_count(reader *r) {
    unsigned count = 0;
    do count = count << 7 | (*r->at & 0x7FU);
    while (!(*r->at++ & 0x80));
    return (int)count;
}

static const char *read_string(reader *r, size_t *size) {
    int count = read_count(r);
    *size = count ? (size_t)count - 1 : 0;
    return (const char *)read_bytes(r, *size);
}

static void skip_string(reader *r) { read_string(r, &(size_t){0}); }

static ty_literal read_literal(reader *r) {
    int tag = *r->at++;
    ty_literal literal = {.tag = tag};
    if (tag == TY_K_INTEGER)
        memcpy(&literal.integer, read_bytes(r, sizeof(lua_Integer)), sizeof(lua_Integer));
    if (tag == TY_K_FLOAT) memcpy(&literal.number, read_bytes(r, sizeof(lua_Number)), sizeof(lua_Number));
    if (tag == SHORT_STRING || tag == LONG_STRING) literal.text = read_string(r, &literal.size);
    return literal;
}

/* Each instruction has its line's distance from the last, or a mark for the next of the absolute lines. */
static void read_lines(reader *r, ty_prototype *prototype) {
    int count = read_count(r), line = prototype->first_line;
    const int8_t *steps = (const int8_t *)read_bytes(r, (size_t)count);
    read_count(r);
    if (count) prototype->lines = TY_TAKE(r->arena, int, count);
    for (int pc = 0; pc < count; pc++) {
        line = steps[pc] == ABSOLUTE_LINE ? (read_count(r), read_count(r)) : line + steps[pc];
        prototype->lines[pc] = line;
    }
}

static void skip_names(reader *r) {
    for (int locals = read_count(r); locals > 0; locals--) skip_string(r), read_count(r), read_count(r);
    for (int upvalues = read_count(r); upvalues > 0; upvalues--) skip_string(r);
}

static void read_function(reader *r, ty_prototype *prototype) {
    skip_string(r);
    prototype->source = r->source;
    prototype->first_line = read_count(r);
    read_count(r);
    prototype->parameters = *r->at++;
    prototype->has_varargs = *r->at++;
    prototype->registers = *r->at++;
    prototype->code_size = read_count(r);
    prototype->code = read_bytes(r, (size_t)prototype->code_size * sizeof(uint32_t));

    int count = read_count(r);
    prototype->literals = TY_TAKE(r->arena, ty_literal, count);
    for (int i = 0; i < count; i++) prototype->literals[i] = read_literal(r);
    prototype->upvalue_count = read_count(r);
    prototype->upvalues =
        (const void *)read_bytes(r, (size_t)prototype->upvalue_count * sizeof(ty_upvalue_place));
    count = read_count(r);
    prototype->children = TY_TAKE(r->arena, ty_prototype, count);
    for (int i = 0; i < count; i++) read_function(r, &prototype->children[i]);
    read_lines(r, prototype);
    skip_names(r);
}

/* With no bytes, it only measures. */
typedef struct {
    uint8_t *bytes;
    size_t size;
} dump;

static int write_piece(lua_State *L, const void *piece, size_t size, void *context) {
    dump *to = context;
    if (to->bytes && size) memcpy(to->bytes + to->size, piece, size);
    to->size += size;
    return (void)L, 0;
}

const ty_prototype *ty_read_prototype(lua_State *L, ty_arena *arena) {
    dump measured = {0};
    lua_dump(L, write_piece, &measured, false);
    dump written = {TY_TAKE(arena, uint8_t, measured.size), 0};
    lua_dump(L, write_piece, &written, false);

    lua_Debug info;
    lua_pushvalue(L, -1);
    lua_getinfo(L, ">S", &info);
    const char *source = memcpy(TY_TAKE(arena, char, LUA_IDSIZE), info.short_src, strlen(info.short_src));
    ty_prototype *prototype = TY_TAKE(arena, ty_prototype, 1);
    read_function(&(reader){written.bytes + HEADER_SIZE, arena, source}, prototype);
    return prototype;
}

ty_bytecode ty_bytecode_at(const ty_prototype *prototype, int pc) {
    uint32_t bits;
    memcpy(&bits, prototype->code + (size_t)pc * sizeof bits, sizeof bits);
    int b = bits >> 16 & 0xFF, c = bits >> 24, bx = bits >> 15, ax = bits >> 7;
    return (ty_bytecode){.op = bits & 0x7F,
                         .a = bits >> 7 & 0xFF,
                         .b = b,
                         .c = c,
                         .bx = bx,
                         .ax = ax,
                         .signed_b = b - 0x7F,
                         .signed_c = c - 0x7F,
                         .signed_bx = bx - 0xFFFF,
                         .jump = ax - 0xFFFFFF,
                         .k = bits >> 15 & 1};
}
