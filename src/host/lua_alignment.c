/* Starts Lua's code, which the build puts in a section of its own, on a cache line. Otherwise any change to
 * the program may shift it by part of a line, which moves the speed of calls into C by up to 8%. */
__asm__(".pushsection lua_text, \"ax\", %progbits\n"
        ".balign 64\n"
        ".popsection");
