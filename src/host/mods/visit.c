#include "host/mods/visit.h"

#include <stdio.h>

#include "bindings/gfx/service.h"
#include "host/mods/guard.h"
#include "host/repeatable.h"

static size_t list_size(const ty_draw_list *list) {
    size_t bytes = 0;
    for (int stream = 0; stream < TY_STREAM_COUNT; stream++) bytes += list->streams[stream].size;
    return bytes;
}

/* The frame so far goes with the mod: the game must not find the list full, or wait while it is drawn. */
static void count_drawing(ty_party *mod, ty_painter *painter, size_t before) {
    size_t after = list_size(&painter->list);
    if (after > before) mod->drawn += after - before;
    if (after <= before || mod->drawn <= mod->limits->memory) return;
    char error[96];
    (void)snprintf(error, sizeof error, "what it drew in one frame passed the limit of %g MiB of memory",
                   (double)mod->limits->memory / (1 << 20));
    ty_party_stop(mod, error);
    ty_draw_list discarded = {0};
    ty_painter_swap_list(painter, &discarded);
    ty_draw_list_free(&discarded);
}

static __attribute__((noinline)) void visit_in_scope(ty_party *mod, ty_painter *painter, void (*work)(void *),
                                                     void *data) {
    size_t before = list_size(&painter->list);
    ty_paint_scope scope;
    if (ty_painter_enter(painter, &scope) != TY_OK) return;
    ty_guard_run(mod, NULL, work, data);
    ty_painter_leave(painter, scope);
    count_drawing(mod, painter, before);
}

bool ty_visit(ty_party *party, ty_party *payer, void (*work)(void *), void *data) {
    const ty_party *game = party->game;
    if (party == game) return ty_guard_run(party, payer, work, data);
    if (party->has_draw_stream != game->has_draw_stream && party->context) {
        party->has_draw_stream = game->has_draw_stream;
        ty_swap_random_stream(party->L);
    }
    ty_painter *painter = game->context->services.gfx->painter;
    if (ty_painter_is_drawing(painter)) {
        visit_in_scope(party, painter, work, data);
        return !party->stopped;
    }
    size_t before = painter->list.paints_canvas ? list_size(&painter->list) : 0;
    if (!ty_guard_run(party, NULL, work, data)) ty_painter_unwind(painter);
    if (painter->list.paints_canvas) count_drawing(party, painter, before);
    return !party->stopped;
}
