/* The encodings are those of Intel's Software Developer's Manual, volume 2, sections 2.3 and 2.7. */
#include "core/kernel/x86/encode.h"

/* An opcode, with its map in the high byte. */
enum {
    MOVE_FROM = 0x110, /* vmovupd */
    MOVE_TO = 0x111,
    ROOT = 0x151,
    BOTH = 0x154,
    EITHER_BUT_NOT_BOTH = 0x157,
    ADD = 0x158,
    MULTIPLY = 0x159,
    SUBTRACT = 0x15C,
    SMALLER = 0x15D,
    DIVIDE = 0x15E,
    LARGER = 0x15F,
    COMPARE = 0x1C2,
    BROADCAST = 0x219,
    WIDEN_MASK = 0x238,  /* vpmovm2q, the only one with the prefix F3 */
    LOGIC_TABLE = 0x325, /* vpternlogq */
    BLEND = 0x34B,       /* vblendvpd */
};

enum { IS_EQUAL = 0, IS_BELOW = 0x11, IS_AT_MOST = 0x12, MASK_REGISTER = 1, INDEXED = 4 };

/* Arguments come in rdi, rsi, rdx and rcx. rbx is the frame, moved on by as much as the loop has done. */
enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI };
enum { PUSH = 0x50, POP = 0x58, FREE_TO_USE = 4 };
static const int STREAM_REGISTERS[TY_X86_HELD_STREAMS] = {8,  9,  10, 11, /* the caller's: */ RBP,
                                                          12, 13, 14, 15};

static void put(ty_x86 *x, unsigned byte) { *TY_APPEND(x->arena, x->bytes) = (uint8_t)byte; }

static void put_all(ty_x86 *x, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) put(x, bytes[i]);
}

#define PUT(x, ...) put_all(x, (const uint8_t[]){__VA_ARGS__}, sizeof(const uint8_t[]){__VA_ARGS__})

static void put_number(ty_x86 *x, int32_t number) {
    for (int shift = 0; shift < 32; shift += 8) put(x, (uint32_t)number >> shift);
}

/* The prefixes hold the high bits of register numbers, and all of the middle operand, inverted. */
static unsigned inverted(int number, int bit) { return ~(unsigned)number >> bit & 1; }

static void put_opcode(ty_x86 *x, unsigned opcode, int first, int middle, int last) {
    unsigned high = inverted(first, 3) << 7 | inverted(last, 4) << 6 | inverted(last, 3) << 5 | opcode >> 8;
    unsigned low = (~(unsigned)middle & 15) << 3 | 4 | (opcode == WIDEN_MASK ? 2 : 1);
    if (x->is_avx512)
        PUT(x, 0x62, high | inverted(first, 4) << 4, 0x80 | low, 0x40 | inverted(middle, 4) << 3,
            opcode & 255);
    else
        PUT(x, 0xC4, high, low, opcode & 255);
}

static void on_registers(ty_x86 *x, unsigned opcode, int first, int middle, int last) {
    put_opcode(x, opcode, first, middle, last);
    put(x, 0xC0 | (first & 7) << 3 | (last & 7));
}

static void put_address(ty_x86 *x, int first, ty_x86_address address) {
    unsigned base = address.base & 7;
    bool has_offset = address.offset != 0 || base == RBP;
    put(x, (has_offset ? 0x80 : 0) | (first & 7) << 3 | (address.moves ? INDEXED : base));
    if (address.moves) put(x, RDX << 3 | base);
    if (has_offset) put_number(x, address.offset);
}

static void on_memory(ty_x86 *x, unsigned opcode, int first, ty_x86_address address) {
    put_opcode(x, opcode, first, 0, address.base);
    put_address(x, first, address);
}

static void on_stack(ty_x86 *x, unsigned opcode, int general) {
    PUT(x, 0x40 | general >> 3, opcode | (general & 7));
}

static void load_stream(ty_x86 *x, int general, int32_t stream) {
    PUT(x, 0x48 | general >> 3 << 2, 0x8B); /* mov */
    put_address(x, general, (ty_x86_address){RDI, stream * (int32_t)sizeof(double *), false});
}

size_t ty_x86_begin_loop(ty_x86 *x) {
    PUT(x, 0xF3, 0x0F, 0x1E, 0xFA); /* endbr64 */
    on_stack(x, PUSH, RBX);
    PUT(x, 0x48, 0x89, 0xF3); /* mov rbx, rsi */
    for (int i = FREE_TO_USE; i < x->held_count; i++) on_stack(x, PUSH, STREAM_REGISTERS[i]);
    for (int i = 0; i < x->held_count; i++) load_stream(x, STREAM_REGISTERS[i], x->held[i]);
    return x->bytes.count;
}

void ty_x86_end_loop(ty_x86 *x, size_t body, int32_t round_bytes) {
    PUT(x, 0x48, 0x81, 0xC3), put_number(x, round_bytes); /* add rbx */
    PUT(x, 0x48, 0x81, 0xC2), put_number(x, round_bytes); /* add rdx */
    PUT(x, 0x48, 0x39, 0xCA);                             /* cmp rdx, rcx */
    PUT(x, 0x0F, 0x82);                                   /* jb */
    put_number(x, -(int32_t)(x->bytes.count + sizeof(int32_t) - body));
    for (int i = x->held_count; i-- > FREE_TO_USE;) on_stack(x, POP, STREAM_REGISTERS[i]);
    on_stack(x, POP, RBX);
    PUT(x, 0xC5, 0xF8, 0x77, 0xC3); /* vzeroupper; ret */
    while (x->bytes.count % 16) put(x, 0xCC);
}

ty_x86_address ty_x86_in_frame(int32_t offset) { return (ty_x86_address){RSI, offset, false}; }
ty_x86_address ty_x86_in_strip(int32_t offset) { return (ty_x86_address){RBX, offset, false}; }

ty_x86_address ty_x86_in_stream(ty_x86 *x, int32_t stream) {
    for (int i = 0; i < x->held_count; i++)
        if (x->held[i] == stream) return (ty_x86_address){STREAM_REGISTERS[i], 0, true};
    load_stream(x, RAX, stream);
    return (ty_x86_address){RAX, 0, true};
}

void ty_x86_load(ty_x86 *x, int to, ty_x86_address from) { on_memory(x, MOVE_FROM, to, from); }
void ty_x86_broadcast(ty_x86 *x, int to, ty_x86_address from) { on_memory(x, BROADCAST, to, from); }
void ty_x86_store(ty_x86 *x, ty_x86_address to, int from) { on_memory(x, MOVE_TO, from, to); }

static void compare(ty_x86 *x, unsigned how, int to, int a, int b) {
    on_registers(x, COMPARE, x->is_avx512 ? MASK_REGISTER : to, a, b), put(x, how);
    if (x->is_avx512) on_registers(x, WIDEN_MASK, to, 0, MASK_REGISTER);
}

/* The instruction overwrites its first operand. Its table has a bit for each way that three bits can be. */
static void choose_by_table(ty_x86 *x, int to, int then, int otherwise, int mask) {
    enum { FIRST = 0xF0, MIDDLE = 0xCC, LAST = 0xAA };
#define TABLE(mask, then, otherwise) (((mask) & (then)) | (~(mask) & (otherwise)))
    if (to == then) {
        on_registers(x, LOGIC_TABLE, to, mask, otherwise), put(x, TABLE(MIDDLE, FIRST, LAST));
    } else if (to == otherwise) {
        on_registers(x, LOGIC_TABLE, to, mask, then), put(x, TABLE(MIDDLE, LAST, FIRST));
    } else {
        if (to != mask) on_registers(x, MOVE_FROM, to, 0, mask);
        on_registers(x, LOGIC_TABLE, to, then, otherwise), put(x, TABLE(FIRST, MIDDLE, LAST));
    }
#undef TABLE
}

static void choose(ty_x86 *x, int to, int then, int otherwise, int mask) {
    if (x->is_avx512)
        choose_by_table(x, to, then, otherwise, mask);
    else
        on_registers(x, BLEND, to, otherwise, then), put(x, (unsigned)mask << 4);
}

void ty_x86_operate(ty_x86 *x, ty_term_op op, int to, int a, int b, int c) {
    switch (op) {
    case TY_TERM_ADD: on_registers(x, ADD, to, a, b); break;
    case TY_TERM_SUB: on_registers(x, SUBTRACT, to, a, b); break;
    case TY_TERM_MUL: on_registers(x, MULTIPLY, to, a, b); break;
    case TY_TERM_DIV: on_registers(x, DIVIDE, to, a, b); break;
    case TY_TERM_MIN: on_registers(x, SMALLER, to, b, a); break; /* a tie or a NaN gives the last operand */
    case TY_TERM_MAX: on_registers(x, LARGER, to, b, a); break;
    case TY_TERM_SQRT: on_registers(x, ROOT, to, 0, a); break;
    case TY_TERM_LT: compare(x, IS_BELOW, to, a, b); break;
    case TY_TERM_LE: compare(x, IS_AT_MOST, to, a, b); break;
    case TY_TERM_EQ: compare(x, IS_EQUAL, to, a, b); break;
    case TY_TERM_AND: on_registers(x, BOTH, to, a, b); break;
    case TY_TERM_XOR: on_registers(x, EITHER_BUT_NOT_BOTH, to, a, b); break;
    default: choose(x, to, a, b, c);
    }
}
