#include "core/kernel/wide/wide.h"

static const ty_wide_loop *loops_for(ty_cpu_level level) {
#ifdef __x86_64__
    /* With what SSE2 lacks, most would be slower than the plain ones. */
    return level == TY_CPU_BASE ? NULL : level == TY_CPU_AVX2 ? TY_WIDE_LOOPS_AVX2 : TY_WIDE_LOOPS_AVX512;
#else
    return (void)level, TY_WIDE_LOOPS_BASE;
#endif
}

ty_wide_loop ty_best_loop(ty_function_id function, const ty_form *form, unsigned uniform,
                          ty_cpu_level level) {
    ty_wide_loop best = {.loop = TY_FUNCTIONS[function].loop};
    for (const ty_wide_loop *wide = loops_for(level); wide && wide->loop; wide++)
        if (wide->function == function && wide->result == form->result && (wide->uniform & ~uniform) == 0)
            best = *wide;
    return best;
}
