/* Pictures, meshes, typefaces and shaders are shared by count, since a draw list outlives the script's hold
   on what it drew. Each starts with a ty_resource. */
#pragma once

#include <stddef.h>

typedef struct ty_resource {
    size_t references;
    void (*destroy)(void *resource);
    void *device; /* the renderer's copy, once it has made one */
    void (*free_device)(void *device);
} ty_resource;

/* Both take NULL. */
static inline void *ty_retain(void *resource) {
    if (resource) ((ty_resource *)resource)->references++;
    return resource;
}

static inline void ty_release(void *resource) {
    ty_resource *header = resource;
    if (!header || --header->references > 0) return;
    if (header->device) header->free_device(header->device);
    header->destroy(resource);
}
