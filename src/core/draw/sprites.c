#include "core/draw/sprites.h"

#include "core/cpu.h"
#include "core/draw/path.h"
#include "core/math/angle.h"

/* Keeps pixels' centres off the borders between texels, where rounding would make pixel art uneven. */
#define CRISP_NUDGE (1.0 / 64)

int ty_sheet_frames(const ty_image *image, ty_vec2 frame_size) {
    return (int)(image->width / frame_size.x) * (int)(image->height / frame_size.y);
}

ty_rect ty_sheet_frame(const ty_image *image, ty_vec2 frame_size, int index) {
    int columns = (int)(image->width / frame_size.x), row = index / columns;
    return (ty_rect){(index % columns) * frame_size.x, row * frame_size.y, frame_size.x, frame_size.y};
}

static inline void set_region(ty_sprite_look *look, const ty_sprite *sprite) {
    const ty_rect *region = &sprite->region;
    double across = 1.0 / sprite->image->width, down = 1.0 / sprite->image->height;
    float left = (float)(region->x * across), right = (float)((region->x + region->width) * across);
    float top = (float)(region->y * down), bottom = (float)((region->y + region->height) * down);
    look->region[0] = sprite->flip_x ? right : left;
    look->region[1] = sprite->flip_y ? bottom : top;
    look->region[2] = sprite->flip_x ? left : right;
    look->region[3] = sprite->flip_y ? top : bottom;
}

/* Single precision is ample for a sprite's edges, and several times quicker than ty_sincos_of. */
static inline ty_vec2 turned_by(double degrees) {
    if (degrees == 0) return (ty_vec2){1, 0};
    double turns = fabs(degrees) < 1e15 ? degrees * (1.0 / 360) : 0;
    float radians = (float)((turns - (double)(int64_t)turns) * (2 * TY_PI));
    return (ty_vec2){cosf(radians), sinf(radians)};
}

/* `w` is that of the sprite's place. */
static inline void set_shape(ty_sprite_look *look, const ty_paint_state *state, const ty_sprite *sprite,
                             double w) {
    ty_vec2 turn = turned_by(state->in_camera ? -sprite->rotation : sprite->rotation);
    double width = sprite->region.width, height = sprite->region.height;
    double across = sprite->scale.x, along = sprite->scale.y; /* screen units to a pixel of the image */
    if (sprite->sized) {
        across *= sprite->size.x * state->magnification / (w * width);
        along *= sprite->size.y * state->magnification / (w * height);
    }
    ty_basis pixel = {ty_basis_apply(state->upright, turn.x * across, turn.y * across),
                      ty_basis_apply(state->upright, -turn.y * along, turn.x * along)};
    ty_vec2 origin = ty_basis_apply(pixel, sprite->origin.x, sprite->origin.y);
    double nudge = sprite->sampling & TY_SAMPLE_NEAREST ? CRISP_NUDGE : 0;
    look->right[0] = (float)(pixel.right.x * width);
    look->right[1] = (float)(pixel.right.y * width);
    look->down[0] = (float)(pixel.down.x * height);
    look->down[1] = (float)(pixel.down.y * height);
    look->corner[0] = (float)(-origin.x - nudge);
    look->corner[1] = (float)(-origin.y - nudge);
}

/* There must be room. The look is left for the caller to fill in. */
static inline ty_sprite_look *next_look(ty_draw_list *list, uint32_t *index) {
    ty_stream *looks = &list->streams[TY_STREAM_LOOKS];
    ty_sprite_look *look = ty_stream_end(looks);
    *index = (uint32_t)(looks->size / sizeof *look);
    looks->size += sizeof *look;
    return look;
}

static inline uint32_t add_look(ty_painter *painter, const ty_sprite *sprite, double w) {
    uint32_t index;
    ty_sprite_look *look = next_look(&painter->list, &index);
    set_shape(look, painter->state, sprite, w);
    set_region(look, sprite);
    look->color = sprite->color;
    look->unused = 0;
    return index;
}

static inline ty_status reserve(ty_painter *painter, size_t places, size_t looks) {
    ty_stream *streams = painter->list.streams;
    ty_status status = ty_stream_reserve(&streams[TY_STREAM_PLACES], places * sizeof(ty_sprite_place));
    return status == TY_OK ? ty_stream_reserve(&streams[TY_STREAM_LOOKS], looks * sizeof(ty_sprite_look))
                           : status;
}

static ty_status select_command(ty_painter *painter, const ty_sprite *sprite, bool faded) {
    /* Opaque sprites in perspective hide what is behind them; glowing and faded ones do not. */
    bool solid = painter->state->style.blend == TY_BLEND_ALPHA && sprite->color.a == 255 && !faded;
    ty_depth depth = solid ? TY_DEPTH_WRITE : TY_DEPTH_TEST;
    ty_draw_settings settings = ty_painter_settings(
        painter, TY_DRAW_SPRITES, ty_painter_in_perspective(painter) ? depth : TY_DEPTH_IGNORE);
    painter->repeated_sprite = NULL;
    return ty_draw_list_select(&painter->list, &settings, sprite->image, sprite->sampling);
}

static inline void count_places(ty_draw_list *list, size_t count) {
    list->streams[TY_STREAM_PLACES].size += count * sizeof(ty_sprite_place);
    ty_draw_list_last(list)->count += (uint32_t)count;
}

static inline void add_place(ty_draw_list *list, ty_vec4 pixel, uint32_t look) {
    if (pixel.w != 1) pixel = ty_vec4_scale(pixel, 1 / pixel.w);
    *(ty_sprite_place *)ty_stream_end(&list->streams[TY_STREAM_PLACES]) =
        (ty_sprite_place){(float)pixel.x, (float)pixel.y, (float)pixel.z, look};
    count_places(list, 1);
}

ty_status ty_draw_sprite(ty_painter *painter, const ty_sprite *sprite, ty_vec3 at, const void *name) {
    ty_vec4 pixel = ty_painter_project(painter, at);
    if (ty_plane_distance(0, pixel) < 0) return TY_OK;
    ty_status status = reserve(painter, 1, 1);
    if (status == TY_OK && (!name || name != painter->repeated_sprite))
        status = select_command(painter, sprite, false);
    if (status != TY_OK) return status;
    add_place(&painter->list, pixel, add_look(painter, sprite, pixel.w));
    if (!ty_painter_in_perspective(painter)) painter->repeated_sprite = name;
    return TY_OK;
}

/* For a view without perspective: pixel = origin + x * steps[0] + y * steps[1] + z * steps[2]. */
typedef struct {
    ty_vec2 origin, steps[3];
    const ty_lanes *positions;
    size_t count;
    uint32_t look;
} placing;

TY_INLINE void place_all(placing job, ty_sprite_place *restrict places, bool deep) {
    const double *x = job.positions->lane[0], *y = job.positions->lane[1],
                 *z = job.positions->lane[deep ? 2 : 1];
    for (size_t i = 0; i < job.count; i++) {
        ty_vec2 at = ty_basis_apply((ty_basis){job.steps[0], job.steps[1]}, x[i], y[i]);
        if (deep) at = ty_vec2_add_scaled(at, job.steps[2], z[i]);
        at = ty_vec2_add(at, job.origin);
        places[i] = (ty_sprite_place){(float)at.x, (float)at.y, 0, job.look};
    }
}

TY_INLINE void place_any(placing job, ty_sprite_place *places) {
    if (job.positions->width > 2)
        place_all(job, places, true);
    else
        place_all(job, places, false);
}

TY_TARGET_AVX2 static void place_avx2(placing job, ty_sprite_place *places) { place_any(job, places); }

static void draw_alike(ty_painter *painter, const ty_sprite *sprite, const ty_sprite_crowd *crowd) {
    const ty_paint_state *state = painter->state;
    const double(*m)[4] = state->to_pixels.m;
    int second = crowd->positions.width == 2 && state->view == TY_VIEW_SIDE ? 2 : 1;

    placing job = {{m[0][3], m[1][3]},
                   {{m[0][0], m[1][0]}, {m[0][second], m[1][second]}, {m[0][2], m[1][2]}},
                   &crowd->positions,
                   crowd->count,
                   add_look(painter, sprite, 1)};
    ty_sprite_place *places = ty_stream_end(&painter->list.streams[TY_STREAM_PLACES]);
    if (ty_cpu_best() >= TY_CPU_AVX2)
        place_avx2(job, places);
    else
        place_any(job, places);
    count_places(&painter->list, crowd->count);
}

static ty_rect wrapped_frame(const ty_sprite *sprite, double frame) {
    ty_vec2 size = {sprite->region.width, sprite->region.height};
    int frames = ty_sheet_frames(sprite->image, size);
    int64_t index = fabs(frame) < 1e15 ? (int64_t)floor(frame) - 1 : 0;
    if (index < 0 || index >= frames) index = (index % frames + frames) % frames;
    return ty_sheet_frame(sprite->image, size, (int)index);
}

static inline void vary(ty_sprite *sprite, const ty_sprite_crowd *crowd, size_t i) {
    if (crowd->frames.width) sprite->region = wrapped_frame(sprite, crowd->frames.lane[0][i]);
    if (crowd->sizes.width) sprite->size = ty_lanes_vec2(&crowd->sizes, i);
    if (crowd->sizes.width == 1) sprite->size.y *= sprite->region.height / sprite->region.width;
    if (crowd->scales.width) sprite->scale = ty_lanes_vec2(&crowd->scales, i);
    if (crowd->rotations.width) sprite->rotation = crowd->rotations.lane[0][i];
}

static void draw_varied(ty_painter *painter, ty_sprite sprite, const ty_sprite_crowd *crowd) {
    const ty_paint_state *state = painter->state;
    sprite.sized |= crowd->sizes.width > 0;
    bool reshaped = crowd->sizes.width || crowd->scales.width || crowd->rotations.width ||
                    (sprite.sized && ty_painter_in_perspective(painter));
    ty_sprite_look shared = {.color = sprite.color};
    set_shape(&shared, state, &sprite, 1);
    set_region(&shared, &sprite);
    for (size_t i = 0; i < crowd->count; i++) {
        ty_vec4 pixel = ty_painter_project(painter, ty_lanes_point(&crowd->positions, i, state->view));
        if (ty_plane_distance(0, pixel) < 0) continue;
        vary(&sprite, crowd, i);
        uint32_t index;
        ty_sprite_look *look = next_look(&painter->list, &index);
        *look = shared;
        if (crowd->frames.width) set_region(look, &sprite);
        if (reshaped) set_shape(look, state, &sprite, pixel.w);
        if (crowd->colors.width) look->color = ty_lanes_color(&crowd->colors, i);
        add_place(&painter->list, pixel, index);
    }
}

ty_status ty_draw_sprites(ty_painter *painter, const ty_sprite *sprite, const ty_sprite_crowd *crowd) {
    if (crowd->count == 0) return TY_OK;
    if (crowd->count > TY_DRAW_STREAM_LIMIT / sizeof(ty_sprite_place)) return TY_LIMIT;
    bool varied = crowd->frames.width || crowd->sizes.width || crowd->scales.width ||
                  crowd->rotations.width || crowd->colors.width || ty_painter_in_perspective(painter);
    ty_status status = reserve(painter, crowd->count, varied ? crowd->count : 1);
    if (status == TY_OK) status = select_command(painter, sprite, crowd->colors.width == 4);
    if (status != TY_OK) return status;
    if (varied)
        draw_varied(painter, *sprite, crowd);
    else
        draw_alike(painter, sprite, crowd);
    return TY_OK;
}
