/* The encodings are those of Intel's Software Developer's Manual, volume 2, sections 2.3 and 2.7. */
#include "core/kernel/x86/encode.h"

/* An opcode, with its map in the high byte. */
enum {
    MOVE_FROM = 0x110, /* vmovupd */
    MOVE_TO = 0x111,
    ROOT = 0x151,
    BOTH = 0x154,
    EITHER = 0x156,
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

enum { IS_EQUAL = 0, IS_BELOW = 0x11, IS_AT_MOST = 0x12, IS_ABOVE = 0x1E, IS_AT_LEAST = 0x1D };
enum { MASK_REGISTER = 1, INDEXED = 4 };

/* Arguments come in rdi, rsi, rdx and rcx. rbx is the frame, moved on by as much as the loop has done. */
enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI };
enum { PUSH = 0x50, POP = 0x58, FREE_TO_USE = 4 };
static const int STREAM_REGISTERS[TY_X86_HELD_STREAMS] = {8,  9,  10, 11, /* the caller's: */ RBP,
                                                          12, 13, 14, 15};

static void put(ty_x86 *x, unsigned byte) { *TY_NEW_ITEM(x->arena, x->bytes) = (uint8_t)byte; }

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

static void put_address(ty_x86 *x, int first, ty_x86_operand address) {
    unsigned base = address.base & 7;
    bool has_offset = address.offset != 0 || base == RBP;
    put(x, (has_offset ? 0x80 : 0) | (first & 7) << 3 | (address.is == TY_X86_STREAM ? INDEXED : base));
    if (address.is == TY_X86_STREAM) put(x, RDX << 3 | base);
    if (has_offset) put_number(x, address.offset);
}

static void instruction(ty_x86 *x, unsigned opcode, int first, int middle, ty_x86_operand last) {
    put_opcode(x, opcode, first, middle, last.base);
    if (last.is == TY_X86_REGISTER)
        put(x, 0xC0 | (first & 7) << 3 | (last.base & 7));
    else
        put_address(x, first, last);
}

static void on_stack(ty_x86 *x, unsigned opcode, int general) {
    PUT(x, 0x40 | general >> 3, opcode | (general & 7));
}

static void load_stream(ty_x86 *x, int general, int32_t stream) {
    PUT(x, 0x48 | general >> 3 << 2, 0x8B); /* mov */
    put_address(x, general, (ty_x86_operand){TY_X86_MEMORY, RDI, stream * (int32_t)sizeof(double *)});
}

void ty_x86_begin_function(ty_x86 *x) {
    PUT(x, 0xF3, 0x0F, 0x1E, 0xFA); /* endbr64 */
    on_stack(x, PUSH, RBX);
    PUT(x, 0x48, 0x89, 0xF3); /* mov rbx, rsi */
    for (int i = FREE_TO_USE; i < x->held_count; i++) on_stack(x, PUSH, STREAM_REGISTERS[i]);
    for (int i = 0; i < x->held_count; i++) load_stream(x, STREAM_REGISTERS[i], x->held[i]);
}

void ty_x86_end_loop(ty_x86 *x, size_t body) {
    uint8_t vector_bytes = x->is_avx512 ? 64 : 32;
    PUT(x, 0x48, 0x83, 0xC3, vector_bytes); /* add rbx */
    PUT(x, 0x48, 0x83, 0xC2, vector_bytes); /* add rdx */
    PUT(x, 0x48, 0x39, 0xCA);               /* cmp rdx, rcx */
    PUT(x, 0x0F, 0x82);                     /* jb */
    put_number(x, -(int32_t)(x->bytes.count + sizeof(int32_t) - body));
}

void ty_x86_end_function(ty_x86 *x) {
    for (int i = x->held_count; i-- > FREE_TO_USE;) on_stack(x, POP, STREAM_REGISTERS[i]);
    on_stack(x, POP, RBX);
    PUT(x, 0xC5, 0xF8, 0x77, 0xC3); /* vzeroupper; ret */
    while (x->bytes.count % 16) put(x, 0xCC);
}

ty_x86_operand ty_x86_in_frame(int32_t offset) { return (ty_x86_operand){TY_X86_MEMORY, RSI, offset}; }
ty_x86_operand ty_x86_in_strip(int32_t offset) { return (ty_x86_operand){TY_X86_MEMORY, RBX, offset}; }

ty_x86_operand ty_x86_in_stream(ty_x86 *x, int32_t stream) {
    for (int i = 0; i < x->held_count; i++)
        if (x->held[i] == stream) return (ty_x86_operand){TY_X86_STREAM, STREAM_REGISTERS[i], 0};
    load_stream(x, RAX, stream);
    return (ty_x86_operand){TY_X86_STREAM, RAX, 0};
}

void ty_x86_load(ty_x86 *x, int to, ty_x86_operand from) { instruction(x, MOVE_FROM, to, 0, from); }
void ty_x86_broadcast(ty_x86 *x, int to, ty_x86_operand from) { instruction(x, BROADCAST, to, 0, from); }
void ty_x86_store(ty_x86 *x, ty_x86_operand to, int from) { instruction(x, MOVE_TO, from, 0, to); }
void ty_x86_either(ty_x86 *x, int to, int other) { instruction(x, EITHER, to, to, ty_x86_register(other)); }

static void compare(ty_x86 *x, unsigned how, int to, int a, ty_x86_operand b) {
    instruction(x, COMPARE, x->is_avx512 ? MASK_REGISTER : to, a, b), put(x, how);
    if (x->is_avx512) instruction(x, WIDEN_MASK, to, 0, ty_x86_register(MASK_REGISTER));
}

/* The instruction overwrites its first operand. Its table has a bit for each way that three bits can be. */
static void choose_by_table(ty_x86 *x, int to, ty_x86_operand then, int otherwise, int mask) {
    enum { FIRST = 0xF0, MIDDLE = 0xCC, LAST = 0xAA };
#define TABLE(mask, then, otherwise) (((mask) & (then)) | (~(mask) & (otherwise)))
    if (then.is == TY_X86_REGISTER && to == then.base) {
        instruction(x, LOGIC_TABLE, to, mask, ty_x86_register(otherwise)), put(x, TABLE(MIDDLE, FIRST, LAST));
    } else if (to == otherwise) {
        instruction(x, LOGIC_TABLE, to, mask, then), put(x, TABLE(MIDDLE, LAST, FIRST));
    } else {
        if (to != mask) ty_x86_load(x, to, ty_x86_register(mask));
        instruction(x, LOGIC_TABLE, to, otherwise, then), put(x, TABLE(FIRST, LAST, MIDDLE));
    }
#undef TABLE
}

static void choose(ty_x86 *x, int to, ty_x86_operand then, int otherwise, int mask) {
    if (x->is_avx512)
        choose_by_table(x, to, then, otherwise, mask);
    else
        instruction(x, BLEND, to, otherwise, then), put(x, (unsigned)mask << 4);
}

bool ty_x86_takes_memory(ty_term_op op, int operand) {
    if (op == TY_TERM_SUB || op == TY_TERM_DIV) return operand == 1;
    return operand == 0 || (operand == 1 && op != TY_TERM_SELECT && op != TY_TERM_MIN && op != TY_TERM_MAX);
}

void ty_x86_operate(ty_x86 *x, ty_term_op op, int to, const ty_x86_operand operands[3]) {
    bool swaps = operands[0].is != TY_X86_REGISTER || !ty_x86_takes_memory(op, 1);
    int middle = operands[swaps].base;
    ty_x86_operand last = operands[!swaps];
    switch (op) {
    case TY_TERM_ADD: instruction(x, ADD, to, middle, last); break;
    case TY_TERM_SUB: instruction(x, SUBTRACT, to, middle, last); break;
    case TY_TERM_MUL: instruction(x, MULTIPLY, to, middle, last); break;
    case TY_TERM_DIV: instruction(x, DIVIDE, to, middle, last); break;
    case TY_TERM_MIN: instruction(x, SMALLER, to, middle, last); break; /* a tie or a NaN gives the last */
    case TY_TERM_MAX: instruction(x, LARGER, to, middle, last); break;
    case TY_TERM_SQRT: instruction(x, ROOT, to, 0, last); break;
    case TY_TERM_LT: compare(x, swaps ? IS_ABOVE : IS_BELOW, to, middle, last); break;
    case TY_TERM_LE: compare(x, swaps ? IS_AT_LEAST : IS_AT_MOST, to, middle, last); break;
    case TY_TERM_EQ: compare(x, IS_EQUAL, to, middle, last); break;
    case TY_TERM_AND: instruction(x, BOTH, to, middle, last); break;
    case TY_TERM_XOR: instruction(x, EITHER_BUT_NOT_BOTH, to, middle, last); break;
    default: choose(x, to, last, middle, operands[2].base);
    }
}
