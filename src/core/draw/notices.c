#include "core/draw/notices.h"

#include <string.h>

#include "core/draw/shapes.h"
#include "core/draw/text.h"

enum { MOST_BYTES = 8192 }; /* more than a screen can show */

/* Smaller on a narrow screen. */
static ty_text paragraph(const ty_painter *painter, const char *text, size_t length, double size,
                         double margin) {
    double width = painter->state->width;
    ty_text block = ty_text_defaults(painter, text, length < MOST_BYTES ? length : MOST_BYTES);
    block.font.size = round(size * ty_clamp(width / 640, 0.6, 1));
    block.wrap = ty_max(width - 2 * margin, 1);
    return block;
}

ty_status ty_draw_banner(ty_painter *painter, const char *text) {
    const double margin = 6;
    ty_text block = paragraph(painter, text, strlen(text), 14, margin);
    ty_vec2 size = {painter->state->width, ty_text_measure(&block).height + 2 * margin};
    ty_status status =
        ty_draw_rect(painter, (ty_vec3){0, 0, 0}, size, 0, (ty_ink){.color = {16, 18, 24, 215}});
    return status == TY_OK ? ty_draw_text(painter, &block, (ty_vec3){margin, margin, 0}) : status;
}

ty_status ty_draw_error_page(ty_painter *painter, const char *text) {
    double margin = round(ty_min(painter->state->width / 30, 32));
    const char *rest = strstr(text, "\nstack traceback:");
    if (!rest) rest = text + strlen(text);
    ty_text message = paragraph(painter, text, (size_t)(rest - text), 18, margin);
    ty_text traceback = paragraph(painter, rest, strlen(rest), 14, margin);
    message.color = (ty_color){255, 214, 205, 255};
    traceback.color = (ty_color){176, 164, 176, 255};
    ty_status status = ty_painter_clear(painter, (ty_color){48, 20, 30, 255});
    if (status == TY_OK) status = ty_draw_text(painter, &message, (ty_vec3){margin, margin, 0});
    if (status != TY_OK) return status;
    return ty_draw_text(painter, &traceback, (ty_vec3){margin, margin + ty_text_measure(&message).height, 0});
}
