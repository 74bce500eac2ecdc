/* The few x86-64 instructions that generated loops are made of. Vector registers are numbers: up to 15 with
 * AVX2, and up to 31 with AVX-512. */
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
    int base; /* a general register */
    int32_t offset;
    bool moves; /* with the bytes of each stream that have been done */
} ty_x86_address;

/* Its arguments are those of a ty_generated_loop. Returns where the body starts, for ty_x86_end_loop. */
size_t ty_x86_begin_loop(ty_x86 *x);
void ty_x86_end_loop(ty_x86 *x, size_t body, int32_t round_bytes);

ty_x86_address ty_x86_in_frame(int32_t offset);

/* These two are of the round's first element. A stream's lasts until the next call. */
ty_x86_address ty_x86_in_strip(int32_t offset);
ty_x86_address ty_x86_in_stream(ty_x86 *x, int32_t stream);

void ty_x86_load(ty_x86 *x, int to, ty_x86_address from);
void ty_x86_broadcast(ty_x86 *x, int to, ty_x86_address from);
void ty_x86_store(ty_x86 *x, ty_x86_address to, int from);

/* An operation from TY_TERM_SELECT on. `to` may be one of the operands. */
void ty_x86_operate(ty_x86 *x, ty_term_op op, int to, int a, int b, int c);
