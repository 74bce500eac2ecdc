/* The few x86-64 instructions that generated loops are made of. A vector register is its number. */
#pragma once

#include "core/kernel/graph.h"

enum { TY_X86_HELD_STREAMS = 9 };

typedef struct {
    ty_arena *arena;
    TY_LIST(uint8_t) bytes;
    bool is_avx512;
    /* The streams whose addresses a loop keeps in registers. It loads any other at each use, and where the
     * processor may not guess at addresses, all later loads wait for that. */
    int32_t held[TY_X86_HELD_STREAMS];
    int held_count;
} ty_x86;

typedef struct {
    enum { TY_X86_REGISTER, TY_X86_MEMORY, TY_X86_STREAM /* moves on with the loop */ } is;
    int base; /* the vector register, or the general one that holds the address */
    int32_t offset;
} ty_x86_operand;

static inline int ty_x86_register_count(const ty_x86 *x) { return x->is_avx512 ? 32 : 16; }
static inline ty_x86_operand ty_x86_register(int number) { return (ty_x86_operand){.base = number}; }

/* Its arguments are those of a ty_generated_loop. A loop does one vector a round, and its body starts at
 * byte `body` of the code. */
void ty_x86_begin_function(ty_x86 *x);
void ty_x86_end_loop(ty_x86 *x, size_t body);
void ty_x86_end_function(ty_x86 *x);

ty_x86_operand ty_x86_in_frame(int32_t offset);

/* These two are of the round's first element. A stream's lasts until the next call. */
ty_x86_operand ty_x86_in_strip(int32_t offset);
ty_x86_operand ty_x86_in_stream(ty_x86 *x, int32_t stream);

void ty_x86_load(ty_x86 *x, int to, ty_x86_operand from);
void ty_x86_broadcast(ty_x86 *x, int to, ty_x86_operand from);
void ty_x86_store(ty_x86 *x, ty_x86_operand to, int from);
void ty_x86_either(ty_x86 *x, int to, int other);

/* An operation from TY_TERM_SELECT on. `to` may be among the operands, and one of those may be in memory. */
bool ty_x86_takes_memory(ty_term_op op, int operand);
void ty_x86_operate(ty_x86 *x, ty_term_op op, int to, const ty_x86_operand operands[3]);
