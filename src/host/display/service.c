#include "host/display/faces.h"
#include "host/display/pictures.h"
#include "host/display/state.h"

static const char *open_face(void *self, const void *bytes, size_t size, ty_face **face) {
    return ty_face_open(bytes, size, ((ty_display *)self)->service.default_face, face);
}

static const char *compile_shader(void *self, const char *name, const char *source, ty_shader **shader) {
    const char *reason = ty_display_start_gl(self);
    return reason ? reason : ty_programs_compile(name, source, shader);
}

static const char *prepare_canvas(void *self, ty_image *canvas) {
    ty_surface *surface;
    const char *reason = ty_display_start_gl(self);
    return reason ? reason : ty_surface_of(canvas, &surface);
}

static const char *flush(void *self) { return ty_display_flush(self); }

static const char *read_canvas(void *self, ty_image *canvas, int x, int y, ty_color *color) {
    const char *reason = ty_display_flush(self);
    if (reason) return reason;
    ty_color stored;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, ((ty_surface *)canvas->resource.device)->framebuffer);
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &stored);
    double alpha = stored.a ? stored.a : 255;
    *color = ty_color_from(stored.r / alpha, stored.g / alpha, stored.b / alpha, stored.a / 255.0);
    return NULL;
}

void ty_display_serve(ty_display *display) {
    display->service = (ty_gfx_service){.self = display,
                                        .measure_image = ty_picture_measure,
                                        .decode_image = ty_picture_decode,
                                        .open_face = open_face,
                                        .compile_shader = compile_shader,
                                        .prepare_canvas = prepare_canvas,
                                        .flush = flush,
                                        .read_canvas = read_canvas};
}
