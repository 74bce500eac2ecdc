/* The numeric for loop, whose bounds are pinned. Its first three registers hold constants: the counter,
 * the limit (for integers, the rounds still to come) and the step. */
#include "bindings/kernel/compiler/compiler.h"

enum { COUNTER, LIMIT, STEP, VARIABLE };

static _Noreturn void refuse_bounds(ty_compiler *c) {
    ty_refuse_kernel(
        c, "a kernel cannot have a loop whose bounds depend on the data; loop to a fixed bound, and break "
           "when done");
}

static double real_in(ty_compiler *c, ty_way *way, int index) {
    return ty_graph_at(&c->graph, ty_resolve(c, way->registers[index])->number.real)->value;
}

static int64_t whole_in(ty_compiler *c, ty_way *way, int index) {
    return ty_lane_bits(ty_graph_at(&c->graph, ty_resolve(c, way->registers[index])->number.whole)->value);
}

static ty_symbol *float_constant(ty_compiler *c, double x) {
    return ty_float_symbol(c, ty_graph_constant(&c->graph, x));
}

/* These two find the bounds on top of the stack, and return whether there is a first round. */

static bool start_floats(ty_compiler *c, ty_symbol **registers) {
    double first = lua_tonumber(c->L, -3), limit = lua_tonumber(c->L, -2), step = lua_tonumber(c->L, -1);
    registers[COUNTER] = float_constant(c, first);
    registers[LIMIT] = float_constant(c, limit);
    registers[STEP] = float_constant(c, step);
    return !(step > 0 ? limit < first : first < limit);
}

static bool start_integers(ty_compiler *c, ty_symbol **registers) {
    int64_t first = lua_tointeger(c->L, -3), limit = lua_tointeger(c->L, -2), step = lua_tointeger(c->L, -1);
    if (!lua_isinteger(c->L, -2)) {
        double bound = step > 0 ? floor(lua_tonumber(c->L, -2)) : ceil(lua_tonumber(c->L, -2));
        if (!ty_fits_int(bound) && (bound > 0) != (step > 0)) return false;
        limit = ty_fits_int(bound) ? (int64_t)bound : step > 0 ? INT64_MAX : INT64_MIN;
    }
    if (step > 0 ? first > limit : first < limit) return false;
    uint64_t span = (uint64_t)(step > 0 ? ty_int_sub(limit, first) : ty_int_sub(first, limit));
    registers[COUNTER] = ty_integer_symbol(c, first);
    registers[LIMIT] =
        ty_integer_symbol(c, (int64_t)(span / (uint64_t)(step > 0 ? step : ty_int_sub(0, step))));
    registers[STEP] = ty_integer_symbol(c, step);
    return true;
}

void ty_start_counting(ty_compiler *c, ty_way *way, ty_bytecode i) {
    for (int k = COUNTER; k <= STEP; k++)
        if (!ty_operand(c, way, i.a + k)) return;
    ty_symbol **registers = way->registers + i.a;
    for (int k = COUNTER; k <= STEP; k++) {
        if (registers[k]->is != TY_IS_NUMBER)
            ty_would_raise(c, "the bounds of a for loop must be numbers, not a %s",
                           ty_symbol_type(c, registers[k]));
        if (!ty_push_pinned_number(c, registers[k]->number)) refuse_bounds(c);
    }
    if (lua_tonumber(c->L, -1) == 0) ty_would_raise(c, "'for' step is zero");
    bool runs = lua_isinteger(c->L, -3) && lua_isinteger(c->L, -1) ? start_integers(c, registers)
                                                                   : start_floats(c, registers);
    lua_pop(c->L, 3);
    registers[VARIABLE] = registers[COUNTER];
    ty_go_to(c, way, way->pc + 1 + (runs ? 0 : i.bx + 1));
}

static bool count_floats(ty_compiler *c, ty_way *way, int base) {
    double step = real_in(c, way, base + STEP), limit = real_in(c, way, base + LIMIT);
    double next = real_in(c, way, base + COUNTER) + step;
    way->registers[base + COUNTER] = float_constant(c, next);
    return step > 0 ? next <= limit : limit <= next;
}

static bool count_integers(ty_compiler *c, ty_way *way, int base) {
    int64_t rounds = whole_in(c, way, base + LIMIT);
    int64_t next = ty_int_add(whole_in(c, way, base + COUNTER), whole_in(c, way, base + STEP));
    way->registers[base + COUNTER] = ty_integer_symbol(c, next);
    way->registers[base + LIMIT] = ty_integer_symbol(c, ty_int_sub(rounds, 1));
    return rounds != 0;
}

/* Ways that started the loop with different bounds have joined if these are no longer constants. */
static bool is_constant(ty_compiler *c, ty_symbol *symbol) {
    ty_number x = ty_resolve(c, symbol)->number;
    return x.is_whole <= TY_TRUE &&
           ty_graph_at(&c->graph, x.is_whole ? x.whole : x.real)->rate == TY_CONSTANT;
}

void ty_count_on(ty_compiler *c, ty_way *way, ty_bytecode i) {
    for (int k = COUNTER; k <= STEP; k++)
        if (!is_constant(c, way->registers[i.a + k])) refuse_bounds(c);
    bool of_integers = ty_resolve(c, way->registers[i.a + STEP])->number.is_whole == TY_TRUE;
    bool goes_on = of_integers ? count_integers(c, way, i.a) : count_floats(c, way, i.a);
    way->registers[i.a + VARIABLE] = way->registers[i.a + COUNTER];
    ty_go_to(c, way, way->pc + 1 - (goes_on ? i.bx : 0));
}
