/* The inside of the compiler. It runs a function's bytecode on symbols, which stand for the values of every
 * element at once, and so builds a graph. At a branch that differs between elements it goes both ways, and
 * where ways meet their registers become selects. Loops are unrolled and calls inlined. */
#pragma once

#include <setjmp.h>

#include "bindings/kernel/compiler/bytecode.h"
#include "bindings/kernel/compiler/settings.h"
#include "core/kernel/graph.h"

enum { TY_MOST_STEPS = 100000, TY_DEEPEST_CHOICE = 256 };

/* Lua's numbers are integers or floats, and math.max(x, 0) is either, by element. */
typedef struct {
    ty_term real;            /* as a float */
    ty_term is_whole, whole; /* where it is an integer, and its bits there */
    bool rounded;            /* whether `real` may differ from that integer */
    double bound;            /* no such integer is larger in size */
} ty_number;

typedef struct ty_symbol ty_symbol;

/* Several values. A negative count means that the call that was to give them always raises. */
typedef struct {
    int count;
    ty_symbol **items;
} ty_symbols;

/* A symbol never changes its meaning. */
struct ty_symbol {
    enum {
        TY_IS_NIL,
        TY_IS_BOOLEAN,
        TY_IS_NUMBER,
        TY_IS_MATH,
        TY_IS_OBJECT,  /* a string, or a table, function or userdata from outside */
        TY_IS_LIST,    /* a table made in the kernel */
        TY_IS_CLOSURE, /* a function made in the kernel */
        TY_IS_IPAIRS,  /* the iterator of ipairs */
        TY_IS_CHOICE,  /* one of two, by element */
    } is;
    union {
        ty_term mask;
        ty_number number;
        struct {
            ty_kind kind;
            ty_term lanes[16];
            ty_term address; /* a value equals itself, even with a NaN in it */
        } math;
        struct {
            int type, anchor, setting; /* `anchor` is its place in the table of work */
        } object;
        ty_symbols list;
        struct {
            const ty_prototype *prototype;
            ty_symbol *maker, **captured;
        } closure;
        struct {
            ty_term mask;
            ty_symbol *then, *otherwise;
            int unsettled; /* how many choices deep it is, until it has been settled */
        } choice;
    };
};

/* The conditions under which an element comes this way, as a list from the last. NULL is always. */
typedef struct ty_route {
    const struct ty_route *before;
    ty_term last, all;
    int length;
} ty_route;

/* One way through a function. */
typedef struct ty_way {
    int pc, turn;
    const ty_route *route;
    ty_symbol **registers;
    int top;              /* past the last of a varying number of results */
    uint64_t captured[4]; /* a bit for each register that a closure holds */
    struct ty_way *next;
} ty_way;

typedef struct ty_frame {
    const ty_prototype *prototype;
    ty_symbol *function;
    ty_symbols varargs, results;
    const ty_route *returned; /* the route of `results` */
    ty_way *waiting;          /* in the order of their turns */
    struct ty_loop_count *loops;
    int pc, depth;
    struct ty_frame *caller;
} ty_frame;

typedef struct {
    const void *function;
    const ty_prototype *prototype;
} ty_known_function;

typedef struct {
    lua_State *L;
    ty_arena *arena;
    int work, kept; /* on the stack: tables that anchor values until the end, and for the kernel's life */
    int kept_places;
    lua_State *pinned; /* its stack holds the objects whose identity matters */
    ty_graph graph;
    bool inlines;
    size_t inlined_terms; /* they do not count toward the limit */
    TY_LIST(ty_setting) settings;
    TY_LIST(ty_symbol *) setting_symbols;
    TY_LIST(ty_known_function) functions;
    ty_symbol nil;
    int addresses, steps;

    ty_frame *frame;
    const ty_route *route;
    jmp_buf *guess; /* set while trying one side of a choice */
    int guess_depth;

    ty_term fault; /* 0, or for an element that would raise, the place of a message among what is kept */
    bool pins_branches, met_uniform_branch;
} ty_compiler;

/* refusal.c. The formats are lua_pushfstring's, and the line is added. */

_Noreturn void ty_refuse_kernel(ty_compiler *c, const char *format, ...);
_Noreturn void ty_refuse_choices(ty_compiler *c);

/* For what plain Lua would raise too. Within a guess it is left to any element that comes this way. */
_Noreturn void ty_would_raise(ty_compiler *c, const char *format, ...);

/* Elements on the present route for which the mask holds stop the call, before anything is written. */
void ty_add_fault(ty_compiler *c, ty_term mask, const char *message);

const char *ty_symbol_type(ty_compiler *c, const ty_symbol *symbol);

/* symbols.c */

ty_symbol *ty_new_symbol(ty_compiler *c, ty_symbol symbol);
ty_symbols ty_new_symbols(ty_compiler *c, int count);
ty_symbols ty_one_symbol(ty_compiler *c, ty_symbol *symbol);
ty_symbol *ty_boolean_symbol(ty_compiler *c, ty_term mask);
ty_symbol *ty_number_symbol(ty_compiler *c, ty_number number);
ty_symbol *ty_float_symbol(ty_compiler *c, ty_term real);
ty_symbol *ty_integer_symbol(ty_compiler *c, lua_Integer value);
ty_symbol *ty_whole_symbol(ty_compiler *c, ty_term bits);
ty_symbol *ty_math_symbol(ty_compiler *c, ty_kind kind, const ty_term *lanes);
ty_symbol *ty_choose(ty_compiler *c, ty_term mask, ty_symbol *then, ty_symbol *otherwise);
ty_symbols ty_choose_each(ty_compiler *c, ty_term mask, ty_symbols then, ty_symbols otherwise);

/* What the symbol is on the present route. It is a choice only between values of different types. */
ty_symbol *ty_resolve(ty_compiler *c, ty_symbol *symbol);

/* Where it is neither nil nor false. */
ty_term ty_truth_of(ty_compiler *c, ty_symbol *symbol);

static inline int ty_lanes_of(ty_kind kind) { return (int)(TY_TYPES[kind].size / sizeof(double)); }

static inline ty_symbol *ty_symbol_at(ty_compiler *c, ty_symbols symbols, int i) {
    return i < symbols.count ? symbols.items[i] : &c->nil;
}

static inline bool ty_is_object(const ty_symbol *symbol, int type) {
    return symbol->is == TY_IS_OBJECT && symbol->object.type == type;
}

/* routes.c */

const ty_route *ty_route_with(ty_compiler *c, const ty_route *route, ty_term mask);

/* TY_TRUE or TY_FALSE if the present route decides the mask; otherwise the mask. */
ty_term ty_decide(ty_compiler *c, ty_term mask);

/* The route of either. `is_first` tells them apart. */
const ty_route *ty_join_routes(ty_compiler *c, const ty_route *first, const ty_route *second,
                               ty_term *is_first);

/* outside.c: values from outside the kernel */

/* Pops a value into the table of what is kept, and returns its place there. */
int ty_keep_value(ty_compiler *c);

ty_symbol *ty_string_symbol(ty_compiler *c, const char *text, size_t size);
const char *ty_text_of(ty_compiler *c, const ty_symbol *string, size_t *size);
void ty_push_object(ty_compiler *c, const ty_symbol *object);

/* Makes the kernel depend on which object this is. */
void ty_pin_object(ty_compiler *c, const ty_symbol *object);

/* `parent` is an object, or NULL for an argument or something kept. */
ty_symbol *ty_setting_symbol(ty_compiler *c, ty_setting_source source, const ty_symbol *parent, int key);

/* Nil if the value has none. */
ty_symbol *ty_metamethod_of(ty_compiler *c, const ty_symbol *symbol, const char *event);

/* numbers.c. Operators are named by their functions, from TY_FN_lua___add to TY_FN_lua___eq. */

ty_symbol *ty_number_operator(ty_compiler *c, ty_function_id op, ty_symbol *a, ty_symbol *b);
ty_symbol *ty_number_abs(ty_compiler *c, ty_symbol *x);

/* As math.floor or math.ceil, by TY_FN_lua_floor or TY_FN_lua_ceil. */
ty_symbol *ty_number_round(ty_compiler *c, ty_function_id rounding, ty_symbol *x);

/* Where the number is an integer or a float equal to one, whose bits it gives. */
ty_term ty_number_to_integer(ty_compiler *c, ty_number x, ty_term *bits);

/* Pushes the present value of a number, and pins it. False, with nothing pushed, if it is varying. */
bool ty_push_pinned_number(ty_compiler *c, ty_number x);

/* operations.c */

ty_symbols ty_call_operation(ty_compiler *c, ty_function_id function, ty_symbols arguments);
bool ty_operation_fits(ty_compiler *c, ty_function_id function, ty_symbols arguments);

/* By the first form, which takes one lane and gives one. */
ty_term ty_apply_to_term(ty_compiler *c, ty_function_id function, ty_term x);
ty_term ty_negate_term(ty_compiler *c, ty_term x);
ty_term ty_abs_term(ty_compiler *c, ty_term x);

/* The math operation that the value on top is, or TY_FUNCTION_COUNT. */
ty_function_id ty_operation_on_top(lua_State *L);

/* operators.c. No operand is a choice. */

ty_symbol *ty_index_symbol(ty_compiler *c, ty_symbol *container, ty_symbol *key);
ty_symbol *ty_length_of(ty_compiler *c, ty_symbol *container);

/* Any operator of numbers.c on any values. A unary one takes its operand twice. NULL if it always raises. */
ty_symbol *ty_operator(ty_compiler *c, ty_function_id op, ty_symbol *a, ty_symbol *b);

/* library.c */

/* Calls a C function, or the iterator of ipairs. No argument is a choice. */
ty_symbols ty_call_library(ty_compiler *c, ty_symbol *function, ty_symbols arguments);

/* flow.c */

/* NULL unless it is a function written in Lua. */
const ty_prototype *ty_prototype_of(ty_compiler *c, const ty_symbol *function);

/* Unless the function is written in Lua, no argument is a choice. */
ty_symbols ty_call_symbol(ty_compiler *c, ty_symbol *function, ty_symbols arguments);

/* Each of these uses up the way. */
void ty_go_to(ty_compiler *c, ty_way *way, int pc);
void ty_jump_back(ty_compiler *c, ty_way *way, int pc);
void ty_return(ty_compiler *c, ty_way *way, ty_symbols results);

/* Parts a way into that where the mask holds and that where it does not. Either may be NULL. */
void ty_branch(ty_compiler *c, ty_way *way, ty_term mask, ty_way *sides[2]);

/* A register that is not a choice. If it is one, this runs the way's instruction for each side of it,
 * which uses up the way, and returns NULL. */
ty_symbol *ty_operand(ty_compiler *c, ty_way *way, int index);

/* How many registers a way has: results can run on past those of the function. */
static inline int ty_register_count(const ty_frame *frame) { return frame->prototype->registers + 34; }

/* opcodes.c and loops.c. Each runs one instruction and uses up the way. */

void ty_run_bytecode(ty_compiler *c, ty_way *way);
void ty_start_counting(ty_compiler *c, ty_way *way, ty_bytecode i);
void ty_count_on(ty_compiler *c, ty_way *way, ty_bytecode i);
