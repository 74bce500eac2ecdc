#include "bindings/kernel/executable.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bindings/object.h"

static const ty_class EXECUTABLE;

static void release(ty_owned *owned) {
    ty_executable *pages = TY_HOLDER(owned, ty_executable, owned);
    ty_disown(owned);
    if (pages->code) munmap(pages->code, pages->size);
    pages->code = NULL, pages->is_ending = true;
}

static int finalize(lua_State *L) {
    ty_executable *pages = ty_check_object(L, 1, &EXECUTABLE);
    if (!pages->is_ending) {
        pages->is_ending = true;
        lua_getmetatable(L, 1);
        return lua_setmetatable(L, 1), 0; /* asks to be finalized again */
    }
    ty_refund(L, pages->size);
    release(&pages->owned);
    pages->size = 0;
    return 0;
}

static const ty_class EXECUTABLE = {
    .name = "machine code",
    .size = sizeof(ty_executable),
    .metamethods = (const luaL_Reg[]){{"__gc", finalize}, {0}},
};

static void *map_copy(const void *code, size_t size) {
    void *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED) return NULL;
    if (mprotect(memcpy(copy, code, size), size, PROT_READ | PROT_EXEC) == 0) return copy;
    return munmap(copy, size), NULL;
}

bool ty_system_runs_code(void) {
    static atomic_bool has_run;
    void *trial = has_run ? NULL : map_copy("", 1);
    if (trial) munmap(trial, 1), has_run = true;
    return has_run;
}

const ty_executable *ty_push_executable(lua_State *L, const void *code, size_t size) {
    ty_executable *pages = ty_new_object(L, &EXECUTABLE);
    size_t page = (size_t)sysconf(_SC_PAGESIZE), whole = (size + page - 1) / page * page;
    ty_charge(L, whole);
    pages->size = whole;
    ty_owner *root = ty_context_of(L)->root;
    if (!root->dropped) pages->code = map_copy(code, size);
    if (pages->code) ty_own(root, &pages->owned, release);
    return pages;
}
