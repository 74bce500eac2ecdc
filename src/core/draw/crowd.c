/* Many sprites from arrays. Each thing that varies has a loop of its own, over a batch that fits the cache.
 */
#include "core/draw/looks.h"
#include "core/draw/path.h"
#include "core/four.h"

enum { BATCH = 128 };
static const double DIAL_ERROR = 1.0 / 64; /* pixels */

typedef struct {
    ty_painter *painter;
    ty_sprite sprite;
    const ty_sprite_crowd *crowd;
    size_t first, count;
    uint32_t looks[BATCH]; /* the index of each sprite's */
    double w[BATCH];       /* of each place, in perspective */
} batch;

typedef double doubles __attribute__((vector_size(32), aligned(8), may_alias));

/* One axis of four pixels, from a row of the painter's matrix. `z` may be NULL. */
TY_INLINE ty_four project_four(const double row[4], const double *x, const double *y, const double *z) {
    doubles sum = row[0] * *(const doubles *)x + row[1] * *(const doubles *)y;
    if (z) sum += row[2] * *(const doubles *)z;
    return __builtin_convertvector(sum + row[3], ty_four);
}

/* Four at a time, with no perspective; returns how many that was. Compilers would store each field singly. */
TY_INLINE size_t place_fours(const batch *job, bool deep) {
    const ty_paint_state *state = job->painter->state;
    const double(*m)[4] = state->to_pixels.m;
    int second = !deep && state->view == TY_VIEW_SIDE ? 2 : 1;
    const double across[] = {m[0][0], m[0][second], m[0][2], m[0][3]};
    const double down[] = {m[1][0], m[1][second], m[1][2], m[1][3]};
    const double *const *lane = job->crowd->positions.lane;
    const double *x = lane[0] + job->first, *y = lane[1] + job->first,
                 *z = deep ? lane[2] + job->first : NULL;
    ty_four *places = ty_stream_end(&job->painter->list.streams[TY_STREAM_PLACES]);
    size_t count = job->count / 4 * 4;
    for (size_t i = 0; i < count; i += 4) {
        ty_four fields[] = {project_four(across, x + i, y + i, deep ? z + i : NULL),
                            project_four(down, x + i, y + i, deep ? z + i : NULL),
                            {0},
                            *(const ty_four *)(job->looks + i)};
        ty_four_transpose(fields);
        for (size_t k = 0; k < 4; k++) places[i + k] = fields[k];
    }
    ty_count_places(&job->painter->list, count);
    return count;
}

TY_INLINE void place(batch *job) {
    const ty_lanes *positions = &job->crowd->positions;
    size_t i = 0;
    if (!ty_painter_in_perspective(job->painter))
        i = positions->width > 2 ? place_fours(job, true) : place_fours(job, false);
    for (; i < job->count; i++) {
        ty_vec4 pixel = ty_painter_project(
            job->painter, ty_lanes_point(positions, job->first + i, job->painter->state->view));
        job->w[i] = pixel.w;
        if (ty_plane_distance(0, pixel) < 0) continue;
        ty_add_place(&job->painter->list, pixel, job->looks[i]);
    }
}

static bool stretches_vary(const batch *job) {
    return job->crowd->sizes.width || job->crowd->scales.width ||
           (job->sprite.sized && ty_painter_in_perspective(job->painter));
}

TY_INLINE ty_edges stretch_of(const batch *job, ty_sprite *sprite, size_t i) {
    const ty_sprite_crowd *crowd = job->crowd;
    if (crowd->sizes.width) sprite->size = ty_lanes_vec2(&crowd->sizes, job->first + i);
    if (crowd->sizes.width == 1) sprite->size.y *= sprite->region.height / sprite->region.width;
    if (crowd->scales.width) sprite->scale = ty_lanes_vec2(&crowd->scales, job->first + i);
    return ty_sprite_stretch(job->painter->state, sprite,
                             ty_painter_in_perspective(job->painter) ? job->w[i] : 1);
}

TY_INLINE void vary_shapes(const batch *job, ty_sprite_look *restrict looks) {
    const ty_lanes *rotations = &job->crowd->rotations;
    ty_sprite sprite = job->sprite;
    size_t count = job->count;
    ty_sprite_turn turns[BATCH], shared = ty_sprite_turn_of(sprite.rotation);
    if (rotations->width)
        for (size_t i = 0; i < count; i++) turns[i] = ty_sprite_turn_of(rotations->lane[0][job->first + i]);
    else
        for (size_t i = 0; i < count; i++) turns[i] = shared;
    ty_sprite_axes axes = ty_sprite_axes_of(job->painter->state, &sprite);
    ty_edges stretch = ty_sprite_stretch(job->painter->state, &sprite, 1);
    if (stretches_vary(job))
        for (size_t i = 0; i < count; i++)
            ty_look_set_shape(&looks[i], &axes, turns[i], stretch_of(job, &sprite, i));
    else
        for (size_t i = 0; i < count; i++) ty_look_set_shape(&looks[i], &axes, turns[i], stretch);
}

TY_INLINE void vary_frames(const batch *job, ty_sprite_look *restrict looks) {
    ty_sprite sprite = job->sprite;
    ty_vec2 size = {sprite.region.width, sprite.region.height};
    int frames = ty_sheet_frames(sprite.image, size);
    for (size_t i = 0; i < job->count; i++) {
        double frame = job->crowd->frames.lane[0][job->first + i];
        int64_t index = fabs(frame) < 1e15 ? ((int64_t)floor(frame) - 1) % frames : 0;
        sprite.region = ty_sheet_frame(sprite.image, size, (int)(index < 0 ? index + frames : index));
        ty_look_set_region(&looks[i], &sprite);
    }
}

TY_INLINE void vary_colors(const batch *job, ty_sprite_look *restrict looks) {
    for (size_t i = 0; i < job->count; i++)
        looks[i].color = ty_lanes_color(&job->crowd->colors, job->first + i);
}

TY_INLINE bool next_batch(batch *job) {
    job->first += job->count;
    size_t left = job->crowd->count - job->first;
    job->count = left < BATCH ? left : BATCH;
    return left > 0;
}

TY_INLINE void draw_each_with_its_look(batch *job, const ty_sprite_look *shared) {
    const ty_sprite_crowd *crowd = job->crowd;
    while (next_batch(job)) {
        uint32_t first;
        ty_sprite_look *looks = ty_add_looks(&job->painter->list, job->count, &first);
        for (uint32_t i = 0; i < BATCH; i++) job->looks[i] = first + i;
        place(job);
        for (size_t i = 0, count = job->count; i < count; i++) memcpy(&looks[i], shared, sizeof *looks);
        if (crowd->rotations.width || stretches_vary(job)) vary_shapes(job, looks);
        if (crowd->frames.width) vary_frames(job, looks);
        if (crowd->colors.width) vary_colors(job, looks);
    }
}

/* A dial is a look for each of `steps` + 1 angles, from -180 degrees to 180. Each sprite takes the nearest.
 */
TY_INLINE void draw_from_dial(batch *job, const ty_sprite_look *shared, int steps) {
    uint32_t first;
    ty_sprite_look *looks = ty_add_looks(&job->painter->list, (size_t)steps + 1, &first);
    ty_sprite_axes axes = ty_sprite_axes_of(job->painter->state, &job->sprite);
    ty_edges stretch = ty_sprite_stretch(job->painter->state, &job->sprite, 1);
    for (int i = 0; i <= steps; i++) {
        memcpy(&looks[i], shared, sizeof *looks);
        ty_look_set_shape(&looks[i], &axes, ty_sprite_turn_of(360.0 / steps * i - 180), stretch);
    }
    while (next_batch(job)) {
        const double *degrees = job->crowd->rotations.lane[0] + job->first;
        for (size_t i = 0; i < job->count; i++)
            job->looks[i] = first + (uint32_t)(int)((ty_part_of_a_turn(degrees[i]) + 0.5) * steps + 0.5);
        place(job);
    }
}

TY_INLINE void draw_alike(batch *job, const ty_sprite_look *shared) {
    uint32_t look;
    *ty_add_looks(&job->painter->list, 1, &look) = *shared;
    for (size_t i = 0; i < BATCH; i++) job->looks[i] = look;
    while (next_batch(job)) place(job);
}

/* Enough to keep every corner within DIAL_ERROR of its place, and whole degrees exact. */
static double dial_steps(const ty_paint_state *state, const ty_sprite *sprite) {
    ty_edges stretch = ty_sprite_stretch(state, sprite, 1);
    ty_vec2 origin = sprite->origin;
    ty_vec2 farthest = {ty_max(fabs(origin.x), fabs(sprite->region.width - origin.x)) * stretch[0],
                        ty_max(fabs(origin.y), fabs(sprite->region.height - origin.y)) * stretch[2]};
    double most_pixels =
        ty_vec2_length(farthest) *
        ty_vec2_length((ty_vec2){ty_vec2_length(state->upright.right), ty_vec2_length(state->upright.down)});
    return 360 * (1 + floor(most_pixels * (TY_PI / 360 / DIAL_ERROR)));
}

/* 1 if all are alike, the size of a dial if that saves much, or else one for each sprite. */
static size_t looks_needed(const batch *job) {
    const ty_sprite_crowd *crowd = job->crowd;
    if (crowd->frames.width || crowd->colors.width || stretches_vary(job)) return crowd->count;
    if (!crowd->rotations.width) return 1;
    double steps = dial_steps(job->painter->state, &job->sprite);
    return 2 * steps < (double)crowd->count ? (size_t)steps + 1 : crowd->count;
}

TY_INLINE void draw(batch *job, size_t looks) {
    ty_sprite_look shared;
    ty_look_set(&shared, job->painter->state, &job->sprite, 1);
    if (looks == job->crowd->count)
        draw_each_with_its_look(job, &shared);
    else if (looks > 1)
        draw_from_dial(job, &shared, (int)looks - 1);
    else
        draw_alike(job, &shared);
}

static void draw_base(batch *job, size_t looks) { draw(job, looks); }
TY_TARGET_AVX2 static void draw_avx2(batch *job, size_t looks) { draw(job, looks); }

ty_status ty_draw_sprites(ty_painter *painter, const ty_sprite *sprite, const ty_sprite_crowd *crowd) {
    if (crowd->count == 0) return TY_OK;
    if (crowd->count > TY_DRAW_STREAM_LIMIT / sizeof(ty_sprite_place)) return TY_LIMIT;
    batch job = {.painter = painter, .sprite = *sprite, .crowd = crowd};
    job.sprite.sized |= crowd->sizes.width > 0;
    size_t looks = looks_needed(&job);
    ty_status status = ty_reserve_sprites(painter, crowd->count, looks);
    if (status == TY_OK) status = ty_select_sprites(painter, sprite, crowd->colors.width == 4);
    if (status == TY_OK) (ty_cpu_best() >= TY_CPU_AVX2 ? draw_avx2 : draw_base)(&job, looks);
    return status;
}
