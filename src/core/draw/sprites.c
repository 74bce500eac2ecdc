#include "core/draw/sprites.h"

#include "core/draw/looks.h"
#include "core/draw/path.h"

ty_status ty_select_sprites(ty_painter *painter, const ty_sprite *sprite, bool faded) {
    /* Opaque sprites in perspective hide what is behind them; glowing and faded ones do not. */
    bool solid = painter->state->style.blend == TY_BLEND_ALPHA && sprite->color.a == 255 && !faded;
    ty_depth depth = solid ? TY_DEPTH_WRITE : TY_DEPTH_TEST;
    ty_draw_settings settings = ty_painter_settings(
        painter, TY_DRAW_SPRITES, ty_painter_in_perspective(painter) ? depth : TY_DEPTH_IGNORE);
    painter->repeated_sprite = NULL;
    return ty_draw_list_select(&painter->list, &settings, sprite->image, sprite->sampling);
}

ty_status ty_draw_sprite(ty_painter *painter, const ty_sprite *sprite, ty_vec3 at, const void *name) {
    ty_vec4 pixel = ty_painter_project(painter, at);
    if (ty_plane_distance(0, pixel) < 0) return TY_OK;
    ty_status status = ty_reserve_sprites(painter, 1, 1);
    if (status == TY_OK && (!name || name != painter->repeated_sprite))
        status = ty_select_sprites(painter, sprite, false);
    if (status != TY_OK) return status;
    uint32_t look;
    ty_look_set(ty_add_looks(&painter->list, 1, &look), painter->state, sprite, pixel.w);
    ty_add_place(&painter->list, pixel, look);
    if (!ty_painter_in_perspective(painter)) painter->repeated_sprite = name;
    return TY_OK;
}
