/* The inside of a kernel, and the plan that it is linked from. */
#pragma once

#include "core/kernel/kernel.h"
#include "core/kernel/x86/generate.h"

/* One step of preparing. Its operation is a term's, or one of these. */
enum {
    TY_PREPARE_CHECK = TY_TERM_XOR + 1, /* that a is still the same as b */
    TY_PREPARE_SPREAD,                  /* a over the strip `to` */
};

/* Operands are bytes from the frame, but for the `a` of an input or a call, which is its number. */
typedef struct {
    int32_t op, to, a, b, c;
} ty_preparation;

/* A skip goes past the next `count` passes, if no element of the strip has the `wanted` mask. The pass for
 * doubts gives up the strip if it has any; nothing is written to an array before it. */
typedef enum { TY_PASS_LOOP, TY_PASS_GENERATED, TY_PASS_SKIP, TY_PASS_DOUBT } ty_pass_kind;

typedef struct {
    ty_pass_kind kind;
    int form;
    ty_form_loop *loop;
    const ty_place *places; /* a loop's inputs and outputs, or a skip's mask */
    size_t place_count;
    size_t start; /* in the code */
    size_t count;
    bool wanted;
} ty_planned_pass;

typedef struct {
    ty_pass_kind kind;
    int16_t form;
    bool wanted;
    union {
        ty_form_loop *loop;
        ty_generated_loop *generated;
        size_t count;
    };
    const ty_lane *lanes;
} ty_pass;

typedef struct {
    uint16_t array, lane;
} ty_stream_source;

/* An operand that is a lane of an array. Each run points it there. */
typedef struct {
    ty_lane *operand;
    size_t stream;
} ty_stream_use;

typedef struct {
    TY_LIST(ty_planned_pass) passes, uniform_calls;
    TY_LIST(ty_preparation) preparations;
    TY_LIST(ty_stream_source) streams;
    TY_LIST(double) singles; /* their first values, going down from the frame */
    size_t strip_bytes, input_count;
} ty_kernel_plan;

struct ty_kernel {
    char *frame;
    const ty_pass *passes, *uniform_calls;
    const ty_preparation *preparations;
    const ty_stream_source *sources;
    double **streams;
    const ty_stream_use *stream_uses;
    double *inputs; /* those that it is prepared for */
    size_t pass_count, preparation_count, stream_count, stream_use_count, input_count;
    enum { TY_UNPREPARED, TY_PREPARED, TY_UNFIT } state; /* for those inputs */
    ty_kernel *usual;                                    /* NULL, or a faster one for the usual case */
};

/* It takes over the schedule, and adds its loops to `code`. Without that, each step is a plain loop. */
ty_kernel_plan ty_plan_kernel(const ty_graph *graph, ty_schedule schedule, const ty_kernel_output *outputs,
                              size_t count, ty_cpu_level level, ty_x86 *code);

/* `code` is the copy that may be run. */
ty_kernel *ty_kernel_link(ty_arena *keep, ty_arena *work, const ty_kernel_plan *plan, const uint8_t *code);
