/* What the program itself has to say on the screen, in the painter's font. */
#pragma once

#include "core/draw/painter.h"

/* A few lines on a dark strip along the top. */
ty_status ty_draw_banner(ty_painter *painter, const char *text);
/* Covers the screen with a message, and any traceback after it in a quieter colour. */
ty_status ty_draw_error_page(ty_painter *painter, const char *text);
