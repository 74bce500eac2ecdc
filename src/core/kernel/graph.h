/* What a kernel computes for one element, as a graph of terms without branches. A term stands for one lane,
 * and comes after its operands. Equal terms are made once, and constants are folded. */
#pragma once

#include "core/kernel/arena.h"
#include "core/kernel/forms.h"
#include "core/list.h"

typedef uint32_t ty_term;

/* In every graph. The false mask is also the number 0 and the integer 0. */
enum { TY_FALSE, TY_TRUE, TY_ZERO_TERM = TY_FALSE };

typedef enum {
    TY_TERM_CONSTANT,
    TY_TERM_INPUT,  /* a: which of the numbers that each run is given */
    TY_TERM_STREAM, /* a: which array, b: which of its lanes */
    TY_TERM_CALL,   /* a: the function, b: its form, c: where its inputs start in `operands` */
    TY_TERM_RESULT, /* a: the call, which its results follow in order */
    TY_TERM_SELECT, /* a where the mask c is true, otherwise b */
    TY_TERM_ADD,    /* the rest combine a and b */
    TY_TERM_SUB,
    TY_TERM_MUL,
    TY_TERM_DIV,
    TY_TERM_MIN,
    TY_TERM_MAX,
    TY_TERM_SQRT, /* of a, which b repeats */
    TY_TERM_LT,
    TY_TERM_LE,
    TY_TERM_EQ,
    TY_TERM_AND, /* these two work on the bits */
    TY_TERM_XOR,
} ty_term_op;

/* How often a term changes: never, from run to run, or from element to element. */
typedef enum { TY_CONSTANT, TY_UNIFORM, TY_VARYING } ty_term_rate;

typedef struct {
    uint8_t op, rate;
    bool pinned : 1;   /* the graph is right only while this term keeps its value */
    bool is_doubt : 1; /* or only where this mask is false */
    bool is_rare : 1;  /* a mask that is false for ordinary numbers */
    uint32_t a, b, c;
    ty_term same_hash;
    double value; /* unless it is varying; that of a uniform term is from the inputs' present values */
} ty_term_data;

typedef struct {
    ty_arena *arena;
    TY_LIST(ty_term_data) terms;
    TY_LIST(ty_term) operands;
    ty_term *buckets;
    size_t bucket_count;
    uint32_t input_count;
} ty_graph;

void ty_graph_start(ty_graph *graph, ty_arena *arena);

static inline const ty_term_data *ty_graph_at(const ty_graph *graph, ty_term term) {
    return &graph->terms.items[term];
}

static inline const ty_form *ty_form_of_call(const ty_term_data *call) {
    return &TY_FUNCTIONS[call->a].forms[call->b];
}

ty_term ty_graph_constant(ty_graph *graph, double value);
ty_term ty_graph_stream(ty_graph *graph, int array, int lane);

/* The next input, with its present value. */
ty_term ty_graph_input(ty_graph *graph, double value);

/* From TY_TERM_ADD on. */
ty_term ty_graph_binary(ty_graph *graph, ty_term_op op, ty_term a, ty_term b);
ty_term ty_graph_select(ty_graph *graph, ty_term mask, ty_term then, ty_term otherwise);
void ty_graph_call(ty_graph *graph, ty_function_id function, int form, const ty_term *inputs,
                   ty_term *outputs);

/* These three take masks. */
ty_term ty_graph_not(ty_graph *graph, ty_term a);
ty_term ty_graph_and(ty_graph *graph, ty_term a, ty_term b);
ty_term ty_graph_or(ty_graph *graph, ty_term a, ty_term b);

/* Whether one mask was made as the opposite of the other. */
bool ty_graph_opposite(const ty_graph *graph, ty_term a, ty_term b);

/* Makes a constant of the present value of a term that is not varying. */
ty_term ty_graph_pin(ty_graph *graph, ty_term term);
