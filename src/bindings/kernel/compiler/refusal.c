#include <stdlib.h>

#include "bindings/kernel/compiler/compiler.h"

static const char *push_line(lua_State *L, const ty_frame *frame) {
    const ty_prototype *prototype = frame->prototype;
    int line = prototype->lines && frame->pc >= 0 ? prototype->lines[frame->pc] : prototype->first_line;
    return lua_pushfstring(L, "%s:%d", prototype->source, line);
}

/* Pushes the message with its line and, within a helper, the kernel's line that led there. */
static void push_located(ty_compiler *c, const char *message) {
    lua_State *L = c->L;
    const ty_frame *outermost = c->frame;
    if (!outermost) {
        lua_pushstring(L, message);
        return;
    }
    while (outermost->caller) outermost = outermost->caller;
    int top = lua_gettop(L);
    const char *line = push_line(L, c->frame);
    if (outermost == c->frame)
        lua_pushfstring(L, "%s: %s", line, message);
    else
        lua_pushfstring(L, "%s: %s (called from %s)", line, message, push_line(L, outermost));
    lua_replace(L, top + 1);
    lua_settop(L, top + 1);
}

static _Noreturn void raise_located(ty_compiler *c, const char *message) {
    if (!c->frame) ty_error(c->L, "%s", message);
    push_located(c, message);
    lua_error(c->L);
    abort(); /* not reached */
}

void ty_refuse_kernel(ty_compiler *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = lua_pushvfstring(c->L, format, arguments);
    va_end(arguments);
    raise_located(c, message);
}

void ty_refuse_choices(ty_compiler *c) {
    ty_refuse_kernel(
        c, "a value in the kernel could be any of too many tables or types; choose among numbers or vectors");
}

void ty_would_raise(ty_compiler *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = lua_pushvfstring(c->L, format, arguments);
    va_end(arguments);
    if (!c->guess) raise_located(c, message);
    ty_add_fault(c, TY_TRUE, message);
    longjmp(*c->guess, 1);
}

void ty_add_fault(ty_compiler *c, ty_term mask, const char *message) {
    ty_graph *graph = &c->graph;
    mask = ty_decide(c, mask);
    if (ty_graph_at(graph, mask)->rate == TY_UNIFORM) mask = ty_graph_pin(graph, mask);
    if (mask == TY_FALSE) return;
    push_located(c, message);
    ty_term place = ty_graph_constant(graph, ty_keep_value(c));
    c->fault = ty_graph_select(graph, ty_graph_and(graph, c->route ? c->route->all : TY_TRUE, mask), place,
                               c->fault);
}

const char *ty_symbol_type(ty_compiler *c, const ty_symbol *symbol) {
    switch (symbol->is) {
    case TY_IS_NIL: return "nil";
    case TY_IS_BOOLEAN: return "boolean";
    case TY_IS_NUMBER: return "number";
    case TY_IS_MATH: return TY_TYPES[symbol->math.kind].name;
    case TY_IS_LIST: return "table";
    case TY_IS_OBJECT: {
        ty_push_object(c, symbol);
        const char *name = ty_type_name(c->L, -1);
        return lua_pop(c->L, 1), name;
    }
    case TY_IS_CHOICE: return "value of varying type";
    default: return "function";
    }
}
