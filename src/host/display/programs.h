/* GL programs, each linked when it is first needed. Failures return their reason, which lasts until the next.
 */
#pragma once

#include <epoxy/gl.h>

#include "core/draw/draw_list.h"

/* Texture units; a user's images follow. */
enum { TY_UNIT_IMAGE, TY_UNIT_PLACES, TY_UNIT_LOOKS, TY_UNIT_USER };

/* What a variant of a shader does, as bits. */
enum { TY_FEATURE_TEXTURE = 1, TY_FEATURE_SHAPES = 2, TY_FEATURE_CUT_OUT = 4, TY_FEATURE_SETS = 8 };

typedef struct {
    GLuint name;
    GLint to_clip, pixel_scale, lens, toward_sun, sun, ambient, fog;
    GLint user[TY_UNIFORM_LIMIT];
} ty_program;

/* The variants of the built-in shader or of a user's. All zeros is the built-in one. */
typedef struct {
    char *name, *source;
    ty_program variants[TY_DRAW_CLEAR][TY_FEATURE_SETS]; /* by kind and features */
} ty_programs;

void ty_programs_free(ty_programs *programs);

/* Puts the command's program in use, with the values of the user's uniforms other than images. */
const char *ty_programs_use(ty_programs *built_in, const ty_draw_command *command,
                            const ty_program **program);

const char *ty_programs_compile(const char *name, const char *source, ty_shader **shader);
