#include "core/draw/runs.h"

#include "core/cpu.h"

#define SLACK 1e-6 /* far more than rounding can move a point within the guard band */

static uint32_t run_length(int level) { return (uint32_t)TY_RUN << 2 * level; }

static ty_vec2 along_and_across(ty_vec2 axis, ty_vec2 point) {
    return (ty_vec2){ty_vec2_dot(axis, point), ty_vec2_cross(axis, point)};
}

/* The direction in which the points spread most, or the one square to it. */
static ty_vec2 main_axis(const ty_vec4 *points, uint32_t count) {
    double x = 0, y = 0, stretch = 0, shear = 0;
    for (uint32_t i = 1; i < count; i++) {
        double dx = points[i].x - points[0].x, dy = points[i].y - points[0].y;
        x += dx, y += dy, stretch += dx * dx - dy * dy, shear += dx * dy;
    }
    ty_vec2 doubled = {stretch - (x * x - y * y) / count, 2 * (shear - x * y / count)}; /* twice its angle */
    double length = ty_vec2_length(doubled);
    if (!(length > 0)) return (ty_vec2){1, 0};
    return ty_vec2_normalize((ty_vec2){doubled.x + copysign(length, doubled.x), doubled.y});
}

static ty_run_box box_around(const ty_vec4 *points, uint32_t count) {
    ty_vec2 axis = main_axis(points, count), low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        ty_vec2 point = along_and_across(axis, (ty_vec2){points[i].x, points[i].y});
        low = ty_vec2_min(low, point), high = ty_vec2_max(high, point);
    }
    return (ty_run_box){axis,
                        ty_vec2_scale(ty_vec2_add(low, high), 0.5),
                        {(high.x - low.x) / 2 + SLACK, (high.y - low.y) / 2 + SLACK}};
}

ty_runs ty_runs_in(void *memory, size_t most_edges, const ty_vec4 *points) {
    ty_runs runs = {.points = points, .levels = {memory}};
    for (int level = 1; level < TY_RUN_LEVELS; level++)
        runs.levels[level] = runs.levels[level - 1] + most_edges / run_length(level - 1);
    return runs;
}

void ty_runs_resize(ty_runs *runs, uint32_t edges) {
    for (int level = 0; level < TY_RUN_LEVELS; level++) {
        uint32_t length = run_length(level), first = runs->edges / length;
        if (first >= edges / length) break;
        for (uint32_t i = first; i < edges / length; i++)
            runs->levels[level][i] = box_around(runs->points + (size_t)i * length, length + 1);
    }
    runs->edges = edges;
}

/* They are apart if a gap shows along a side of either. */
TY_INLINE bool touches(const ty_run_box *box, const ty_vec2 *corners, int count) {
    ty_vec2 p[3], low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        p[i] = ty_vec2_sub(along_and_across(box->axis, corners[i]), box->middle);
        low = ty_vec2_min(low, p[i]), high = ty_vec2_max(high, p[i]);
    }
    if (ty_max(low.x, -high.x) > box->half.x || ty_max(low.y, -high.y) > box->half.y) return false;
    for (int i = 0; i < count; i++) {
        ty_vec2 side = ty_vec2_sub(p[(i + 1) % count], p[i]);
        if (ty_vec2_cross(side, p[i]) > fabs(side.x) * box->half.y + fabs(side.y) * box->half.x) return false;
    }
    return true;
}

TY_INLINE bool next_run(const ty_runs *runs, ty_run_search *search, const ty_vec2 *corners, int count) {
    uint32_t end = search->first, loose = end % TY_RUN;
    while (end > 0 && !loose) {
        int level = __builtin_ctz(end / TY_RUN | 1u << 2 * (TY_RUN_LEVELS - 1)) / 2; /* the longest run */
        while (level >= 0 && touches(&runs->levels[level][end / run_length(level) - 1], corners, count))
            level--;
        if (level < 0)
            loose = TY_RUN;
        else
            end -= run_length(level);
    }
    *search = (ty_run_search){end - loose, end};
    return end > 0;
}

bool ty_runs_next(const ty_runs *runs, ty_run_search *search, const ty_vec2 *corners, int count) {
    return count == 2 ? next_run(runs, search, corners, 2) : next_run(runs, search, corners, 3);
}
