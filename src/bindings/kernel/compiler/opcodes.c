/* What each of Lua's instructions does to a way. */
#include "bindings/kernel/compiler/compiler.h"

static ty_bytecode following(const ty_compiler *c, const ty_way *way) {
    return ty_bytecode_at(c->frame->prototype, way->pc + 1);
}

static void go_on(ty_compiler *c, ty_way *way, int instructions) { ty_go_to(c, way, way->pc + instructions); }

static void set(ty_compiler *c, ty_way *way, int index, ty_symbol *value) {
    if (index >= ty_register_count(c->frame))
        ty_refuse_kernel(c, "a call in the kernel has too many results");
    if (index < 256 && way->captured[index / 64] >> index % 64 & 1)
        ty_refuse_kernel(
            c, "a kernel cannot change a local that an inner function uses; pass it as an argument");
    way->registers[index] = value;
}

/* With no value, the instruction always raises, and the way ends. */
static void give(ty_compiler *c, ty_way *way, ty_bytecode i, ty_symbol *value, int instructions) {
    if (!value) return;
    set(c, way, i.a, value);
    go_on(c, way, instructions);
}

static ty_symbol *literal(ty_compiler *c, int index) {
    const ty_literal *k = &c->frame->prototype->literals[index];
    switch (k->tag) {
    case TY_K_NIL: return &c->nil;
    case TY_K_FALSE: return ty_boolean_symbol(c, TY_FALSE);
    case TY_K_TRUE: return ty_boolean_symbol(c, TY_TRUE);
    case TY_K_INTEGER: return ty_integer_symbol(c, k->integer);
    case TY_K_FLOAT: return ty_float_symbol(c, ty_graph_constant(&c->graph, k->number));
    default: return ty_string_symbol(c, k->text, k->size);
    }
}

static ty_symbol *upvalue(ty_compiler *c, const ty_symbol *function, int index) {
    while (function->is == TY_IS_CLOSURE) {
        ty_upvalue_place place = function->closure.prototype->upvalues[index];
        if (place.in_stack) return function->closure.captured[index];
        function = function->closure.maker, index = place.index;
    }
    return ty_setting_symbol(c, TY_FROM_UPVALUE, function, index + 1);
}

static void get_from_upvalue(ty_compiler *c, ty_way *way, ty_bytecode i) {
    ty_symbol *table = ty_resolve(c, upvalue(c, c->frame->function, i.b));
    if (table->is == TY_IS_CHOICE)
        ty_refuse_kernel(c, "an inner function cannot index a local of varying type; pass it as an argument");
    give(c, way, i, ty_index_symbol(c, table, literal(c, i.c)), 1);
}

static void get(ty_compiler *c, ty_way *way, ty_bytecode i) {
    bool key_in_register = i.op == OP_GETTABLE || (i.op == OP_SELF && !i.k);
    ty_symbol *container = ty_operand(c, way, i.b);
    if (!container) return;
    ty_symbol *key = key_in_register   ? ty_operand(c, way, i.c)
                     : i.op == OP_GETI ? ty_integer_symbol(c, i.c)
                                       : literal(c, i.c);
    if (!key) return;
    if (i.op == OP_SELF) set(c, way, i.a + 1, container);
    give(c, way, i, ty_index_symbol(c, container, key), 1);
}

/* For values other than numbers, the next instruction has the operator as it was written. */
static ty_symbol *by_metamethod(ty_compiler *c, ty_way *way) {
    ty_bytecode i = following(c, way);
    ty_symbol *a = way->registers[i.a];
    ty_symbol *b = i.op == OP_MMBIN    ? way->registers[i.b]
                   : i.op == OP_MMBINI ? ty_integer_symbol(c, i.signed_b)
                                       : literal(c, i.b);
    bool flipped = i.op != OP_MMBIN && i.k;
    return ty_operator(c, TY_FN_lua___add + i.c - TY_FIRST_ARITHMETIC_EVENT, flipped ? b : a,
                       flipped ? a : b);
}

static ty_function_id operator_of(ty_opcode op) {
    if (op == OP_ADDI) return TY_FN_lua___add;
    if (op == OP_SHRI || op == OP_SHLI) return op == OP_SHRI ? TY_FN_lua___shr : TY_FN_lua___shl;
    return TY_FN_lua___add + op - (op >= OP_ADD ? OP_ADD : OP_ADDK);
}

static void arithmetic(ty_compiler *c, ty_way *way, ty_bytecode i) {
    bool is_immediate = i.op == OP_ADDI || i.op == OP_SHRI || i.op == OP_SHLI;
    ty_symbol *a = ty_operand(c, way, i.b);
    if (!a) return;
    ty_symbol *b = i.op >= OP_ADD ? ty_operand(c, way, i.c)
                   : is_immediate ? ty_integer_symbol(c, i.signed_c)
                                  : literal(c, i.c);
    if (!b) return;
    if (a->is != TY_IS_NUMBER || b->is != TY_IS_NUMBER)
        give(c, way, i, by_metamethod(c, way), 2);
    else
        give(c, way, i,
             ty_number_operator(c, operator_of(i.op), i.op == OP_SHLI ? b : a, i.op == OP_SHLI ? a : b), 2);
}

static void unary(ty_compiler *c, ty_way *way, ty_bytecode i) {
    ty_symbol *x = ty_operand(c, way, i.b);
    if (!x) return;
    if (i.op == OP_NOT)
        x = ty_boolean_symbol(c, ty_graph_not(&c->graph, ty_truth_of(c, x)));
    else if (i.op == OP_LEN)
        x = ty_length_of(c, x);
    else
        x = ty_operator(c, i.op == OP_UNM ? TY_FN_lua___unm : TY_FN_lua___bnot, x, x);
    give(c, way, i, x, 1);
}

static void jump(ty_compiler *c, ty_way *way, int from) {
    int offset = ty_bytecode_at(c->frame->prototype, from).jump;
    (offset < 0 ? ty_jump_back : ty_go_to)(c, way, from + 1 + offset);
}

/* A test is followed by the jump to take when its outcome is `k`. */
static void finish_test(ty_compiler *c, ty_way *way, ty_bytecode i, ty_symbol *outcome) {
    if (!outcome) return;
    ty_way *sides[2];
    ty_branch(c, way, ty_truth_of(c, outcome), sides);
    ty_way *jumping = sides[!i.k], *staying = sides[i.k];
    if (jumping && i.op == OP_TESTSET)
        set(c, jumping, i.a,
            outcome->is == TY_IS_BOOLEAN ? ty_boolean_symbol(c, i.k ? TY_TRUE : TY_FALSE) : outcome);
    if (staying) go_on(c, staying, 2);
    if (jumping) jump(c, jumping, jumping->pc + 1);
}

static void compare(ty_compiler *c, ty_way *way, ty_bytecode i) {
    ty_symbol *a = ty_operand(c, way, i.a);
    if (!a) return;
    ty_symbol *b = i.op <= OP_LE    ? ty_operand(c, way, i.b)
                   : i.op == OP_EQK ? literal(c, i.b)
                   : i.c            ? ty_float_symbol(c, ty_graph_constant(&c->graph, i.signed_b))
                                    : ty_integer_symbol(c, i.signed_b);
    if (!b) return;
    ty_function_id op = i.op == OP_LT || i.op == OP_LTI || i.op == OP_GTI   ? TY_FN_lua___lt
                        : i.op == OP_LE || i.op == OP_LEI || i.op == OP_GEI ? TY_FN_lua___le
                                                                            : TY_FN_lua___eq;
    finish_test(c, way, i, i.op >= OP_GTI ? ty_operator(c, op, b, a) : ty_operator(c, op, a, b));
}

/* A negative count means all up to the top. */
static ty_symbols take_registers(ty_compiler *c, ty_way *way, int first, int count) {
    ty_symbols values = ty_new_symbols(c, count < 0 ? way->top - first : count);
    memcpy(values.items, way->registers + first, (size_t)values.count * sizeof(ty_symbol *));
    way->top = 0;
    return values;
}

static void give_all(ty_compiler *c, ty_way *way, int first, int wanted, ty_symbols values) {
    for (int k = 0; k < (wanted < 0 ? values.count : wanted); k++)
        set(c, way, first + k, ty_symbol_at(c, values, k));
    way->top = wanted < 0 ? first + values.count : 0;
    go_on(c, way, 1);
}

static void call(ty_compiler *c, ty_way *way, ty_bytecode i) {
    int count = i.op == OP_TFORCALL ? 2 : i.b ? i.b - 1 : way->top - i.a - 1;
    ty_symbol *function = ty_operand(c, way, i.a);
    if (!function) return;
    for (int k = ty_prototype_of(c, function) ? 0 : count; k > 0; k--)
        if (!ty_operand(c, way, i.a + k)) return;
    ty_symbols results = ty_call_symbol(c, function, take_registers(c, way, i.a + 1, count));
    if (results.count < 0) return;
    if (i.op == OP_TAILCALL)
        ty_return(c, way, results);
    else if (i.op == OP_TFORCALL)
        give_all(c, way, i.a + 4, i.c, results);
    else
        give_all(c, way, i.a, i.c - 1, results);
}

static void iterate(ty_compiler *c, ty_way *way, ty_bytecode i) {
    ty_symbol *control = ty_resolve(c, way->registers[i.a + 4]);
    if (control->is == TY_IS_CHOICE)
        ty_refuse_kernel(c,
                         "a kernel cannot have a loop whose end depends on the data; use a numeric for, and "
                         "break when done");
    way->registers[i.a + 2] = control;
    go_on(c, way, 1 - (control->is == TY_IS_NIL ? 0 : i.bx));
}

/* A table constructor is the only place that has this instruction, so nothing else holds the list yet. */
static void extend_list(ty_compiler *c, ty_way *way, ty_bytecode i) {
    ty_symbols old = ty_resolve(c, way->registers[i.a])->list;
    ty_symbols added = take_registers(c, way, i.a + 1, i.b ? i.b : -1),
               all = ty_new_symbols(c, old.count + added.count);
    for (int k = 0; k < all.count; k++)
        all.items[k] = k < old.count ? old.items[k] : added.items[k - old.count];
    give(c, way, i, ty_new_symbol(c, (ty_symbol){TY_IS_LIST, .list = all}), 1 + i.k);
}

/* It takes the values of the locals that it uses, which from now on must not change. */
static void make_closure(ty_compiler *c, ty_way *way, ty_bytecode i) {
    const ty_prototype *prototype = &c->frame->prototype->children[i.bx];
    ty_symbol **captured = ty_new_symbols(c, prototype->upvalue_count).items;
    set(c, way, i.a,
        ty_new_symbol(c, (ty_symbol){TY_IS_CLOSURE, .closure = {prototype, c->frame->function, captured}}));
    for (int k = 0; k < prototype->upvalue_count; k++) {
        ty_upvalue_place place = prototype->upvalues[k];
        if (!place.in_stack) continue;
        captured[k] = way->registers[place.index];
        way->captured[place.index / 64] |= UINT64_C(1) << place.index % 64;
    }
    go_on(c, way, 1);
}

static void end_scope(ty_compiler *c, ty_way *way, ty_bytecode i) {
    for (int k = i.a; k < c->frame->prototype->registers; k++)
        way->captured[k / 64] &= ~(UINT64_C(1) << k % 64);
    go_on(c, way, 1);
}

static _Noreturn void refuse_instruction(ty_compiler *c, ty_bytecode i) {
    switch (i.op) {
    case OP_SETUPVAL:
        ty_refuse_kernel(c,
                         "a kernel cannot store to an upvalue; return the value instead, and add it up with "
                         "array:sum or kernel:count");
    case OP_SETTABUP:
        ty_refuse_kernel(
            c, "a kernel cannot store to a table or a global; use a local, and return the value instead");
    case OP_SETTABLE:
    case OP_SETI:
    case OP_SETFIELD:
        ty_refuse_kernel(
            c, "a kernel cannot store to a table or a field; use a local, and return the value instead "
               "(for a vector, v = v:with_x(x))");
    case OP_CONCAT: ty_refuse_kernel(c, "a kernel cannot join text; do that outside the kernel");
    case OP_TBC:
    case OP_TFORPREP: ty_refuse_kernel(c, "a kernel cannot have a variable to be closed; use a plain local");
    default: ty_refuse_kernel(c, "a kernel cannot use Lua's instruction %d", (int)i.op);
    }
}

/* The value of an instruction that reads no more than one register, and cannot go wrong; NULL for others. */
static ty_symbol *simple_value(ty_compiler *c, ty_way *way, ty_bytecode i) {
    switch (i.op) {
    case OP_MOVE: return way->registers[i.b];
    case OP_LOADI: return ty_integer_symbol(c, i.signed_bx);
    case OP_LOADF: return ty_float_symbol(c, ty_graph_constant(&c->graph, i.signed_bx));
    case OP_LOADK: return literal(c, i.bx);
    case OP_LOADKX: return literal(c, following(c, way).ax);
    case OP_LOADFALSE:
    case OP_LFALSESKIP: return ty_boolean_symbol(c, TY_FALSE);
    case OP_LOADTRUE: return ty_boolean_symbol(c, TY_TRUE);
    case OP_GETUPVAL: return upvalue(c, c->frame->function, i.b);
    case OP_NEWTABLE: return ty_new_symbol(c, (ty_symbol){TY_IS_LIST, .list = ty_new_symbols(c, 0)});
    default: return NULL;
    }
}

static void step_control(ty_compiler *c, ty_way *way, ty_bytecode i) {
    switch (i.op) {
    case OP_JMP: jump(c, way, way->pc); break;
    case OP_TEST: finish_test(c, way, i, ty_operand(c, way, i.a)); break;
    case OP_TESTSET: finish_test(c, way, i, ty_operand(c, way, i.b)); break;
    case OP_CALL:
    case OP_TAILCALL:
    case OP_TFORCALL: call(c, way, i); break;
    case OP_RETURN: ty_return(c, way, take_registers(c, way, i.a, i.b - 1)); break;
    case OP_RETURN0:
    case OP_RETURN1: ty_return(c, way, take_registers(c, way, i.a, i.op == OP_RETURN1)); break;
    case OP_FORPREP: ty_start_counting(c, way, i); break;
    case OP_FORLOOP: ty_count_on(c, way, i); break;
    case OP_TFORLOOP: iterate(c, way, i); break;
    case OP_TFORPREP:
        if (ty_truth_of(c, way->registers[i.a + 3]) != TY_FALSE) refuse_instruction(c, i);
        go_on(c, way, 1 + i.bx);
        break;
    case OP_LOADNIL: give_all(c, way, i.a, i.b + 1, (ty_symbols){0}); break;
    case OP_VARARG: give_all(c, way, i.a, i.c - 1, c->frame->varargs); break;
    case OP_VARARGPREP: go_on(c, way, 1); break;
    case OP_GETTABUP: get_from_upvalue(c, way, i); break;
    case OP_SETLIST: extend_list(c, way, i); break;
    case OP_CLOSURE: make_closure(c, way, i); break;
    case OP_CLOSE: end_scope(c, way, i); break;
    default: refuse_instruction(c, i);
    }
}

void ty_run_bytecode(ty_compiler *c, ty_way *way) {
    ty_bytecode i = ty_bytecode_at(c->frame->prototype, way->pc);
    ty_symbol *value = simple_value(c, way, i);
    if (value)
        give(c, way, i, value, i.op == OP_LOADKX || i.op == OP_LFALSESKIP || i.op == OP_NEWTABLE ? 2 : 1);
    else if ((i.op >= OP_GETTABLE && i.op <= OP_GETFIELD) || i.op == OP_SELF)
        get(c, way, i);
    else if (i.op >= OP_ADDI && i.op <= OP_SHR)
        arithmetic(c, way, i);
    else if (i.op >= OP_UNM && i.op <= OP_LEN)
        unary(c, way, i);
    else if (i.op >= OP_EQ && i.op <= OP_GEI)
        compare(c, way, i);
    else
        step_control(c, way, i);
}
