/* What loading models needs from the host. */
#pragma once

#include "bindings/files/files.h"
#include "core/model/data.h"

typedef struct {
    const ty_files_service *files; /* where the model and the files that it names are */
    ty_path path;
    bool wants_materials;
} ty_model_request;

typedef struct ty_model_service {
    /* Fills in empty data, which the caller checks and frees either way. Returns NULL, or the reason it
     * failed, which lasts until the next call. */
    const char *(*import)(const ty_model_request *request, ty_model_data *data);
} ty_model_service;
