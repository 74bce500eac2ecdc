#include "host/late_libraries.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "host/options.h"
#include "host/report.h"

void *ty_find_late_function(ty_late_function *function) {
    void *library = dlopen(function->library, RTLD_LAZY | RTLD_GLOBAL);
    void *address = library ? dlsym(library, function->name) : NULL;
    if (!address) {
        ty_report("this needs the system's %s: %s", function->library, dlerror());
        exit(TY_EXIT_ERROR);
    }
    __atomic_store_n(&function->address, address, __ATOMIC_RELEASE);
    return address;
}

#ifdef __x86_64__
/* Finds the function whose record is in r11 and jumps to it, with the arguments as they came. */
__asm__(".pushsection .text\n"
        ".globl ty_call_late_function\n"
        ".hidden ty_call_late_function\n"
        "ty_call_late_function:\n"
        ".irp register, rax, rdi, rsi, rdx, rcx, r8, r9\n"
        "    pushq %\\register\n"
        ".endr\n"
        "    subq $128, %rsp\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
        "    movups %xmm\\n, 16 * \\n(%rsp)\n"
        ".endr\n"
        "    movq %r11, %rdi\n"
        "    call ty_find_late_function\n"
        "    movq %rax, %r11\n"
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
        "    movups 16 * \\n(%rsp), %xmm\\n\n"
        ".endr\n"
        "    addq $128, %rsp\n"
        ".irp register, r9, r8, rcx, rdx, rsi, rdi, rax\n"
        "    popq %\\register\n"
        ".endr\n"
        "    jmp *%r11\n"
        ".popsection");
#endif
