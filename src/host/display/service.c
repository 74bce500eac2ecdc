#include <stdlib.h>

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

static void read_plain(const ty_image *canvas, ty_pixel_box box, ty_color *colors) {
    int width = box.right - box.left, height = box.bottom - box.top;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, ((ty_surface *)canvas->resource.device)->framebuffer);
    glReadPixels(box.left, box.top, width, height, GL_RGBA, GL_UNSIGNED_BYTE, colors);
    for (ty_color *color = colors; color < colors + (size_t)width * (size_t)height; color++) {
        double alpha = color->a;
        if (color->a % 255)
            *color = ty_color_from(color->r / alpha, color->g / alpha, color->b / alpha, alpha / 255);
    }
}

static const char *read_canvas(void *self, ty_image *canvas, int x, int y, ty_color *color) {
    const char *reason = ty_display_flush(self);
    if (!reason) read_plain(canvas, (ty_pixel_box){x, y, x + 1, y + 1}, color);
    return reason;
}

static const char *save_image(void *self, ty_image *image, const char *path) {
    if (image->pixels) return ty_picture_write_png(path, image->pixels, image->width, image->height, 4);
    const char *reason = ty_display_flush(self);
    if (reason) return reason;
    ty_color *colors = malloc((size_t)image->width * (size_t)image->height * sizeof *colors);
    if (!colors) return "not enough memory";
    read_plain(image, (ty_pixel_box){0, 0, image->width, image->height}, colors);
    reason = ty_picture_write_png(path, &colors->r, image->width, image->height, 4);
    free(colors);
    return reason;
}

void ty_display_serve(ty_display *display) {
    display->service = (ty_gfx_service){.self = display,
                                        .measure_image = ty_picture_measure,
                                        .decode_image = ty_picture_decode,
                                        .open_face = open_face,
                                        .compile_shader = compile_shader,
                                        .prepare_canvas = prepare_canvas,
                                        .flush = flush,
                                        .read_canvas = read_canvas,
                                        .save_image = save_image};
}
