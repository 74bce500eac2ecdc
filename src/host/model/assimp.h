/* assimp's functions. The library is large, so it is loaded for the first model and not when Tycho starts. */
#pragma once

#include <assimp/cimport.h>
#include <assimp/material.h>

#define TY_EACH_ASSIMP_FUNCTION(X)                                                                           \
    X(aiImportFileEx)                                                                                        \
    X(aiGetErrorString)                                                                                      \
    X(aiAttachLogStream) X(aiGetMaterialFloatArray) X(aiGetMaterialIntegerArray) X(aiGetMaterialString)

#define TY_DECLARE_POINTER(name) __typeof__(name) *name;

typedef struct {
    TY_EACH_ASSIMP_FUNCTION(TY_DECLARE_POINTER)
} ty_assimp_functions;

extern ty_assimp_functions ty_assimp;

/* Returns NULL, or the reason it failed. */
const char *ty_assimp_load(void);
