/* Calls, and the ways through a function. The way with the earliest turn goes first, so all that will reach
 * an instruction are there, and joined, before it runs. */
#include "bindings/kernel/compiler/compiler.h"

enum {
    DEEPEST_CALL = 64,
    MOST_TERMS = 50000,
    MOST_OPEN_ROUNDS = 100, /* of a loop without a counter, in each of which some elements may leave */
};

typedef struct ty_loop_count {
    const ty_route *route;
    int rounds;
} loop_count;

static void join(ty_compiler *c, ty_way *into, const ty_way *other) {
    ty_term is_first;
    into->route = ty_join_routes(c, into->route, other->route, &is_first);
    int top = (int)ty_int_max(into->top, other->top);
    for (int i = 0; i < ty_register_count(c->frame); i++) {
        bool is_result = i < top;
        ty_symbol *first = is_result && i >= into->top ? &c->nil : into->registers[i];
        ty_symbol *second = is_result && i >= other->top ? &c->nil : other->registers[i];
        into->registers[i] = ty_choose(c, is_first, first, second);
    }
    into->top = top;
    for (size_t i = 0; i < TY_COUNT(into->captured); i++) into->captured[i] |= other->captured[i];
}

static void wait_for_turn(ty_compiler *c, ty_way *way, int pc, int turn) {
    ty_way **place = &c->frame->waiting;
    while (*place && (*place)->turn < turn) place = &(*place)->next;
    if (*place && (*place)->turn == turn) {
        join(c, *place, way);
        return;
    }
    way->pc = pc, way->turn = turn, way->next = *place;
    *place = way;
}

void ty_go_to(ty_compiler *c, ty_way *way, int pc) { wait_for_turn(c, way, pc, 2 * pc); }

static bool jumps_to(const ty_prototype *prototype, int from, int to) {
    ty_bytecode i = ty_bytecode_at(prototype, from);
    return i.op == OP_JMP && from + 1 + i.jump == to;
}

/* A loop can have several jumps back. Each waits until just after the last, so that rounds do not mix. */
void ty_jump_back(ty_compiler *c, ty_way *way, int pc) {
    int last = c->frame->prototype->code_size - 1;
    while (!jumps_to(c->frame->prototype, last, pc)) last--;
    wait_for_turn(c, way, pc, 2 * last + 1);
}

static void count_round(ty_compiler *c, const ty_way *way) {
    ty_frame *frame = c->frame;
    if (!frame->loops) frame->loops = TY_TAKE(c->arena, loop_count, frame->prototype->code_size);
    loop_count *loop = &frame->loops[way->pc];
    bool has_narrowed = way->route && loop->route && way->route->length > loop->route->length;
    loop->rounds = has_narrowed ? loop->rounds + 1 : 0;
    loop->route = way->route;
    if (loop->rounds > MOST_OPEN_ROUNDS)
        ty_refuse_kernel(
            c, "a kernel cannot have a loop whose end depends on the data; use a for loop with fixed "
               "bounds, and break when done");
}

void ty_return(ty_compiler *c, ty_way *way, ty_symbols results) {
    ty_frame *frame = c->frame;
    ty_term is_earlier = TY_FALSE;
    for (int i = 0; i < results.count; i++) results.items[i] = ty_resolve(c, results.items[i]);
    frame->returned =
        frame->results.count < 0 ? way->route : ty_join_routes(c, frame->returned, way->route, &is_earlier);
    frame->results = ty_choose_each(c, is_earlier, frame->results, results);
}

static ty_way *copy_of(ty_compiler *c, const ty_way *way) {
    ty_way *copy = TY_TAKE(c->arena, ty_way, 1);
    size_t bytes = (size_t)ty_register_count(c->frame) * sizeof(ty_symbol *);
    *copy = *way;
    copy->registers = memcpy(ty_arena_take(c->arena, bytes), way->registers, bytes);
    return copy;
}

void ty_branch(ty_compiler *c, ty_way *way, ty_term mask, ty_way *sides[2]) {
    mask = ty_decide(c, mask);
    if (ty_graph_at(&c->graph, mask)->rate == TY_UNIFORM) {
        c->met_uniform_branch = true;
        if (c->pins_branches) mask = ty_graph_pin(&c->graph, mask);
    }
    sides[0] = mask == TY_FALSE ? NULL : way;
    sides[1] = mask == TY_TRUE ? NULL : sides[0] ? copy_of(c, way) : way;
    if (!sides[0] || !sides[1]) return;
    sides[1]->route = ty_route_with(c, way->route, ty_graph_not(&c->graph, mask));
    sides[0]->route = ty_route_with(c, way->route, mask);
}

static void take_step(ty_compiler *c, ty_way *way) {
    c->frame->pc = way->pc;
    c->route = way->route;
    if (++c->steps > TY_MOST_STEPS || c->graph.terms.count - c->inlined_terms > MOST_TERMS)
        ty_refuse_kernel(
            c,
            "the kernel is too long once its loops are unrolled; use fewer rounds, and call it repeatedly");
    ty_run_bytecode(c, way);
}

/* It may be that no element comes this way with this side of a choice, so an error is not yet one. */
static void guess(ty_compiler *c, ty_way *way) {
    jmp_buf here, *const outer = c->guess;
    const int top = lua_gettop(c->L);
    if (++c->guess_depth > TY_DEEPEST_CHOICE) ty_refuse_choices(c);
    c->guess = &here;
    if (setjmp(here) == 0) take_step(c, way);
    lua_settop(c->L, top);
    c->guess = outer;
    c->guess_depth--;
}

ty_symbol *ty_operand(ty_compiler *c, ty_way *way, int index) {
    ty_symbol *value = way->registers[index] = ty_resolve(c, way->registers[index]);
    if (value->is != TY_IS_CHOICE) return value;
    ty_way *sides[2];
    ty_branch(c, way, value->choice.mask, sides);
    if (sides[0]) sides[0]->registers[index] = value->choice.then;
    if (sides[1]) sides[1]->registers[index] = value->choice.otherwise;
    for (int side = 0; side < 2; side++)
        if (sides[side]) guess(c, sides[side]);
    return NULL;
}

const ty_prototype *ty_prototype_of(ty_compiler *c, const ty_symbol *function) {
    if (function->is == TY_IS_CLOSURE) return function->closure.prototype;
    if (!ty_is_object(function, LUA_TFUNCTION)) return NULL;
    ty_push_object(c, function);
    ty_known_function found = {lua_topointer(c->L, -1), NULL};
    for (size_t i = 0; i < c->functions.count; i++)
        if (c->functions.items[i].function == found.function) found = c->functions.items[i];
    if (!found.prototype && !lua_iscfunction(c->L, -1)) {
        found.prototype = ty_read_prototype(c->L, c->arena);
        *TY_NEW_ITEM(c->arena, c->functions) = found;
    }
    return lua_pop(c->L, 1), found.prototype;
}

static ty_way *first_way(ty_compiler *c, ty_symbols arguments) {
    ty_frame *frame = c->frame;
    int parameters = frame->prototype->parameters;
    ty_way *way = TY_TAKE(c->arena, ty_way, 1);
    way->route = c->route;
    way->registers = ty_new_symbols(c, ty_register_count(frame)).items;
    for (int i = 0; i < ty_register_count(frame); i++)
        way->registers[i] = i < parameters ? ty_symbol_at(c, arguments, i) : &c->nil;
    if (arguments.count > parameters)
        frame->varargs = (ty_symbols){arguments.count - parameters, arguments.items + parameters};
    return way;
}

static ty_symbols inline_call(ty_compiler *c, ty_symbol *function, const ty_prototype *prototype,
                              ty_symbols arguments) {
    const ty_route *route = c->route;
    jmp_buf *outer_guess = c->guess;
    ty_frame frame = {prototype, function, .results = {-1, NULL}, .depth = c->frame ? c->frame->depth + 1 : 0,
                      .caller = c->frame};
    if (frame.depth == DEEPEST_CALL)
        ty_refuse_kernel(
            c,
            "a kernel cannot have calls nested %d deep, or recursion that depends on the data; use a for "
            "loop with fixed bounds",
            DEEPEST_CALL);
    c->frame = &frame, c->guess = NULL;
    for (frame.waiting = first_way(c, arguments); frame.waiting;) {
        ty_way *way = frame.waiting;
        frame.waiting = way->next;
        if (way->turn % 2) frame.pc = way->pc, count_round(c, way);
        take_step(c, way);
    }
    c->frame = frame.caller, c->guess = outer_guess, c->route = route;
    return frame.results;
}

ty_symbols ty_call_symbol(ty_compiler *c, ty_symbol *function, ty_symbols arguments) {
    if (function->is != TY_IS_CLOSURE && function->is != TY_IS_IPAIRS &&
        !ty_is_object(function, LUA_TFUNCTION)) {
        ty_symbols with_self = ty_new_symbols(c, arguments.count + 1);
        for (int i = 0; i < with_self.count; i++) with_self.items[i] = i ? arguments.items[i - 1] : function;
        arguments = with_self;
        function = ty_metamethod_of(c, function, "__call");
        if (!ty_is_object(function, LUA_TFUNCTION))
            ty_would_raise(c, "attempt to call a %s value", ty_symbol_type(c, arguments.items[0]));
    }
    const ty_prototype *prototype = ty_prototype_of(c, function);
    return prototype ? inline_call(c, function, prototype, arguments)
                     : ty_call_library(c, function, arguments);
}
