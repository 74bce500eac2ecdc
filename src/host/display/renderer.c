#include "host/display/renderer.h"

#include <stdlib.h>
#include <string.h>

enum {
    SPRITES_A_CALL = 16384,        /* as many as 16-bit indices reach */
    SOFTWARE_SPRITES_A_CALL = 168, /* llvmpipe is about a tenth quicker with calls of under 1,024 indices */
    CALLS_A_FLUSH = 32,            /* so that pixels are filled while later sprites are still being sent */
};

/* One submission. */
typedef struct {
    ty_renderer *renderer;
    const ty_draw_list *list;
    ty_surface *screen, *target;
    double pixel_scale;
} pass;

static void attribute(GLuint location, int count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, GL_TRUE, (GLsizei)stride, (const void *)offset);
}

#define ATTRIBUTE(location, count, gl_type, type, field, base)                                               \
    attribute(location, count, gl_type, sizeof(type), (base) + offsetof(type, field))

static void describe_triangles(const ty_renderer *renderer) {
    glBindVertexArray(renderer->arrays[TY_DRAW_TRIANGLES]);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->buffers[TY_STREAM_VERTICES]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->buffers[TY_STREAM_INDICES]);
    ATTRIBUTE(0, 3, GL_FLOAT, ty_draw_vertex, x, 0);
    ATTRIBUTE(1, 3, GL_FLOAT, ty_draw_vertex, edge_x, 0);
    ATTRIBUTE(2, 2, GL_FLOAT, ty_draw_vertex, u, 0);
    ATTRIBUTE(3, 4, GL_UNSIGNED_BYTE, ty_draw_vertex, color, 0);
    ATTRIBUTE(4, 2, GL_UNSIGNED_BYTE, ty_draw_vertex, cover, 0);
}

static GLuint create_buffer_texture(GLuint unit, GLuint buffer) {
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindBuffer(GL_TEXTURE_BUFFER, buffer);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, buffer);
    glActiveTexture(GL_TEXTURE0);
    return texture;
}

static void describe_sprites(ty_renderer *renderer) {
    static const uint16_t quad[6] = {0, 1, 2, 2, 1, 3};
    static uint16_t indices[6 * SPRITES_A_CALL];
    for (int i = 0; i < 6 * SPRITES_A_CALL; i++) indices[i] = (uint16_t)(i / 6 * 4 + quad[i % 6]);
    glBindVertexArray(renderer->arrays[TY_DRAW_SPRITES]);
    glGenBuffers(1, &renderer->sprite_indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->sprite_indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    renderer->places = create_buffer_texture(TY_UNIT_PLACES, renderer->buffers[TY_STREAM_PLACES]);
    renderer->looks = create_buffer_texture(TY_UNIT_LOOKS, renderer->buffers[TY_STREAM_LOOKS]);
}

static void describe_sampler(GLuint sampler, int mode) {
    bool nearest = mode & TY_SAMPLE_NEAREST;
    GLint filter = nearest ? GL_NEAREST : GL_LINEAR,
          wrap = mode & TY_SAMPLE_REPEAT ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    GLint mipmapped = nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, mode & TY_SAMPLE_MIPMAPS ? mipmapped : filter);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
}

void ty_renderer_open(ty_renderer *renderer) {
    bool software = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
    *renderer = (ty_renderer){.sprites_a_call = software ? SOFTWARE_SPRITES_A_CALL : SPRITES_A_CALL};
    glGenBuffers(TY_STREAM_COUNT, renderer->buffers);
    glGenVertexArrays(TY_DRAW_CLEAR, renderer->arrays);
    describe_triangles(renderer);
    describe_sprites(renderer);
    glGenSamplers(TY_SAMPLE_MODES, renderer->samplers);
    for (int mode = 0; mode < TY_SAMPLE_MODES; mode++) describe_sampler(renderer->samplers[mode], mode);
    glGenTextures(1, &renderer->white);
    glBindTexture(GL_TEXTURE_2D, renderer->white);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &TY_WHITE);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
    glDepthFunc(GL_LEQUAL);
    glFrontFace(GL_CW); /* targets are upside down, by GL's reckoning */
}

void ty_renderer_close(ty_renderer *renderer) {
    ty_programs_free(&renderer->programs);
    glDeleteTextures(3, (GLuint[]){renderer->places, renderer->looks, renderer->white});
    glDeleteSamplers(TY_SAMPLE_MODES, renderer->samplers);
    glDeleteVertexArrays(TY_DRAW_CLEAR, renderer->arrays);
    glDeleteBuffers(1, &renderer->sprite_indices);
    glDeleteBuffers(TY_STREAM_COUNT, renderer->buffers);
}

/* A buffer keeps its size from frame to frame, so that the driver can reuse its memory. */
static const char *upload_stream(const ty_stream *stream, GLuint buffer, size_t *capacity) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    if (stream->size > *capacity) {
        *capacity = stream->capacity;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)*capacity, NULL, GL_STREAM_DRAW);
    }
    void *mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)stream->size,
                                    GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!mapped) return *capacity = 0, "the graphics card has no room for what this frame draws";
    memcpy(mapped, stream->bytes, stream->size);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    return NULL;
}

static const char *bind_image(const pass *job, GLuint unit, ty_image *image, int sampling) {
    glActiveTexture(GL_TEXTURE0 + unit);
    ty_surface *surface = NULL;
    const char *reason = image ? ty_surface_of(image, &surface) : NULL;
    if (reason) return reason;
    glBindTexture(GL_TEXTURE_2D, surface ? surface->texture : job->renderer->white);
    glBindSampler(unit, job->renderer->samplers[sampling]);
    if (surface && !surface->has_mipmaps && sampling & TY_SAMPLE_MIPMAPS) {
        glGenerateMipmap(GL_TEXTURE_2D);
        surface->has_mipmaps = true;
    }
    return NULL;
}

static const char *bind_images(const pass *job, const ty_draw_command *command) {
    const ty_uniform_values *values = command->settings.values;
    for (GLuint i = 0; values && i < TY_SHADER_IMAGE_LIMIT; i++) {
        const char *reason = bind_image(job, TY_UNIT_USER + i, values->images[i], values->sampling[i]);
        if (reason) return reason;
    }
    return bind_image(job, TY_UNIT_IMAGE, command->image, command->sampling);
}

/* For colours that are multiplied by their alpha. */
static void set_blend(ty_blend blend) {
    static const GLenum factors[][4] = {
        [TY_BLEND_ALPHA] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [TY_BLEND_ADD] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
        [TY_BLEND_SUBTRACT] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
        [TY_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
        [TY_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [TY_BLEND_ERASE] = {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
        [TY_BLEND_REPLACE] = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO}};
    const GLenum *factor = factors[blend];
    glEnable(GL_BLEND);
    glBlendEquationSeparate(blend == TY_BLEND_SUBTRACT ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD, GL_FUNC_ADD);
    glBlendFuncSeparate(factor[0], factor[1], factor[2], factor[3]);
}

static void set_depth(ty_surface *target, const ty_draw_settings *settings) {
    if (settings->depth == TY_DEPTH_IGNORE) {
        glDisable(GL_DEPTH_TEST);
        return;
    }
    if (target->depth_pass != settings->depth_pass) {
        target->depth_pass = settings->depth_pass;
        ty_surface_need_depth(target);
        glDisable(GL_SCISSOR_TEST);
        glDepthMask(GL_TRUE);
        glClear(GL_DEPTH_BUFFER_BIT);
    }
    glEnable(GL_DEPTH_TEST);
    glDepthMask(settings->depth == TY_DEPTH_WRITE);
}

static void set_clip(const ty_surface *target, ty_pixel_box clip) {
    if (clip.left <= 0 && clip.top <= 0 && clip.right >= target->width && clip.bottom >= target->height) {
        glDisable(GL_SCISSOR_TEST);
        return;
    }
    glEnable(GL_SCISSOR_TEST);
    glScissor(clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top);
}

static void draw_sprites(const ty_draw_command *command, uint32_t most) {
    for (uint32_t done = 0; done < command->count; done += most) {
        uint32_t count = command->count - done < most ? command->count - done : most;
        glDrawRangeElementsBaseVertex(GL_TRIANGLES, 0, 4 * count - 1, (GLsizei)(6 * count), GL_UNSIGNED_SHORT,
                                      NULL, (GLint)(4 * (command->first + done)));
        if (done / most % CALLS_A_FLUSH == CALLS_A_FLUSH - 1) glFlush();
    }
}

static void destroy_mesh_buffer(void *buffer) {
    glDeleteBuffers(1, buffer);
    free(buffer);
}

/* One buffer holds the vertices and then the indices, as the mesh itself does. */
static const char *bind_mesh(ty_mesh *mesh) {
    GLuint *buffer = mesh->resource.device;
    if (!buffer) {
        if (!(buffer = malloc(sizeof *buffer))) return "not enough memory";
        mesh->resource.device = buffer;
        mesh->resource.free_device = destroy_mesh_buffer;
        glGenBuffers(1, buffer);
        glBindBuffer(GL_ARRAY_BUFFER, *buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)ty_mesh_bytes(mesh), mesh->vertices, GL_STATIC_DRAW);
    }
    glBindBuffer(GL_ARRAY_BUFFER, *buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, *buffer);
    ATTRIBUTE(0, 3, GL_FLOAT, ty_mesh_vertex, position, 0);
    ATTRIBUTE(1, 3, GL_FLOAT, ty_mesh_vertex, normal, 0);
    ATTRIBUTE(2, 2, GL_FLOAT, ty_mesh_vertex, uv, 0);
    ATTRIBUTE(3, 4, GL_UNSIGNED_BYTE, ty_mesh_vertex, color, 0);
    return NULL;
}

static void bind_instances(const pass *job, uint32_t first) {
    size_t base = first * sizeof(ty_mesh_instance);
    glBindBuffer(GL_ARRAY_BUFFER, job->renderer->buffers[TY_STREAM_INSTANCES]);
    for (GLuint row = 0; row < 3; row++)
        ATTRIBUTE(4 + row, 4, GL_FLOAT, ty_mesh_instance, matrix, base + row * sizeof(float[4]));
    ATTRIBUTE(7, 2, GL_FLOAT, ty_mesh_instance, stretch, base);
    ATTRIBUTE(8, 4, GL_UNSIGNED_BYTE, ty_mesh_instance, color, base);
    for (GLuint location = 4; location <= 8; location++) glVertexAttribDivisor(location, 1);
}

static void send_scene(const ty_program *program, const ty_draw_scene *scene) {
    glUniformMatrix4fv(program->lens, 1, GL_TRUE, (const float *)scene->lens);
    glUniform3fv(program->toward_sun, 1, scene->toward_sun);
    glUniform3fv(program->sun, 1, scene->sun);
    glUniform3fv(program->ambient, 1, scene->ambient);
    glUniform4fv(program->fog, 1, scene->fog);
}

static void draw_elements(size_t count, size_t offset, uint32_t instances) {
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_INT, (const void *)offset,
                            (GLsizei)instances);
}

static const char *draw_meshes(const pass *job, const ty_draw_command *command, const ty_program *program) {
    const ty_draw_scene *scenes = (const ty_draw_scene *)job->list->streams[TY_STREAM_SCENES].bytes;
    ty_mesh *mesh = command->settings.mesh;
    const char *reason = bind_mesh(mesh);
    if (reason) return reason;
    bind_instances(job, command->first);
    send_scene(program, &scenes[command->settings.scene]);
    if (mesh->convex && command->settings.depth == TY_DEPTH_TEST) glEnable(GL_CULL_FACE);
    draw_elements(mesh->index_count, mesh->vertex_count * sizeof(ty_mesh_vertex), command->count);
    glDisable(GL_CULL_FACE);
    return NULL;
}

static const char *draw(const pass *job, const ty_draw_command *command) {
    const ty_draw_settings *settings = &command->settings;
    const ty_program *program;
    const char *reason = ty_programs_use(&job->renderer->programs, command, &program);
    if (!reason) reason = bind_images(job, command);
    if (reason) return reason;
    glUniform2f(program->to_clip, 2.0F / (float)job->target->width, 2.0F / (float)job->target->height);
    glUniform1f(program->pixel_scale, settings->target ? 1 : (float)job->pixel_scale);
    set_blend(settings->blend);
    glBindVertexArray(job->renderer->arrays[settings->kind]);
    if (settings->kind == TY_DRAW_MESHES) return draw_meshes(job, command, program);
    if (settings->kind == TY_DRAW_SPRITES)
        draw_sprites(command, job->renderer->sprites_a_call);
    else
        draw_elements(command->count, command->first * sizeof(uint32_t), 1);
    return NULL;
}

static void clear(ty_color color) {
    float alpha = (float)color.a / 255, scale = alpha / 255;
    glClearBufferfv(
        GL_COLOR, 0,
        (GLfloat[]){(float)color.r * scale, (float)color.g * scale, (float)color.b * scale, alpha});
}

static void switch_target(pass *job, ty_surface *target) {
    if (target == job->target) return;
    if (job->target && job->target != job->screen) ty_surface_resolve(job->target);
    if (target) ty_surface_bind(target);
    job->target = target;
}

static const char *carry_out(pass *job, const ty_draw_command *command) {
    const ty_draw_settings *settings = &command->settings;
    ty_surface *target = job->screen;
    const char *reason = settings->target ? ty_surface_of(settings->target, &target) : NULL;
    if (reason || !target) return reason;
    switch_target(job, target);
    set_depth(target, settings);
    set_clip(target, settings->clip);
    if (settings->kind != TY_DRAW_CLEAR) return draw(job, command);
    clear(settings->clear);
    return NULL;
}

/* The next frame numbers its passes from 1 again. */
static void forget_depth(const ty_image *canvas) {
    if (canvas && canvas->resource.device) ((ty_surface *)canvas->resource.device)->depth_pass = 0;
}

const char *ty_renderer_submit(ty_renderer *renderer, const ty_draw_list *list, ty_surface *screen,
                               double pixel_scale) {
    pass job = {renderer, list, screen, NULL, pixel_scale};
    const char *reason = NULL;
    for (int i = TY_STREAM_VERTICES; i <= TY_STREAM_INSTANCES && !reason; i++)
        if (list->streams[i].size > 0)
            reason = upload_stream(&list->streams[i], renderer->buffers[i], &renderer->capacities[i]);
    for (size_t i = 0; i < ty_draw_list_length(list) && !reason; i++)
        reason = carry_out(&job, &ty_draw_list_commands(list)[i]);
    switch_target(&job, NULL);
    for (size_t i = 0; list->paints_canvas && i < ty_draw_list_length(list); i++)
        forget_depth(ty_draw_list_commands(list)[i].settings.target);
    if (screen) ty_surface_resolve(screen);
    glDisable(GL_SCISSOR_TEST);
    glFlush();
    return reason;
}
