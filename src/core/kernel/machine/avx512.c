#ifdef __x86_64__
#include <immintrin.h>

#define MACHINE TY_MACHINE_AVX512
#ifdef __clang__
#define TARGET TY_TARGET_AVX512 __attribute__((min_vector_width(512)))
#else
#define TARGET TY_TARGET_AVX512
#endif
#define WIDTH 8
#define SMALLER _mm512_min_pd
#define LARGER _mm512_max_pd
#define ANY(mask) _mm512_movepi64_mask((__m512i)(mask))

#include "core/kernel/machine/machine.h"
#endif
