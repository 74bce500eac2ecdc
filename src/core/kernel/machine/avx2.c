#ifdef __x86_64__
#include <immintrin.h>

#define MACHINE TY_MACHINE_AVX2
#define TARGET TY_TARGET_AVX2
#define WIDTH 4
#define SMALLER _mm256_min_pd
#define LARGER _mm256_max_pd
#define CHOOSE(mask, a, b) _mm256_blendv_pd(b, a, mask)
#define ANY(mask) _mm256_movemask_pd((vector)(mask))

#include "core/kernel/machine/machine.h"
#endif
