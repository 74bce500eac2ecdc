#include "host/display/textures.h"

#include <stdlib.h>

enum { SAMPLES = 4, UPLOAD_BYTES = 1 << 18 };

static const char NO_ROOM[] = "the graphics card has no room for a picture of this size";

void ty_surface_destroy(void *surface) {
    ty_surface *gone = surface;
    if (!gone) return;
    glDeleteFramebuffers(2, (GLuint[]){gone->framebuffer, gone->smooth_framebuffer});
    glDeleteRenderbuffers(3, (GLuint[]){gone->depth, gone->smooth_color, gone->smooth_depth});
    glDeleteTextures(1, &gone->texture);
    free(gone);
}

static const char *create_texture(int width, int height, bool coverage, ty_surface **surface) {
    ty_surface *made = calloc(1, sizeof *made);
    if (!made) return "not enough memory";
    made->width = width;
    made->height = height;
    glGetError();
    glGenTextures(1, &made->texture);
    glBindTexture(GL_TEXTURE_2D, made->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    /* Asking so gets the window's own byte order from Mesa, which then shows a frame by a plain copy. */
    glTexImage2D(GL_TEXTURE_2D, 0, coverage ? GL_R8 : GL_RGBA, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE,
                 NULL);
    if (coverage)
        glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, (GLint[]){GL_RED, GL_RED, GL_RED, GL_RED});
    if (glGetError() != GL_NO_ERROR) {
        ty_surface_destroy(made);
        return NO_ROOM;
    }
    *surface = made;
    return NULL;
}

const char *ty_surface_create(int width, int height, ty_surface **surface) {
    const char *reason = create_texture(width, height, false, surface);
    if (reason) return reason;
    glGenFramebuffers(1, &(*surface)->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, (*surface)->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, (*surface)->texture, 0);
    glDisable(GL_SCISSOR_TEST);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
    return NULL;
}

static GLuint attach_buffer(const ty_surface *surface, GLenum attachment, GLenum format, int samples) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, surface->width, surface->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static void copy(const ty_surface *surface, GLuint from, GLuint to) {
    int width = surface->width, height = surface->height;
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

const char *ty_surface_smooth(ty_surface *surface, bool keep) {
    if (surface->smooth) return NULL;
    if (!surface->smooth_framebuffer) {
        glGenFramebuffers(1, &surface->smooth_framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, surface->smooth_framebuffer);
        surface->smooth_color = attach_buffer(surface, GL_COLOR_ATTACHMENT0, GL_RGBA8, SAMPLES);
        surface->smooth_depth = attach_buffer(surface, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, SAMPLES);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, surface->smooth_framebuffer);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) return NO_ROOM;
    if (keep) copy(surface, surface->framebuffer, surface->smooth_framebuffer);
    surface->smooth = true;
    return NULL;
}

void ty_surface_bind(ty_surface *surface) {
    glBindFramebuffer(GL_FRAMEBUFFER, surface->smooth ? surface->smooth_framebuffer : surface->framebuffer);
    glViewport(0, 0, surface->width, surface->height);
    surface->unresolved = surface->smooth;
    surface->has_mipmaps = false;
}

void ty_surface_need_depth(ty_surface *surface) {
    if (!surface->smooth && !surface->depth)
        surface->depth = attach_buffer(surface, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 0);
}

void ty_surface_resolve(ty_surface *surface) {
    if (surface->unresolved) copy(surface, surface->smooth_framebuffer, surface->framebuffer);
    surface->unresolved = false;
}

static void premultiply(const uint8_t *restrict from, uint8_t *restrict to, size_t size) {
    for (size_t at = 0; at < size; at += 4) {
        for (size_t part = at; part < at + 3; part++)
            to[part] = (uint8_t)((from[part] * from[at + 3] + 127) / 255);
        to[at + 3] = from[at + 3];
    }
}

static void upload_rows(const ty_image *image, int top, int bottom) {
    static uint8_t band[UPLOAD_BYTES];
    size_t width = (size_t)image->width;
    if (image->kind == TY_IMAGE_COVERAGE) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, top, image->width, bottom - top, GL_RED, GL_UNSIGNED_BYTE,
                        image->pixels + (size_t)top * width);
        return;
    }
    for (int rows = (int)(UPLOAD_BYTES / (4 * width)); top < bottom; top += rows) {
        if (rows > bottom - top) rows = bottom - top;
        premultiply(image->pixels + 4 * (size_t)top * width, band, 4 * (size_t)rows * width);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, top, image->width, rows, GL_RGBA, GL_UNSIGNED_BYTE, band);
    }
}

static const char *create_copy(ty_image *image) {
    ty_surface *surface = NULL;
    const char *reason =
        ty_image_is_canvas(image)
            ? ty_surface_create(image->width, image->height, &surface)
            : create_texture(image->width, image->height, image->kind == TY_IMAGE_COVERAGE, &surface);
    if (reason) return reason;
    image->resource.device = surface;
    image->resource.free_device = ty_surface_destroy;
    if (image->pixels) ty_image_mark_changed(image, 0, image->height);
    return image->kind == TY_IMAGE_SMOOTH_CANVAS ? ty_surface_smooth(surface, true) : NULL;
}

const char *ty_surface_of(ty_image *image, ty_surface **surface) {
    const char *reason = image->resource.device ? NULL : create_copy(image);
    if (reason) return reason;
    *surface = image->resource.device;
    if (image->changed_top == image->changed_bottom) return NULL;
    glBindTexture(GL_TEXTURE_2D, (*surface)->texture);
    upload_rows(image, image->changed_top, image->changed_bottom);
    image->changed_top = image->changed_bottom = 0;
    (*surface)->has_mipmaps = false;
    return NULL;
}
