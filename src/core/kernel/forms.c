#include "core/kernel/form_loops.h"
#include "core/list.h"

#define LIST_LANES(kind, lanes) lanes,
const uint8_t TY_ARGUMENT_LANES[] = {TY_EACH_ARGUMENT(LIST_LANES)};

#define TAKES(kind) TY_JOIN(TY_TAKES_, kind)
#define LAYOUT(exists, A, B, C, D, ...) {TY_EXISTS_##exists, {TAKES(A), TAKES(B), TAKES(C), TAKES(D)}},
#define LIST_LAYOUT(kind, ...) LAYOUT(__VA_ARGS__, any, any, any, any)
const ty_result_layout TY_RESULT_LAYOUTS[] = {TY_EACH_RESULT(LIST_LAYOUT)};

int ty_form_inputs(const ty_form *form) {
    int lanes = 0;
    for (int i = 0; i < TY_FORM_ARGUMENTS; i++) lanes += TY_ARGUMENT_LANES[form->arguments[i]];
    return lanes;
}

int ty_form_outputs(const ty_form *form) {
#define LIST_OUTPUTS(kind, ...) OUTPUTS_##kind,
    static const uint8_t lanes[] = {TY_EACH_RESULT(LIST_OUTPUTS)};
    return lanes[form->result] + form->has_condition;
}

#define DESCRIBE_FORM(checked, result, A, B, C, D, E, F, ...)                                                \
    {{TAKES(A), TAKES(B), TAKES(C), TAKES(D), TAKES(E), TAKES(F)}, TY_JOIN(TY_GIVES_, result), checked},
#define FORM(result, expression, ...) DESCRIBE_FORM(false, result, __VA_ARGS__, any, any, any, any, any, any)
#define FORM_IF(condition, problem, result, expression, ...)                                                 \
    DESCRIBE_FORM(true, result, __VA_ARGS__, any, any, any, any, any, any)

#define FORMS_OF(scope, name) TY_JOIN(scope, _##name##_forms)
#define PLAIN_OF(scope, name) TY_JOIN(scope, _##name##_plain)
#define FUNCTION(scope, name, ...)                                                                           \
    static const ty_form FORMS_OF(scope, name)[] = {__VA_ARGS__};                                            \
    static void PLAIN_OF(scope, name)(const ty_lane *lanes, size_t passed, int form, size_t count) {         \
        LOOP_OF(scope, name)(lanes, passed, form, count, -1, 0);                                             \
    }
#include "core/kernel/operations.def"
#undef FUNCTION

#define TEXT(name) #name
#define FUNCTION(scope, name, ...)                                                                           \
    {TEXT(scope), #name, PLAIN_OF(scope, name), FORMS_OF(scope, name), TY_COUNT(FORMS_OF(scope, name))},
const ty_function TY_FUNCTIONS[TY_FUNCTION_COUNT] = {
#include "core/kernel/operations.def"
};
