/* Fails one allocation on request. Including this is enough: the build then wraps the allocator. */
#pragma once

#include <stdbool.h>

#include "core/status.h"
#include "tests/core/support.h"

static long allocations_left = -1; /* until one fails */
static long live_blocks;           /* of the test and the core, not of libraries */

static bool allocation_fails(void) { return allocations_left >= 0 && allocations_left-- == 0; }

static void *counted(void *block) { return live_blocks += block != NULL, block; }

void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
void __real_free(void *block), __wrap_free(void *block);

void *__wrap_malloc(size_t size) { return allocation_fails() ? NULL : counted(__real_malloc(size)); }

void *__wrap_calloc(size_t count, size_t size) {
    return allocation_fails() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    if (!block) return __wrap_malloc(size);
    return allocation_fails() ? NULL : __real_realloc(block, size);
}

void __wrap_free(void *block) {
    live_blocks -= block != NULL;
    __real_free(block);
}

/* Repeats the attempt with its first allocation failing, then its second, and so on to the last. It must
 * succeed or say TY_NO_MEMORY, and free all that it took. Returns how often it was refused. */
static inline int fail_each_allocation(ty_status (*attempt)(void)) {
    int refusals = 0;
    for (long failing = 0;; failing++) {
        long before = live_blocks;
        allocations_left = failing;
        ty_status status = attempt();
        bool failed = allocations_left < 0;
        allocations_left = -1;
        assert_true(status == TY_OK || (failed && status == TY_NO_MEMORY));
        assert_int_equal(live_blocks, before);
        if (!failed) return refusals;
        refusals += status == TY_NO_MEMORY;
    }
}
