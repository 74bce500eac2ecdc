/* Runs a fuzzing target on the files that its arguments name. */
#include <stdio.h>

#include "fuzz.h"

int main(int argc, char **argv) {
    static uint8_t bytes[1 << 16];
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        require(file != NULL);
        size_t size = fread(bytes, 1, sizeof bytes, file);
        (void)fclose(file);
        LLVMFuzzerTestOneInput(bytes, size);
    }
    return argc > 1 ? 0 : 1;
}
