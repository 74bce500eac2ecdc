#ifndef __x86_64__
#define WIDE_LOOPS TY_WIDE_LOOPS_BASE
#define TARGET
#include "core/kernel/wide/loops.h"
#endif
