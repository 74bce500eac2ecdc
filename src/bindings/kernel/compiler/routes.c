#include "bindings/kernel/compiler/compiler.h"

enum { FURTHEST_BACK = 64 };

static int length_of(const ty_route *route) { return route ? route->length : 0; }

const ty_route *ty_route_with(ty_compiler *c, const ty_route *route, ty_term mask) {
    if (mask == TY_TRUE) return route;
    ty_route *longer = TY_TAKE(c->arena, ty_route, 1);
    *longer = (ty_route){route, mask, route ? ty_graph_and(&c->graph, route->all, mask) : mask,
                         length_of(route) + 1};
    return longer;
}

static ty_term decide_by(const ty_graph *graph, ty_term known, ty_term mask, int depth) {
    if (known == mask) return TY_TRUE;
    if (ty_graph_opposite(graph, known, mask)) return TY_FALSE;
    const ty_term_data *data = ty_graph_at(graph, known);
    if (data->op != TY_TERM_AND || depth == 0) return mask;
    ty_term decided = decide_by(graph, data->a, mask, depth - 1);
    return decided != mask ? decided : decide_by(graph, data->b, mask, depth - 1);
}

ty_term ty_decide(ty_compiler *c, ty_term mask) {
    const ty_route *route = c->route;
    for (int i = 0; route && mask > TY_TRUE && i < FURTHEST_BACK; i++, route = route->before)
        mask = decide_by(&c->graph, route->last, mask, 3);
    return mask;
}

static const ty_route *shared_start(const ty_route *a, const ty_route *b) {
    while (a != b) {
        if (length_of(a) >= length_of(b))
            a = a->before; // NOLINT(clang-analyzer-core.NullDereference): only NULL has no length
        else
            b = b->before;
    }
    return a;
}

/* The conditions after `start`, joined from the first on, so that equal beginnings are one term. */
static ty_term conditions_after(ty_compiler *c, const ty_route *start, const ty_route *route) {
    if (!start) return route ? route->all : TY_TRUE;
    int count = length_of(route) - start->length;
    ty_term *conditions = TY_TAKE(c->arena, ty_term, count), all = TY_TRUE;
    for (int i = count; i-- > 0; route = route->before) conditions[i] = route->last;
    for (int i = 0; i < count; i++) all = ty_graph_and(&c->graph, all, conditions[i]);
    return all;
}

const ty_route *ty_join_routes(ty_compiler *c, const ty_route *first, const ty_route *second,
                               ty_term *is_first) {
    const ty_route *start = shared_start(first, second);
    ty_term a = conditions_after(c, start, first), b = conditions_after(c, start, second);
    *is_first = length_of(first) <= length_of(second) ? a : ty_graph_not(&c->graph, b);
    return ty_route_with(c, start, ty_graph_or(&c->graph, a, b));
}
