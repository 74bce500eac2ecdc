/* Functions of libraries that load at their first use, for the files that late_libraries.cmake writes. */
#pragma once

typedef struct {
    void *address;
    const char *name, *library;
} ty_late_function;

/* Sets the address and returns it. Ends the program if the library or the function is missing. */
void *ty_find_late_function(ty_late_function *function);

/* Defines the function as a jump through its record, which at first leads to ty_call_late_function. */
#define TY_LATE_FUNCTION(name, library)                                                                      \
    __asm__(".pushsection .text\n"                                                                           \
            ".globl " name "\n"                                                                              \
            ".hidden " name "\n" name ":\n"                                                                  \
            "    leaq 1f(%rip), %r11\n"                                                                      \
            "    jmp *(%r11)\n"                                                                              \
            ".data\n"                                                                                        \
            ".balign 8\n"                                                                                    \
            "1:  .quad ty_call_late_function, 2f, 3f\n"                                                      \
            ".section .rodata.str1.1, \"aMS\", @progbits, 1\n"                                               \
            "2:  .asciz \"" name "\"\n"                                                                      \
            "3:  .asciz \"" library "\"\n"                                                                   \
            ".popsection")
