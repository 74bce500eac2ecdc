#define MACHINE TY_MACHINE_BASE
#define TARGET
#define WIDTH 2

#ifdef __x86_64__
#include <emmintrin.h>
#define SMALLER _mm_min_pd
#define LARGER _mm_max_pd
#define NO_WIDE_LOOPS /* with what SSE2 lacks, most would be slower than the plain ones */
#endif

#include "core/kernel/machine/machine.h"
