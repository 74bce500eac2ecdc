#include "host/display/programs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/embedded.h"
#include "core/list.h"
#include "core/utf8.h"
#include "host/display/shader_log.h"

extern const ty_embedded_file ty_embedded_shaders[];

typedef struct {
    ty_draw_kind kind;
    int features;
} variant;

static char failure[4096];

static const char *text_of(const char *file) { return ty_embedded_find(ty_embedded_shaders, file)->data; }

static const char *explain(const ty_programs *programs, const char *log) {
    ty_shader_log_explain(log, programs->name ? programs->name : "Tycho's own shader",
                          programs->source ? programs->source : "", failure, sizeof failure);
    return failure;
}

static const char *attach_stage(const ty_programs *programs, GLuint program, GLenum type, const char **parts,
                                int count) {
    GLuint stage = glCreateShader(type);
    glShaderSource(stage, count, parts, NULL);
    glCompileShader(stage);
    GLint compiled;
    char log[2048] = "";
    glGetShaderiv(stage, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        glAttachShader(program, stage);
    else
        glGetShaderInfoLog(stage, sizeof log, NULL, log);
    glDeleteShader(stage);
    return compiled ? NULL : explain(programs, log);
}

static const char *link_variant(const ty_programs *programs, variant wanted, GLuint program) {
    static const char *const kinds[] = {"TRIANGLES", "SPRITES", "MESHES"};
    char head[160];
    snprintf(head, sizeof head, "#version 330 core\n#define TY_%s\n%s%s%s%s", kinds[wanted.kind],
             wanted.features & TY_FEATURE_TEXTURE ? "#define TY_TEXTURED\n" : "",
             wanted.features & TY_FEATURE_SHAPES ? "#define TY_SHAPES\n" : "",
             wanted.features & TY_FEATURE_CUT_OUT ? "#define TY_CUT_OUT\n" : "",
             programs->source ? "#define TY_EFFECT\n" : "");
    const char *vertex[] = {head, text_of("vertex.glsl")};
    const char *fragment[] = {head,
                              text_of("effect.glsl"),
                              "#line 1\n",
                              programs->source ? programs->source : "",
                              "\n#line 1000000\n",
                              text_of("fragment.glsl")};
    const char *reason = attach_stage(programs, program, GL_FRAGMENT_SHADER, fragment, TY_COUNT(fragment));
    if (!reason) reason = attach_stage(programs, program, GL_VERTEX_SHADER, vertex, TY_COUNT(vertex));
    if (reason) return reason;
    GLint linked;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return NULL;
    char log[2048] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return explain(programs, log);
}

static const char *create_variant(const ty_programs *programs, variant wanted, ty_program *program) {
    GLuint name = glCreateProgram();
    const char *reason = link_variant(programs, wanted, name);
    if (reason) {
        glDeleteProgram(name);
        return reason;
    }
    *program = (ty_program){.name = name,
                            .to_clip = glGetUniformLocation(name, "ty_to_clip"),
                            .pixel_scale = glGetUniformLocation(name, "ty_pixel_scale"),
                            .lens = glGetUniformLocation(name, "ty_lens"),
                            .toward_sun = glGetUniformLocation(name, "ty_toward_sun"),
                            .sun = glGetUniformLocation(name, "ty_sun"),
                            .ambient = glGetUniformLocation(name, "ty_ambient"),
                            .fog = glGetUniformLocation(name, "ty_fog")};
    glUseProgram(name);
    glUniform1i(glGetUniformLocation(name, "ty_places"), TY_UNIT_PLACES);
    glUniform1i(glGetUniformLocation(name, "ty_looks"), TY_UNIT_LOOKS);
    return NULL;
}

static void locate_uniforms(ty_program *program, const ty_shader *shader) {
    for (int i = 0; i < shader->uniform_count; i++)
        program->user[i] = glGetUniformLocation(program->name, shader->uniforms[i].name);
}

static void send_uniform(GLint location, const ty_uniform *uniform, const ty_uniform_values *values) {
    if (uniform->kind == TY_UNIFORM_IMAGE) {
        glUniform1i(location, TY_UNIT_USER + uniform->offset);
        return;
    }
    const ty_uniform_word *words = &values->words[uniform->offset];
    if (uniform->kind == TY_UNIFORM_MATRIX) {
        (uniform->words == 9 ? glUniformMatrix3fv : glUniformMatrix4fv)(location, uniform->length, GL_FALSE,
                                                                        &words->real);
    } else if (uniform->kind == TY_UNIFORM_FLOAT) {
        const PFNGLUNIFORM1FVPROC send[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
        send[uniform->words - 1](location, uniform->length, &words->real);
    } else {
        const PFNGLUNIFORM1IVPROC send[] = {glUniform1iv, glUniform2iv, glUniform3iv};
        send[uniform->words - 1](location, uniform->length, &words->whole);
    }
}

static int features_of(const ty_draw_command *command) {
    const ty_draw_settings *settings = &command->settings;
    int features = command->image || settings->shader ? TY_FEATURE_TEXTURE : 0;
    if (features && settings->depth == TY_DEPTH_WRITE) features |= TY_FEATURE_CUT_OUT;
    return command->has_shapes ? features | TY_FEATURE_SHAPES : features;
}

const char *ty_programs_use(ty_programs *built_in, const ty_draw_command *command,
                            const ty_program **program) {
    const ty_draw_settings *settings = &command->settings;
    const ty_shader *shader = settings->shader;
    ty_programs *programs = shader ? shader->resource.device : built_in;
    variant wanted = {settings->kind, features_of(command)};
    ty_program *found = &programs->variants[wanted.kind][wanted.features];
    if (!found->name) {
        const char *reason = create_variant(programs, wanted, found);
        if (reason) return reason;
        if (shader) locate_uniforms(found, shader);
    }
    glUseProgram(found->name);
    for (int i = 0; shader && i < shader->uniform_count; i++)
        send_uniform(found->user[i], &shader->uniforms[i], settings->values);
    *program = found;
    return NULL;
}

void ty_programs_free(ty_programs *programs) {
    for (int kind = 0; kind < TY_DRAW_CLEAR; kind++)
        for (int i = 0; i < TY_FEATURE_SETS; i++) glDeleteProgram(programs->variants[kind][i].name);
    free(programs->name);
    free(programs->source);
}

static void destroy_programs(void *programs) {
    ty_programs_free(programs);
    free(programs);
}

static bool describe_uniform(GLenum type, ty_uniform *uniform) {
    static const struct {
        GLenum type;
        ty_uniform_kind kind;
        int words;
    } known[] = {{GL_FLOAT, TY_UNIFORM_FLOAT, 1},       {GL_FLOAT_VEC2, TY_UNIFORM_FLOAT, 2},
                 {GL_FLOAT_VEC3, TY_UNIFORM_FLOAT, 3},  {GL_FLOAT_VEC4, TY_UNIFORM_FLOAT, 4},
                 {GL_INT, TY_UNIFORM_INT, 1},           {GL_INT_VEC2, TY_UNIFORM_INT, 2},
                 {GL_INT_VEC3, TY_UNIFORM_INT, 3},      {GL_BOOL, TY_UNIFORM_BOOL, 1},
                 {GL_FLOAT_MAT3, TY_UNIFORM_MATRIX, 9}, {GL_FLOAT_MAT4, TY_UNIFORM_MATRIX, 16},
                 {GL_SAMPLER_2D, TY_UNIFORM_IMAGE, 1}};
    for (size_t i = 0; i < TY_COUNT(known); i++) {
        if (known[i].type != type) continue;
        uniform->kind = known[i].kind;
        uniform->words = known[i].words;
        return uniform->kind != TY_UNIFORM_IMAGE || uniform->length == 1;
    }
    return false;
}

static const char *refuse(const ty_programs *programs, const char *uniform, const char *why) {
    snprintf(failure, sizeof failure, "%s: uniform '%s' %s", programs->name, uniform, why);
    return failure;
}

static const char *list_uniforms(const ty_programs *programs, GLuint program, ty_uniform *uniforms,
                                 int *count) {
    GLint active;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &active);
    for (GLuint i = 0; i < (GLuint)active; i++) {
        ty_uniform uniform = {0};
        GLenum type;
        GLsizei length;
        glGetActiveUniform(program, i, sizeof uniform.name, &length, &uniform.length, &type, uniform.name);
        if (strncmp(uniform.name, "ty_", 3) == 0 || strncmp(uniform.name, "gl_", 3) == 0) continue;
        if (length == sizeof uniform.name - 1) return refuse(programs, uniform.name, "has too long a name");
        if (length > 3 && strcmp(uniform.name + length - 3, "[0]") == 0) uniform.name[length - 3] = '\0';
        if (!describe_uniform(type, &uniform) || glGetUniformLocation(program, uniform.name) < 0)
            return refuse(programs, uniform.name, "is of a type that scripts cannot set");
        if (*count == TY_UNIFORM_LIMIT) return refuse(programs, uniform.name, "is past the limit of 64");
        uniforms[(*count)++] = uniform;
    }
    return NULL;
}

/* Those that the source gives, as in `uniform float amount = 0.5;`. */
static void read_initial_values(ty_shader *shader, GLuint program, const ty_uniform *uniform) {
    for (int element = 0; element < uniform->length && uniform->kind != TY_UNIFORM_IMAGE; element++) {
        char name[TY_UNIFORM_NAME_SIZE + 16];
        snprintf(name, sizeof name, element ? "%s[%d]" : "%s", uniform->name, element);
        GLint location = glGetUniformLocation(program, name);
        ty_uniform_word *words = &shader->values->words[uniform->offset + element * uniform->words];
        if (uniform->kind == TY_UNIFORM_INT || uniform->kind == TY_UNIFORM_BOOL)
            glGetUniformiv(program, location, &words->whole);
        else
            glGetUniformfv(program, location, &words->real);
    }
}

static const char *create_shader(ty_programs *programs, ty_shader **shader) {
    if (!programs->name || !programs->source) return "not enough memory";
    variant fullest = {TY_DRAW_TRIANGLES, TY_FEATURE_TEXTURE | TY_FEATURE_SHAPES};
    ty_program *first = &programs->variants[fullest.kind][fullest.features];
    ty_uniform uniforms[TY_UNIFORM_LIMIT];
    int count = 0;
    const char *reason = create_variant(programs, fullest, first);
    if (!reason) reason = list_uniforms(programs, first->name, uniforms, &count);
    if (reason) return reason;
    ty_status status = ty_shader_create(uniforms, count, shader);
    if (status != TY_OK)
        return status == TY_LIMIT ? "a shader may have at most 8 images" : "not enough memory";
    locate_uniforms(first, *shader);
    for (int i = 0; i < count; i++) read_initial_values(*shader, first->name, &(*shader)->uniforms[i]);
    (*shader)->source = programs->source;
    (*shader)->resource.device = programs;
    (*shader)->resource.free_device = destroy_programs;
    return NULL;
}

const char *ty_programs_compile(const char *name, const char *source, ty_shader **shader) {
    ty_programs *programs = calloc(1, sizeof *programs);
    if (!programs) return "not enough memory";
    programs->name = strdup(name);
    programs->source = strdup(source + ty_byte_order_mark(source, strlen(source)));
    const char *reason = create_shader(programs, shader);
    if (reason) destroy_programs(programs);
    return reason;
}
