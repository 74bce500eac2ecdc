/* Vector instructions, chosen at run time. Write a loop once as a TY_INLINE function, call it from one
 * wrapper for each TY_TARGET, and pick the wrapper by ty_cpu_best(). Every level gives the same bits. */
#pragma once

#include <stddef.h>

typedef enum { TY_CPU_BASE, TY_CPU_AVX2, TY_CPU_AVX512, TY_CPU_LEVELS } ty_cpu_level;

#define TY_INLINE static inline __attribute__((always_inline))

/* Starts to bring memory into the cache. GCC drops a call that only does this, unless it must be inlined. */
TY_INLINE void ty_prefetch(const void *memory, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 64) __builtin_prefetch((const char *)memory + at);
}

#ifdef __x86_64__
#define TY_TARGET_AVX2 __attribute__((target("avx2")))
#define TY_TARGET_AVX512 __attribute__((target("avx512f,avx512dq,avx512vl")))

static inline ty_cpu_level ty_cpu_best(void) {
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return TY_CPU_AVX512;
    return __builtin_cpu_supports("avx2") ? TY_CPU_AVX2 : TY_CPU_BASE;
}
#else
#define TY_TARGET_AVX2
#define TY_TARGET_AVX512

static inline ty_cpu_level ty_cpu_best(void) { return TY_CPU_BASE; }
#endif
