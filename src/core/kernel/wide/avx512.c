#ifdef __x86_64__
#define WIDE_LOOPS TY_WIDE_LOOPS_AVX512
#ifdef __clang__
#define TARGET TY_TARGET_AVX512 __attribute__((min_vector_width(512)))
#else
#define TARGET TY_TARGET_AVX512
#endif
#include "core/kernel/wide/loops.h"
#endif
