/* Times each form of each math operation over seeded arguments. Prints "NAME(ARGUMENTS) NANOSECONDS". */
#include <stdio.h>
#include <time.h>

#include "core/kernel/forms.h"
#include "core/math/rng.h"

enum { COUNT = 256, LANES = 2 * TY_FORM_LANES, ROUNDS = 3, LEAST_CLOCKS = CLOCKS_PER_SEC / 8000 };

#define LIST_NAME(kind, lanes) #kind,
static const char *const KIND_NAMES[] = {TY_EACH_ARGUMENT(LIST_NAME)};

static double random_lane(ty_rng *rng, ty_argument_kind kind) {
    double fraction = ty_rng_unit(rng);
    switch (kind) {
    case TY_TAKES_flag: return ty_lane_mask(fraction < 0.5);
    case TY_TAKES_order: return ty_lane_of_bits(TY_DEFAULT_ORDER);
    case TY_TAKES_integer:
    case TY_TAKES_whole:
    case TY_TAKES_ivec2:
    case TY_TAKES_ivec3: return ty_lane_of_bits(1 + (int64_t)(fraction * 3)); /* also a row or a column */
    case TY_TAKES_number: return fraction;
    default: return 2 * fraction - 1;
    }
}

static void fill_arguments(const ty_lane *lanes, const ty_form *form) {
    ty_rng rng = {1};
    for (int argument = 0; argument < TY_FORM_ARGUMENTS; argument++) {
        ty_argument_kind kind = form->arguments[argument];
        for (int lane = 0; lane < TY_ARGUMENT_LANES[kind]; lane++, lanes++)
            for (int i = 0; i < COUNT; i++) lanes->start[i] = random_lane(&rng, kind);
    }
}

static double nanoseconds(const ty_function *function, int form, const ty_lane *lanes) {
    double best = INFINITY;
    for (int round = 0, repeats = 1; round < ROUNDS;) {
        clock_t start = clock();
        for (int i = 0; i < repeats; i++) function->loop(lanes, 0, form, COUNT);
        double spent = (double)(clock() - start);
        if (spent < LEAST_CLOCKS) {
            repeats *= 2;
            continue;
        }
        best = ty_min(best, spent * 1e9 / CLOCKS_PER_SEC / repeats / COUNT);
        round++;
    }
    return best;
}

static void print_name(const ty_function *function, const ty_form *form) {
    const char *separator = "";
    printf("%s.%s(", function->scope, function->name);
    for (int i = 0; i < TY_FORM_ARGUMENTS; i++) {
        if (TY_ARGUMENT_LANES[form->arguments[i]] == 0) continue;
        printf("%s%s", separator, KIND_NAMES[form->arguments[i]]);
        separator = ",";
    }
    printf(")");
}

int main(void) {
    static double storage[LANES][COUNT + 8]; /* padded, so that lanes fall in different cache sets */
    ty_lane lanes[LANES];
    for (int i = 0; i < LANES; i++) lanes[i] = (ty_lane){storage[i], 0};
    for (const ty_function *function = TY_FUNCTIONS; function < TY_FUNCTIONS + TY_FUNCTION_COUNT; function++)
        for (int form = 0; form < function->form_count; form++) {
            fill_arguments(lanes, &function->forms[form]);
            print_name(function, &function->forms[form]);
            printf("\t%.3g\n", nanoseconds(function, form, lanes));
        }
    return 0;
}
