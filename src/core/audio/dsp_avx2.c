#include "core/audio/dsp.h"
#include "core/cpu.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 8
#define TARGET TY_TARGET_AVX2
#include "core/audio/dsp_loops.h"

const ty_dsp *ty_dsp_fastest(void) { return ty_cpu_best() >= TY_CPU_AVX2 ? &LOOPS : ty_dsp_portable(); }
#else
const ty_dsp *ty_dsp_fastest(void) { return ty_dsp_portable(); }
#endif
