#include "tests/core/support.h"

#include "core/draw/sprites.h"

enum { MOST = 20001 };

static ty_painter *painter;
static ty_sprite sprite;
static double lanes[4][MOST];

static int set_up(void **state) {
    (void)state;
    ty_image *image;
    if (ty_painter_create(NULL, &painter) || ty_image_create(TY_IMAGE_COLOR, 16, 8, &image)) return 1;
    ty_painter_set_target(painter, NULL, 960, 540, 1);
    ty_sprite_init(&sprite, painter, image, 0);
    sprite.region = (ty_rect){0, 0, 8, 4};
    sprite.origin = (ty_vec2){1, 3};
    for (int i = 0; i < 4 * MOST; i++) lanes[i % 4][i / 4] = sin(i) * 10;
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    ty_release(sprite.image);
    ty_painter_destroy(painter);
    return 0;
}

static const ty_sprite_place *place_of(size_t i) {
    return (ty_sprite_place *)painter->list.streams[TY_STREAM_PLACES].bytes + i;
}

static const ty_sprite_look *look_of(size_t i) {
    const ty_stream *looks = &painter->list.streams[TY_STREAM_LOOKS];
    assert_true(place_of(i)->look < looks->size / sizeof(ty_sprite_look));
    return (ty_sprite_look *)looks->bytes + place_of(i)->look;
}

static ty_lanes lanes_if(bool wanted, int width) {
    return (ty_lanes){{lanes[3], lanes[2], lanes[1], lanes[0]}, wanted ? width : 0};
}

static void draw_singly(const ty_sprite_crowd *crowd, size_t i) {
    ty_sprite one = sprite;
    int frame = ((int)floor(lanes[3][i]) + 99) % 4, row = frame / 2;
    if (crowd->frames.width) one.region.x = 8 * (frame % 2), one.region.y = 4 * row;
    if (crowd->sizes.width) one.sized = true, one.size = (ty_vec2){lanes[3][i], lanes[3][i] / 2};
    if (crowd->scales.width) one.scale = (ty_vec2){lanes[3][i], lanes[2][i]};
    if (crowd->rotations.width) one.rotation = lanes[3][i];
    if (crowd->colors.width) one.color = ty_color_from(lanes[3][i], lanes[2][i], lanes[1][i], 1);
    ty_draw_sprite(painter, &one, ty_lanes_point(&crowd->positions, i, painter->state->view), NULL);
}

static void a_crowd_is_the_same_as_single_sprites_whatever_varies(void **state) {
    (void)state;
    enum { COUNT = 263 };
    sprite.rotation = 25;
    for (size_t i = 0; i < COUNT; i++) lanes[0][i] += 1e6;
    for (int round = 0; round < 6 * 32; round++) {
        ty_camera camera = ty_camera_defaults();
        camera.view = (ty_view)(round % 3);
        camera.position = (ty_vec3){1e6, -3, 1}; /* in perspective, some are behind it */
        camera.facing = 20;
        ty_painter_set_camera(painter, &camera, (ty_rect){0, 0, 960, 540});
        int varies = round / 6;
        ty_sprite_crowd crowd = {COUNT,
                                 {{lanes[0], lanes[1], lanes[2]}, 2 + round % 2},
                                 lanes_if(varies & 1, 1),
                                 lanes_if(varies & 2, 1),
                                 lanes_if(varies & 4, 2),
                                 lanes_if(varies & 8, 1),
                                 lanes_if(varies & 16, 3)};
        ty_draw_list_clear(&painter->list);
        assert_int_equal(ty_draw_sprites(painter, &sprite, &crowd), TY_OK);
        size_t drawn = ty_draw_list_last(&painter->list)->count;
        for (size_t i = 0; i < COUNT; i++) draw_singly(&crowd, i);
        assert_true(drawn > 0);
        assert_int_equal(ty_draw_list_last(&painter->list)->count, 2 * drawn);
        for (size_t i = 0; i < drawn; i++) {
            assert_memory_equal(place_of(i), place_of(drawn + i), 3 * sizeof(float));
            assert_memory_equal(look_of(i), look_of(drawn + i), sizeof(ty_sprite_look));
        }
    }
}

/* The corner that is farthest from the origin: 7 across and 3 up. */
static void assert_turned(size_t i, double degrees, double scale, double tolerance) {
    const ty_sprite_look *look = look_of(i);
    ty_vec2 corner = {look->corner[0] + look->edges[0], look->corner[1] + look->edges[1]};
    assert_near(ty_vec2_distance(corner, ty_vec2_rotate((ty_vec2){7 * scale, -3 * scale}, degrees)), 0,
                tolerance);
}

static void turns_by_any_angle(void **state) {
    (void)state;
    for (size_t i = 0; i < 600; i++) {
        sprite.rotation = 2.5 * (double)i - 750 + (i % 7 ? 0 : 3.6e8);
        ty_draw_sprite(painter, &sprite, (ty_vec3){0, 0, 0}, NULL);
        assert_turned(i, sprite.rotation, 1, fmod(2.5 * (double)i - 750, 90) == 0 && i % 7 ? 0 : 5e-6);
    }
}

static void a_large_turning_crowd_shares_looks_within_a_64th_of_a_pixel(void **state) {
    (void)state;
    const double wild[] = {NAN, INFINITY, -1e300}, whole[] = {180, -180, 540, 37, -90};
    for (size_t i = 0; i < MOST; i++)
        lanes[3][i] = i < 3 ? wild[i] : i < 8 ? whole[i - 3] : 100 * lanes[3][i];
    ty_sprite_crowd crowd = {MOST, {{lanes[0], lanes[1]}, 2}, .rotations = lanes_if(true, 1)};
    for (int scale = 1; scale < 20; scale *= 3) {
        sprite.scale = ty_vec2_splat(scale);
        ty_draw_list_clear(&painter->list);
        assert_int_equal(ty_draw_sprites(painter, &sprite, &crowd), TY_OK);
        assert_int_equal(painter->list.streams[TY_STREAM_LOOKS].size < MOST * sizeof(ty_sprite_look),
                         scale < 9);
        for (size_t i = 0; i < MOST; i++)
            assert_turned(i, i < 3 ? 0 : lanes[3][i], scale, i < 8 ? 1e-4 : 1.0 / 64);
    }
}

#define PAINTING(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        PAINTING(a_crowd_is_the_same_as_single_sprites_whatever_varies),
        PAINTING(turns_by_any_angle),
        PAINTING(a_large_turning_crowd_shares_looks_within_a_64th_of_a_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
