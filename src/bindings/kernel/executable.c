#include "bindings/kernel/executable.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bindings/object.h"

static const ty_class EXECUTABLE;

static void release(ty_owned *owned) {
    ty_executable *pages = TY_HOLDER(owned, ty_executable, owned);
    ty_disown(owned);
    if (pages->code) munmap(pages->code, pages->size);
    pages->code = NULL;
}

static int finalize(lua_State *L) {
    ty_executable *pages = ty_check_object(L, 1, &EXECUTABLE);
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

const ty_executable *ty_push_executable(lua_State *L, const void *code, size_t size) {
    ty_executable *pages = ty_new_object(L, &EXECUTABLE);
    size_t page = (size_t)sysconf(_SC_PAGESIZE), whole = (size + page - 1) / page * page;
    ty_charge(L, whole);
    pages->size = whole;
    ty_owner *root = ty_context_of(L)->root;
    void *copy = root->dropped
                     ? MAP_FAILED
                     : mmap(NULL, whole, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED) return pages;
    pages->code = memcpy(copy, code, size);
    ty_own(root, &pages->owned, release);
    if (mprotect(copy, whole, PROT_READ | PROT_EXEC) != 0) release(&pages->owned);
    return pages;
}
