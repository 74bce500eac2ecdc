/* Each lap round the ring cuts no two neighbours. That keeps most triangles small, which matters because
   moving their corners in for the fringe would turn long slivers over. */
#include "core/draw/ears.h"

#include "core/draw/runs.h"

/* Points tested against ears before a polygon is refused: some tenths of a second. */
#define EFFORT_LIMIT 100000000

typedef struct {
    uint32_t before, after;
    uint32_t due; /* the lap that is to look at it next */
} corner;

typedef struct {
    ty_polygon *shape;
    corner *ring; /* of those that are not yet cut off */
    uint32_t left, any;
    uint32_t *hollow; /* only these can lie within an ear */
    ty_runs hollow_runs;
    uint32_t lap, *waiting, *next, next_count; /* the corners for this lap and the next */
    uint64_t effort;
} cutter;

static ty_vec2 flat(ty_vec4 point) { return (ty_vec2){point.x, point.y}; }

/* The triangle turns from x toward y. Its sides count, but not its corners. */
static bool holds(const ty_vec2 triangle[3], ty_vec2 point) {
    for (int i = 0; i < 3; i++) {
        ty_vec2 side = ty_vec2_sub(triangle[(i + 1) % 3], triangle[i]);
        if (ty_vec2_cross(side, ty_vec2_sub(point, triangle[i])) < 0) return false;
    }
    for (int i = 0; i < 3; i++)
        if (point.x == triangle[i].x && point.y == triangle[i].y) return false;
    return true;
}

static bool remains(const cutter *cut, uint32_t at) { return cut->ring[cut->ring[at].before].after == at; }

static bool is_ear(cutter *cut, uint32_t at) {
    const ty_polygon *shape = cut->shape;
    uint32_t before = cut->ring[at].before, after = cut->ring[at].after;
    double area = ty_polygon_turn(shape, before, at, after);
    cut->effort++;
    if (area <= 0) return area == 0;
    bool forward = shape->winding > 0;
    ty_vec2 triangle[3] = {flat(shape->points[forward ? after : before]),
                           flat(shape->points[forward ? before : after]), flat(shape->points[at])};
    const ty_runs *runs = &cut->hollow_runs;
    for (ty_run_search run = {runs->edges, 0}; ty_runs_next(runs, &run, triangle, 3);) {
        cut->effort += run.end - run.first;
        for (uint32_t i = run.first; i < run.end; i++)
            if (holds(triangle, flat(runs->points[i])) && remains(cut, cut->hollow[i])) return false;
    }
    return true;
}

static void look_again(cutter *cut, uint32_t at) {
    if (cut->ring[at].due <= cut->lap) cut->next[cut->next_count++] = at;
    cut->ring[at].due = cut->lap + 1;
}

/* That can make ears of its two neighbours, and of no others unless edges touch. */
static void cut_off(cutter *cut, uint32_t at) {
    uint32_t before = cut->ring[at].before, after = cut->ring[at].after;
    ty_polygon_add_triangle(cut->shape, before, at, after);
    cut->ring[before].after = after;
    cut->ring[after].before = before;
    cut->any = after;
    cut->left--;
    look_again(cut, before);
    look_again(cut, after);
}

static void run_lap(cutter *cut) {
    uint32_t *due = cut->next, count = cut->next_count;
    cut->next = cut->waiting, cut->next_count = 0, cut->waiting = due;
    cut->lap++;
    for (uint32_t i = 0; i < count && cut->left > 2; i++)
        if (cut->ring[due[i]].due == cut->lap && is_ear(cut, due[i])) cut_off(cut, due[i]);
}

/* Edges that touch can leave no ear; a corner is then cut off regardless. */
static void run_whole_lap(cutter *cut) {
    uint32_t left = cut->left;
    for (uint32_t i = 0, at = cut->any; i < left; i++, at = cut->ring[at].after) look_again(cut, at);
    run_lap(cut);
    if (cut->left == left) cut_off(cut, cut->any);
}

static void link_corners(cutter *cut, ty_vec4 *hollow_points) {
    uint32_t count = cut->shape->count, hollows = 0;
    for (uint32_t i = 0; i < count; i++) {
        corner linked = cut->ring[i] = (corner){(i ? i : count) - 1, i + 1 < count ? i + 1 : 0, 0};
        if (ty_polygon_turn(cut->shape, linked.before, i, linked.after) > 0) continue;
        hollow_points[hollows] = hollow_points[hollows + 1] = cut->shape->points[i]; /* each starts an edge */
        cut->hollow[hollows++] = i;
    }
    ty_runs_resize(&cut->hollow_runs, hollows);
}

static void *take(char **room, size_t bytes) { return (*room += bytes) - bytes; }

ty_status ty_polygon_cut_ears(ty_polygon *shape, ty_stream *scratch) {
    size_t count = shape->count, list_bytes = count * sizeof(uint32_t);
    size_t point_bytes = (count + 1) * sizeof(ty_vec4), ring_bytes = count * sizeof(corner);
    ty_status status =
        ty_stream_reserve(scratch, point_bytes + ty_runs_bytes(count) + ring_bytes + 3 * list_bytes);
    if (status != TY_OK) return status;
    char *room = scratch->bytes;
    ty_vec4 *hollow_points = take(&room, point_bytes);
    cutter cut = {.shape = shape, .left = shape->count};
    cut.hollow_runs = ty_runs_in(take(&room, ty_runs_bytes(count)), count, hollow_points);
    cut.ring = take(&room, ring_bytes);
    cut.hollow = take(&room, list_bytes);
    cut.waiting = take(&room, list_bytes);
    cut.next = take(&room, list_bytes);

    link_corners(&cut, hollow_points);
    while (cut.left > 2 && cut.effort <= EFFORT_LIMIT) (cut.next_count ? run_lap : run_whole_lap)(&cut);
    return cut.left > 2 ? TY_INVALID : TY_OK;
}
