#include "tests/core/draw/support.h"

#include "core/draw/ears.h"
#include "core/draw/path.h"
#include "core/list.h"
#include "core/math/compass.h"
#include "core/math/rng.h"

static int set_up(void **state) {
    ty_painter *painter;
    if (ty_painter_create(NULL, &painter) != TY_OK) return 1;
    ty_painter_set_target(painter, NULL, 960, 540, 1);
    return *state = painter, 0;
}

static int tear_down(void **state) { return ty_painter_destroy(*state), 0; }

/* Corner i of n, a multiple of 4 from 16 up, of a concave outline whose edges do not cross. */
typedef ty_vec2 outline(ty_rng *rng, int i, int n);

static double between(ty_rng *rng, double low, double high) {
    return low + (high - low) * (double)(ty_rng_bits(rng) % 65536) / 65536;
}

static ty_vec2 polar(double turns, double radius) {
    return ty_vec2_rotate((ty_vec2){radius, 0}, 360 * turns);
}

static ty_vec2 gear(ty_rng *rng, int i, int n) { return (void)rng, polar((double)i / n, i % 2 ? 900 : 1000); }

static ty_vec2 star(ty_rng *rng, int i, int n) { return (void)rng, polar((double)i / n, i % 2 ? 300 : 1000); }

static ty_vec2 burst(ty_rng *rng, int i, int n) { return polar((double)i / n, between(rng, 300, 1000)); }

/* Level, with the roots of its teeth in one line. */
static ty_vec2 comb(ty_rng *rng, int i, int n) {
    double y = i == 0 || i == n - 1 ? -100 : i % 4 == 1 || i % 4 == 2 ? between(rng, 500, 900) : 0;
    int column = i / 2;
    return (ty_vec2){2000.0 * column / n, y};
}

/* A band that winds out and comes back beside itself. */
static ty_vec2 spiral(ty_rng *rng, int i, int n) {
    double turns = sqrt(n) / 8, along = 2.0 * (i < n / 2 ? i : n - 1 - i) / n * turns;
    return (void)rng, polar(along, (along + (i < n / 2 ? 1.5 : 1)) * 1000 / (turns + 1.5));
}

/* Bays within bays. */
static ty_vec2 coast(ty_rng *rng, int i, int n) {
    double radius = 600 + between(rng, 0, 2000.0 / n);
    for (int waves = 3; waves < n / 2; waves = 2 * waves + 1)
        radius += polar((double)waves * i / n + waves / 7.0, 500.0 / waves).x;
    return polar((double)i / n, radius);
}

static outline *const OUTLINES[] = {gear, star, burst, comb, spiral, coast};

static ty_vec4 points[TY_CONCAVE_LIMIT];

static ty_status fill(ty_painter *painter, int count) {
    ty_draw_list_clear(&painter->list);
    ty_path_begin(painter, (size_t)count);
    for (int i = 0; i < count; i++) ty_path_add_projected(painter, points[i]);
    return ty_path_fill(painter, TY_WHITE);
}

static ty_vec4 at(double x, double y) { return (ty_vec4){x, y, 0, 1}; }

/* Turned, perhaps mirrored, and starting from any corner. */
static void trace(outline *corner, ty_rng *rng, int count, double degrees) {
    int start = (int)between(rng, 0, count);
    double mirror = ty_rng_bits(rng) % 2 ? 1 : -1;
    for (int i = 0; i < count; i++) {
        ty_vec2 point = ty_vec2_rotate(corner(rng, i, count), degrees);
        points[(start + i) % count] = at(point.x * mirror, point.y);
    }
}

static double signed_area(int count) {
    double area = 0;
    for (int i = 0, last = count - 1; i < count; last = i++)
        area += (points[last].x - points[i].x) * (points[last].y + points[i].y) / 2;
    return area;
}

/* Triangles cut from a loop always sum to it by sign. So they tile it unless one is turned over. */
static void assert_tiled(ty_painter *painter, int count) {
    static uint32_t indices[3 * TY_CONCAVE_LIMIT];
    double area = signed_area(count), covered = 0;
    ty_polygon shape = {points, (uint32_t)count, area < 0 ? -1 : 1, .stride = 1, .out.index = indices};
    assert_int_equal(ty_polygon_cut_ears(&shape, &painter->scratch), TY_OK);
    assert_int_equal(shape.out.index - indices, 3 * (count - 2));
    for (const uint32_t *i = indices; i < shape.out.index; i += 3)
        covered += fabs(ty_polygon_turn(&shape, i[0], i[1], i[2])) / 2;
    assert_near(covered, fabs(area), 1e-4);
}

static void ears_tile_outlines_of_every_size(void **state) {
    ty_rng rng = {1};
    for (int round = 0; round < 300; round++) {
        int count = round < 12 ? TY_CONCAVE_LIMIT : 4 * (int)between(&rng, 4, 150);
        trace(OUTLINES[round % TY_COUNT(OUTLINES)], &rng, count, round / 6 % 2 ? between(&rng, 0, 360) : 0);
        assert_tiled(*state, count);
        assert_int_equal(fill(*state, count), TY_OK);
    }
}

/* On whole numbers, where three corners in a line are exactly so. */
static void ears_tile_outlines_with_repeated_and_collinear_corners(void **state) {
    ty_rng rng = {2};
    for (int turn = 0; turn < 300; turn++) {
        int count = 4 * (int)between(&rng, 4, 60);
        trace(OUTLINES[turn % TY_COUNT(OUTLINES)], &rng, count, 0);
        for (int i = count - 1; i >= 0; i--)
            points[2 * (size_t)i] = at(round(points[i].x), round(points[i].y));
        for (int i = 1; i < 2 * count; i += 2)
            points[i] =
                ty_vec4_lerp(points[i - 1], points[(i + 1) % (2 * count)], ty_rng_bits(&rng) % 2 ? 0.5 : 0);
        assert_tiled(*state, 2 * count);
    }
}

static void a_hole_may_hang_from_an_edge_that_doubles_back(void **state) {
    for (int count = 16; count < 400; count += 20) {
        for (int i = 0; i <= count; i++) {
            ty_vec2 point = gear(NULL, i % count, count);
            points[i] = at(point.x, point.y);
            points[count + 1 + i] = at(point.x / 2, -point.y / 2);
        }
        assert_tiled(*state, 2 * count + 2);
    }
}

/* Two zigzags, out and back, that cross between each pair of corners to make a row of diamonds. */
static void each_loop_of_a_braid_is_filled(void **state) {
    for (int half = 2; half < 600; half += 37) {
        for (int i = 0; i < half; i++) {
            points[i] = at(40 * i, i % 2 ? 300 : -300);
            points[2 * half - 1 - i] = at(40 * i, -points[i].y);
        }
        double area = 40 * 300 * (half - 1);
        assert_int_equal(fill(*state, 2 * half), TY_OK);
        assert_near(covered_area(*state), area, area * 0.01);
    }
}

/* On a coarse lattice, most corners repeat and most edges overlap or cross at corners. */
static void scribbles_stay_near_their_corners(void **state) {
    ty_painter *painter = *state;
    const ty_stream *streams = painter->list.streams;
    ty_rng rng = {3};
    for (int round = 0; round < 400; round++) {
        int count = 4 + round;
        double step = round % 2 ? 100 : 0.01;
        for (int i = 0; i < count; i++)
            points[i] =
                at(step * floor(between(&rng, 0, 400) / step), step * floor(between(&rng, 0, 400) / step));
        assert_int_equal(fill(painter, count), TY_OK);
        const uint32_t *indices = (const uint32_t *)streams[TY_STREAM_INDICES].bytes;
        for (size_t i = 0; i < streams[TY_STREAM_INDICES].size / sizeof *indices; i++) {
            assert_true(indices[i] < streams[TY_STREAM_VERTICES].size / sizeof(ty_draw_vertex));
            ty_draw_vertex vertex = ((const ty_draw_vertex *)streams[TY_STREAM_VERTICES].bytes)[indices[i]];
            assert_vec3_near(((ty_vec3){vertex.x, vertex.y, 0}), ((ty_vec3){200, 200, 0}), 203);
        }
    }
}

static void concave_polygons_cover_their_area_once(void **state) {
    ty_painter *painter = *state;
    ty_rng rng = {7};
    for (int round = 0; round < 200; round++) {
        size_t count = 5 + (size_t)round % 20;
        double step = (round % 2 ? 360.0 : -360.0) / (double)count, radii[24], area = 0;
        for (size_t i = 0; i < count; i++) radii[i] = 500 + (double)(ty_rng_bits(&rng) % 2000);
        ty_draw_list_clear(&painter->list);
        ty_path_begin(painter, count);
        for (size_t i = 0; i < count; i++) {
            ty_path_add(painter,
                        ty_vec2_to_vec3(ty_vec2_scale(ty_vec2_from_angle(step * (double)i), radii[i]), 0));
            area += radii[i] * radii[(i + 1) % count] * fabs(ty_sin(step)) / 2;
        }
        assert_int_equal(ty_path_fill(painter, TY_WHITE), TY_OK);
        assert_near(covered_area(painter), area, area * 1e-4);
    }
}

static void a_vast_concave_polygon_is_refused(void **state) {
    ty_painter *painter = *state;
    ty_draw_list_clear(&painter->list);
    ty_path_begin(painter, 50000);
    for (int i = 0; i < 50000; i++)
        ty_path_add(painter,
                    ty_vec2_to_vec3(ty_vec2_rotate((ty_vec2){i % 2 ? 900 : 1000, 0}, i * 0.0072), 0));
    assert_int_equal(ty_path_fill(painter, TY_WHITE), TY_INVALID);
    assert_near(covered_area(painter), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ears_tile_outlines_of_every_size),
        cmocka_unit_test(ears_tile_outlines_with_repeated_and_collinear_corners),
        cmocka_unit_test(a_hole_may_hang_from_an_edge_that_doubles_back),
        cmocka_unit_test(each_loop_of_a_braid_is_filled),
        cmocka_unit_test(scribbles_stay_near_their_corners),
        cmocka_unit_test(concave_polygons_cover_their_area_once),
        cmocka_unit_test(a_vast_concave_polygon_is_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
