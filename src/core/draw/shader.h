/* A user's shader as drawing sees it: its uniforms and their values. The renderer holds the program. */
#pragma once

#include "core/draw/image.h"

enum { TY_UNIFORM_LIMIT = 64, TY_UNIFORM_NAME_SIZE = 64, TY_SHADER_IMAGE_LIMIT = 8 };

/* How an image is read, as bits. */
enum { TY_SAMPLE_NEAREST = 1, TY_SAMPLE_MIPMAPS = 2, TY_SAMPLE_REPEAT = 4, TY_SAMPLE_MODES = 8 };

typedef enum {
    TY_UNIFORM_FLOAT,
    TY_UNIFORM_INT,
    TY_UNIFORM_BOOL,
    TY_UNIFORM_MATRIX, /* by columns */
    TY_UNIFORM_IMAGE,
} ty_uniform_kind;

typedef union {
    float real;
    int32_t whole;
} ty_uniform_word;

typedef struct {
    char name[TY_UNIFORM_NAME_SIZE];
    ty_uniform_kind kind;
    int words;  /* in one element: 3 for a vec3, 16 for a mat4 */
    int length; /* elements; 1 unless it is an array */
    int offset; /* into the words, or into the images */
} ty_uniform;

/* Copied before a change whenever a draw list holds it, so each draw keeps the values of its moment. */
typedef struct {
    ty_resource resource;
    ty_image *images[TY_SHADER_IMAGE_LIMIT];
    int sampling[TY_SHADER_IMAGE_LIMIT];
    ty_uniform_word words[];
} ty_uniform_values;

typedef struct {
    ty_resource resource;
    const char *source; /* the renderer's */
    ty_uniform_values *values;
    int word_count, uniform_count;
    ty_uniform uniforms[];
} ty_shader;

/* Works out the offsets, and starts every value at zero. TY_LIMIT for too many images. */
ty_status ty_shader_create(const ty_uniform *uniforms, int count, ty_shader **shader);
const ty_uniform *ty_shader_find(const ty_shader *shader, const char *name);

ty_status ty_shader_set(ty_shader *shader, const ty_uniform *uniform, int element,
                        const ty_uniform_word *words);
ty_status ty_shader_set_image(ty_shader *shader, const ty_uniform *uniform, ty_image *image, int sampling);

/* Gives a new shader the values of the old one's uniforms that have the same name and type. */
void ty_shader_inherit(ty_shader *shader, const ty_shader *old);
