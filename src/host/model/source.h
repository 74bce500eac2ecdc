/* A model's files, as assimp reads them. */
#pragma once

#include <assimp/scene.h>

#include "host/model/child.h"
#include "host/model/gltf.h"

typedef struct {
    const ty_model_request *request;
    bool is_obj;
    ty_gltf gltf; /* zeroed unless it is glTF 2 */
    const struct aiScene *scene;
} ty_source;

const ty_source *ty_source_read(const ty_model_request *request);

/* A file that the model names, in its own words; failing that, one of that name beside the model. */
ty_wire_message ty_source_read_side_file(const ty_source *source, const char *name);

/* For a material file or a texture. */
_Noreturn void ty_source_fail_for_missing(const char *name, const char *reason);
