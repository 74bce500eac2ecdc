#include "core/draw/shader.h"

#include <stdlib.h>
#include <string.h>

static void destroy_values(void *resource) {
    ty_uniform_values *values = resource;
    for (int i = 0; i < TY_SHADER_IMAGE_LIMIT; i++) ty_release(values->images[i]);
    free(values);
}

static void destroy_shader(void *resource) {
    ty_shader *shader = resource;
    ty_release(shader->values);
    free(shader);
}

/* Gives the shader values that nothing else holds. */
static ty_status own_values(ty_shader *shader) {
    ty_uniform_values *shared = shader->values;
    if (shared && shared->resource.references == 1) return TY_OK;
    size_t size = sizeof *shared + (size_t)shader->word_count * sizeof(ty_uniform_word);
    ty_uniform_values *values = calloc(1, size);
    if (!values) return TY_NO_MEMORY;
    if (shared) memcpy(values, shared, size);
    values->resource = (ty_resource){.references = 1, .destroy = destroy_values};
    for (int i = 0; i < TY_SHADER_IMAGE_LIMIT; i++) ty_retain(values->images[i]);
    ty_release(shared);
    shader->values = values;
    return TY_OK;
}

ty_status ty_shader_create(const ty_uniform *uniforms, int count, ty_shader **shader) {
    ty_shader *made = calloc(1, sizeof *made + (size_t)count * sizeof *uniforms);
    if (!made) return TY_NO_MEMORY;
    made->resource = (ty_resource){.references = 1, .destroy = destroy_shader};
    made->uniform_count = count;
    int images = 0;
    for (int i = 0; i < count; i++) {
        int *used = uniforms[i].kind == TY_UNIFORM_IMAGE ? &images : &made->word_count;
        made->uniforms[i] = uniforms[i];
        made->uniforms[i].offset = *used;
        *used += uniforms[i].words * uniforms[i].length;
    }
    ty_status status = images > TY_SHADER_IMAGE_LIMIT ? TY_LIMIT : own_values(made);
    if (status == TY_OK)
        *shader = made;
    else
        free(made);
    return status;
}

const ty_uniform *ty_shader_find(const ty_shader *shader, const char *name) {
    for (int i = 0; i < shader->uniform_count; i++)
        if (strcmp(shader->uniforms[i].name, name) == 0) return &shader->uniforms[i];
    return NULL;
}

ty_status ty_shader_set(ty_shader *shader, const ty_uniform *uniform, int element,
                        const ty_uniform_word *words) {
    size_t at = (size_t)uniform->offset + (size_t)element * (size_t)uniform->words;
    size_t size = (size_t)uniform->words * sizeof *words;
    if (memcmp((const char *)&shader->values->words[at], (const char *)words, size) == 0) return TY_OK;
    ty_status status = own_values(shader);
    if (status == TY_OK) memcpy(&shader->values->words[at], words, size);
    return status;
}

ty_status ty_shader_set_image(ty_shader *shader, const ty_uniform *uniform, ty_image *image, int sampling) {
    ty_status status = own_values(shader);
    if (status != TY_OK) return status;
    ty_image *old = shader->values->images[uniform->offset];
    shader->values->images[uniform->offset] = ty_retain(image);
    shader->values->sampling[uniform->offset] = sampling;
    ty_release(old);
    return TY_OK;
}

void ty_shader_inherit(ty_shader *shader, const ty_shader *old) {
    const ty_uniform_values *values = old->values;
    for (int i = 0; i < shader->uniform_count; i++) {
        const ty_uniform *to = &shader->uniforms[i], *from = ty_shader_find(old, to->name);
        if (!from || from->kind != to->kind || from->words != to->words) continue;
        int length = from->length < to->length ? from->length : to->length;
        if (to->kind == TY_UNIFORM_IMAGE)
            ty_shader_set_image(shader, to, values->images[from->offset], values->sampling[from->offset]);
        else
            memcpy(&shader->values->words[to->offset], &values->words[from->offset],
                   (size_t)length * (size_t)to->words * sizeof(ty_uniform_word));
    }
}
