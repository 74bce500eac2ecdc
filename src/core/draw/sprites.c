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

static void set_region(ty_sprite_look *look, const ty_sprite *sprite) {
    ty_rect region = sprite->region;
    double width = sprite->image->width, height = sprite->image->height;
    look->region[sprite->flip_x ? 2 : 0] = (float)(region.x / width);
    look->region[sprite->flip_x ? 0 : 2] = (float)((region.x + region.width) / width);
    look->region[sprite->flip_y ? 3 : 1] = (float)(region.y / height);
    look->region[sprite->flip_y ? 1 : 3] = (float)((region.y + region.height) / height);
}

/* `w` is that of the sprite's place. */
static inline void set_shape(ty_sprite_look *look, const ty_paint_state *state, const ty_sprite *sprite,
                             double w) {
    ty_vec2 pixels = {sprite->region.width, sprite->region.height};
    ty_vec2 size = sprite->sized ? ty_vec2_scale(sprite->size, state->magnification / w) : pixels;
    size = ty_vec2_mul(size, sprite->scale);
    ty_vec2 turn = {1, 0};
    if (sprite->rotation != 0)
        turn = ty_vec2_from_angle(state->in_camera ? -sprite->rotation : sprite->rotation);
    ty_vec2 right = ty_basis_apply(state->upright, turn.x * size.x, turn.y * size.x);
    ty_vec2 down = ty_basis_apply(state->upright, -turn.y * size.y, turn.x * size.y);
    ty_vec2 origin = ty_vec2_div(sprite->origin, pixels);
    origin = ty_basis_apply((ty_basis){right, down}, origin.x, origin.y);
    double nudge = sprite->sampling & TY_SAMPLE_NEAREST ? CRISP_NUDGE : 0;
    look->right[0] = (float)right.x;
    look->right[1] = (float)right.y;
    look->down[0] = (float)down.x;
    look->down[1] = (float)down.y;
    look->corner[0] = (float)(-origin.x - nudge);
    look->corner[1] = (float)(-origin.y - nudge);
}

static ty_sprite_look look_of(const ty_paint_state *state, const ty_sprite *sprite, double w) {
    ty_sprite_look look = {.color = sprite->color};
    set_region(&look, sprite);
    set_shape(&look, state, sprite, w);
    return look;
}

static ty_status begin(ty_painter *painter, const ty_sprite *sprite, size_t places, size_t looks) {
    ty_stream *streams = painter->list.streams;
    /* Opaque sprites in perspective hide what is behind them; glowing and faded ones do not. */
    bool solid = painter->state->style.blend == TY_BLEND_ALPHA && sprite->color.a == 255;
    ty_depth depth = !ty_painter_in_perspective(painter) ? TY_DEPTH_IGNORE
                     : solid                             ? TY_DEPTH_WRITE
                                                         : TY_DEPTH_TEST;
    ty_draw_settings settings = ty_painter_settings(painter, TY_DRAW_SPRITES, depth);
    painter->repeated_sprite = NULL;
    ty_status status = ty_stream_reserve(&streams[TY_STREAM_PLACES], places * sizeof(ty_sprite_place));
    if (status == TY_OK)
        status = ty_stream_reserve(&streams[TY_STREAM_LOOKS], looks * sizeof(ty_sprite_look));
    if (status != TY_OK) return status;
    return ty_draw_list_select(&painter->list, &settings, sprite->image, sprite->sampling);
}

static inline uint32_t add_look(ty_draw_list *list, const ty_sprite_look *look) {
    ty_stream *looks = &list->streams[TY_STREAM_LOOKS];
    *(ty_sprite_look *)ty_stream_end(looks) = *look;
    looks->size += sizeof *look;
    return (uint32_t)(looks->size / sizeof *look) - 1;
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
    ty_status status = begin(painter, sprite, 1, 1);
    if (status != TY_OK) return status;
    ty_sprite_look look = look_of(painter->state, sprite, pixel.w);
    add_place(&painter->list, pixel, add_look(&painter->list, &look));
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
    ty_sprite_look look = look_of(state, sprite, 1);
    placing job = {{m[0][3], m[1][3]},
                   {{m[0][0], m[1][0]}, {m[0][second], m[1][second]}, {m[0][2], m[1][2]}},
                   &crowd->positions,
                   crowd->count,
                   add_look(&painter->list, &look)};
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
    ty_sprite_look look = look_of(state, &sprite, 1);
    for (size_t i = 0; i < crowd->count; i++) {
        ty_vec4 pixel = ty_painter_project(painter, ty_lanes_point(&crowd->positions, i, state->view));
        if (ty_plane_distance(0, pixel) < 0) continue;
        vary(&sprite, crowd, i);
        if (crowd->frames.width) set_region(&look, &sprite);
        if (reshaped) set_shape(&look, state, &sprite, pixel.w);
        if (crowd->colors.width) look.color = ty_lanes_color(&crowd->colors, i);
        add_place(&painter->list, pixel, add_look(&painter->list, &look));
    }
}

ty_status ty_draw_sprites(ty_painter *painter, const ty_sprite *sprite, const ty_sprite_crowd *crowd) {
    if (crowd->count == 0) return TY_OK;
    if (crowd->count > TY_DRAW_STREAM_LIMIT / sizeof(ty_sprite_place)) return TY_LIMIT;
    bool varied = crowd->frames.width || crowd->sizes.width || crowd->scales.width ||
                  crowd->rotations.width || crowd->colors.width || ty_painter_in_perspective(painter);
    ty_sprite shared = *sprite;
    if (crowd->colors.width == 4) shared.color.a = 0; /* any of them may be faded */
    ty_status status = begin(painter, &shared, crowd->count, varied ? crowd->count : 1);
    if (status != TY_OK) return status;
    if (varied)
        draw_varied(painter, *sprite, crowd);
    else
        draw_alike(painter, sprite, crowd);
    return TY_OK;
}
