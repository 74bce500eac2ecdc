/* How a sprite becomes a look and a command, for one sprite and for a crowd. */
#pragma once

#include <string.h>

#include "core/cpu.h"
#include "core/draw/sprites.h"

/* Keeps pixels' centres off the borders between texels, where rounding would make pixel art uneven. */
#define TY_CRISP_NUDGE (1.0F / 64)

typedef float ty_edges __attribute__((vector_size(16))); /* x and y of a step across, then of one down */

typedef struct {
    float cos, sin;
} ty_sprite_turn;

/* From -1/4 to 1/4 of a turn, by the Taylor series. Its last factor is bent to make the ends exact. */
TY_INLINE float ty_sine_of_turns(float turns) {
    float x = turns * (float)(2 * TY_PI), s = x * x, ss = s * s;
    float late = (1.0F / 362880 - s * (1.0F / 40800000)) * ss + (1.0F / 120 - s * (1.0F / 5040));
    return x + x * s * (s * late - 1.0F / 6);
}

/* From -1/2 to 1/2. Angles too large to have a direction, and NaN, give 0. */
TY_INLINE double ty_part_of_a_turn(double degrees) {
    double turns = (fabs(degrees) < 1e15 ? degrees : 0) * (1.0 / 360);
    return turns - (turns + 0x1.8p52 - 0x1.8p52);
}

/* Single precision is ample for a sprite's edges, and several times quicker than ty_sincos_of. */
TY_INLINE ty_sprite_turn ty_sprite_turn_of(double degrees) {
    float turns = (float)ty_part_of_a_turn(degrees), to_side = 0.25F - fabsf(turns);
    return (ty_sprite_turn){ty_sine_of_turns(to_side),
                            copysignf(ty_sine_of_turns(0.25F - fabsf(to_side)), turns)};
}

/* What a sprite's shape takes from the painter and the image. */
typedef struct {
    ty_edges unturned, quarter_turned; /* one screen unit each way, in pixels */
    ty_edges size;                     /* of the region: width twice, height twice */
    ty_edges origin;                   /* likewise, and negated */
    float nudge;
} ty_sprite_axes;

TY_INLINE ty_edges ty_edges_of(double across, double down) {
    return (ty_edges){(float)across, (float)across, (float)down, (float)down};
}

TY_INLINE ty_sprite_axes ty_sprite_axes_of(const ty_paint_state *state, const ty_sprite *sprite) {
    ty_basis basis = state->upright;
    ty_edges unit = {(float)basis.right.x, (float)basis.right.y, (float)basis.down.x, (float)basis.down.y};
    ty_edges turned = __builtin_shufflevector(unit, unit, 2, 3, 0, 1) * (ty_edges){1, 1, -1, -1};
    return (ty_sprite_axes){unit, state->in_camera ? -turned : turned,
                            ty_edges_of(sprite->region.width, sprite->region.height),
                            -ty_edges_of(sprite->origin.x, sprite->origin.y),
                            sprite->sampling & TY_SAMPLE_NEAREST ? TY_CRISP_NUDGE : 0};
}

/* Screen units to a pixel of the image, across and down. `w` is that of the sprite's place. */
TY_INLINE ty_edges ty_sprite_stretch(const ty_paint_state *state, const ty_sprite *sprite, double w) {
    ty_vec2 scale = sprite->scale;
    if (sprite->sized) {
        scale.x *= sprite->size.x * state->magnification / (w * sprite->region.width);
        scale.y *= sprite->size.y * state->magnification / (w * sprite->region.height);
    }
    return ty_edges_of(scale.x, scale.y);
}

TY_INLINE void ty_look_set_shape(ty_sprite_look *look, const ty_sprite_axes *axes, ty_sprite_turn turn,
                                 ty_edges stretch) {
    ty_edges pixel = (axes->unturned * turn.cos + axes->quarter_turned * turn.sin) * stretch;
    ty_edges edges = pixel * axes->size, back = pixel * axes->origin;
    ty_edges corner = back + __builtin_shufflevector(back, back, 2, 3, 0, 1) - axes->nudge;
    memcpy(look->edges, &edges, sizeof look->edges);
    memcpy(look->corner, &corner, sizeof look->corner);
}

TY_INLINE void ty_look_set_region(ty_sprite_look *look, const ty_sprite *sprite) {
    const ty_rect *region = &sprite->region;
    double across = 1.0 / sprite->image->width, down = 1.0 / sprite->image->height;
    float left = (float)(region->x * across), right = (float)((region->x + region->width) * across);
    float top = (float)(region->y * down), bottom = (float)((region->y + region->height) * down);
    look->region[0] = sprite->flip_x ? right : left;
    look->region[1] = sprite->flip_y ? bottom : top;
    look->region[2] = sprite->flip_x ? left : right;
    look->region[3] = sprite->flip_y ? top : bottom;
}

TY_INLINE void ty_look_set(ty_sprite_look *look, const ty_paint_state *state, const ty_sprite *sprite,
                           double w) {
    ty_sprite_axes axes = ty_sprite_axes_of(state, sprite);
    ty_sprite_turn turn =
        sprite->rotation == 0 ? (ty_sprite_turn){1, 0} : ty_sprite_turn_of(sprite->rotation);
    ty_look_set_shape(look, &axes, turn, ty_sprite_stretch(state, sprite, w));
    ty_look_set_region(look, sprite);
    look->color = sprite->color;
    look->unused = 0;
}

static inline ty_status ty_reserve_sprites(ty_painter *painter, size_t places, size_t looks) {
    ty_stream *streams = painter->list.streams;
    ty_status status = ty_stream_reserve(&streams[TY_STREAM_PLACES], places * sizeof(ty_sprite_place));
    return status == TY_OK ? ty_stream_reserve(&streams[TY_STREAM_LOOKS], looks * sizeof(ty_sprite_look))
                           : status;
}

/* `faded` if the sprite's colour is not the only one. */
ty_status ty_select_sprites(ty_painter *painter, const ty_sprite *sprite, bool faded);

/* These need room. The caller fills in the looks, of which the first has `*index`. */
static inline ty_sprite_look *ty_add_looks(ty_draw_list *list, size_t count, uint32_t *index) {
    ty_stream *stream = &list->streams[TY_STREAM_LOOKS];
    ty_sprite_look *looks = ty_stream_end(stream);
    *index = (uint32_t)(stream->size / sizeof *looks);
    stream->size += count * sizeof *looks;
    return looks;
}

static inline void ty_count_places(ty_draw_list *list, size_t count) {
    list->streams[TY_STREAM_PLACES].size += count * sizeof(ty_sprite_place);
    ty_draw_list_last(list)->count += (uint32_t)count;
}

static inline void ty_add_place(ty_draw_list *list, ty_vec4 pixel, uint32_t look) {
    if (pixel.w != 1) pixel = ty_vec4_scale(pixel, 1 / pixel.w);
    *(ty_sprite_place *)ty_stream_end(&list->streams[TY_STREAM_PLACES]) =
        (ty_sprite_place){(float)pixel.x, (float)pixel.y, (float)pixel.z, look};
    ty_count_places(list, 1);
}
