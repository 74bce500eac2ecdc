#include "core/kernel/usual.h"

/* Such as the squared length of a unit axis. A script's own number is too likely to change. */
static bool divides_by_one(const ty_graph *graph, ty_term_op op, ty_term divisor) {
    if (op != TY_TERM_DIV) return false;
    const ty_term_data *data = ty_graph_at(graph, divisor);
    return data->rate == TY_UNIFORM && data->op == TY_TERM_MAX && data->value == 1;
}

/* A doubt is computed for every strip, which would undo the skipping of a branch. And where the divider sets
 * the pace, the care costs nothing. */
static bool is_simpler(const ty_graph *graph, const ty_schedule *schedule) {
    enum { STEPS_DURING_A_DIVISION = 6, MOST_STEPS = 2000 };
    if (schedule->steps.count > MOST_STEPS) return false; /* not worth twice the memory */
    bool assumes = false;
    size_t divisions = 0;
    for (size_t i = 0; i < schedule->steps.count; i++) {
        const ty_step *step = &schedule->steps.items[i];
        if (step->guard) return false;
        if (ty_graph_at(graph, step->to)->is_rare || divides_by_one(graph, step->op, step->operands[1]))
            assumes = true;
        else
            divisions += step->op == TY_TERM_DIV || step->op == TY_TERM_SQRT;
    }
    return assumes && divisions * STEPS_DURING_A_DIVISION < schedule->steps.count;
}

static ty_term copy_binary(ty_graph *usual, const ty_term_data *data, ty_term a, ty_term b) {
    if (divides_by_one(usual, data->op, b)) b = ty_graph_pin(usual, b);
    ty_term copy = ty_graph_binary(usual, data->op, a, b);
    if (!data->is_rare || ty_graph_at(usual, copy)->rate != TY_VARYING) return copy;
    return usual->terms.items[copy].is_doubt = true, TY_FALSE;
}

/* A call's results follow it, and are copied with it. */
static void copy_call(ty_graph *usual, const ty_graph *graph, const ty_term_data *call, const ty_term *copies,
                      ty_term *results) {
    ty_term inputs[TY_FORM_LANES];
    for (int i = 0; i < ty_form_inputs(ty_form_of_call(call)); i++)
        inputs[i] = copies[graph->operands.items[call->c + (uint32_t)i]];
    ty_graph_call(usual, (ty_function_id)call->a, (int)call->b, inputs, results);
}

const ty_kernel_output *ty_usual_case(ty_graph *usual, const ty_graph *graph, const ty_schedule *schedule,
                                      const ty_kernel_output *outputs, size_t count) {
    if (!is_simpler(graph, schedule)) return NULL;
    ty_graph_start(usual, graph->arena);
    ty_term *copies = TY_TAKE(graph->arena, ty_term, graph->terms.count);
    for (ty_term term = 0; term < graph->terms.count; term++) {
        const ty_term_data *data = ty_graph_at(graph, term);
        if (!schedule->needed[term] && data->op != TY_TERM_INPUT) continue;
        switch (data->op) {
        case TY_TERM_CONSTANT: copies[term] = ty_graph_constant(usual, data->value); break;
        case TY_TERM_INPUT: copies[term] = ty_graph_input(usual, data->value); break;
        case TY_TERM_STREAM: copies[term] = ty_graph_stream(usual, (int)data->a, (int)data->b); break;
        case TY_TERM_CALL: copy_call(usual, graph, data, copies, &copies[term + 1]); break;
        case TY_TERM_RESULT: break;
        case TY_TERM_SELECT:
            copies[term] = ty_graph_select(usual, copies[data->c], copies[data->a], copies[data->b]);
            break;
        default: copies[term] = copy_binary(usual, data, copies[data->a], copies[data->b]);
        }
    }
    ty_kernel_output *copied = TY_TAKE(graph->arena, ty_kernel_output, count);
    for (size_t i = 0; i < count; i++)
        copied[i] = (ty_kernel_output){copies[outputs[i].term], copies[outputs[i].stream]};
    return copied;
}
