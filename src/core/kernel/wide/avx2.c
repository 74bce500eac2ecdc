#ifdef __x86_64__
#define WIDE_LOOPS TY_WIDE_LOOPS_AVX2
#define TARGET TY_TARGET_AVX2
#include "core/kernel/wide/loops.h"
#endif
