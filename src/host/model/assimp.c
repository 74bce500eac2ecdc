#include "host/model/assimp.h"

#include <dlfcn.h>

ty_assimp_functions ty_assimp;

#define FIND(name)                                                                                           \
    if (!(ty_assimp.name = (__typeof__(name) *)dlsym(library, #name))) return dlerror();

const char *ty_assimp_load(void) {
    static void *library;
    if (!library) library = dlopen(TY_ASSIMP_LIBRARY, RTLD_LAZY);
    if (!library) return dlerror();
    TY_EACH_ASSIMP_FUNCTION(FIND)
    return NULL;
}
