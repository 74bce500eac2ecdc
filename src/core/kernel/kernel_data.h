/* The inside of a kernel. Its lanes are numbered: the streams, then uniform values and scratch strips. */
#pragma once

#include "core/kernel/kernel.h"

/* One step of preparing. Its operation is a term's, or one of these. */
enum {
    TY_PREPARE_CHECK = TY_TERM_XOR + 1, /* that a is still the same as b */
    TY_PREPARE_SPREAD,                  /* a over the strip `to` */
};

typedef struct {
    uint32_t op, to, a, b, c;
} ty_preparation;

typedef struct {
    uint16_t array, lane;
} ty_stream_source;

/* An operand that is a lane of an array. Each run points it there. */
typedef struct {
    ty_lane *operand;
    ty_stream_source stream;
} ty_stream_use;

struct ty_kernel {
    const ty_machine *machine;
    const ty_linked *code;
    const ty_linked_call *calls;
    double **lanes;
    const ty_stream_use *stream_uses;
    const ty_preparation *preparations;
    size_t stream_use_count, preparation_count;
};

typedef struct {
    ty_form_loop *loop;
    const uint32_t *slots; /* the lanes of its inputs and outputs */
    int form, slot_count;
} ty_bound_call;

typedef struct {
    bool is_strip;
    double value; /* at the start */
} ty_lane_plan;

/* A kernel whose lanes and calls are still numbers. */
typedef struct {
    const ty_machine *machine;
    ty_instructions instructions;
    TY_LIST(ty_stream_source) streams;
    TY_LIST(ty_lane_plan) lanes;
    TY_LIST(ty_preparation) preparations;
    TY_LIST(ty_bound_call) calls;
} ty_kernel_plan;

ty_kernel *ty_kernel_link(ty_arena *keep, ty_arena *work, const ty_kernel_plan *plan);
