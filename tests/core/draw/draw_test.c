#include "tests/core/draw/support.h"

#include <string.h>

#include "core/draw/layout.h"
#include "core/draw/shapes.h"
#include "core/draw/solids.h"
#include "core/draw/sprites.h"
#include "core/draw/text.h"
#include "core/list.h"
#include "core/math/compass.h"
#include "core/math/rng.h"
#include "tests/core/allocations.h"

/* A typeface in which each glyph is half an em wide, and "AV" a tenth closer. */
static uint32_t find_glyph(void *self, uint32_t code) { return (void)self, code; }
static double glyph_advance(void *self, uint32_t glyph) { return (void)self, glyph == 0xFFFD ? 1 : 0.5; }
static double kern(void *self, uint32_t a, uint32_t b) { return (void)self, a == 'A' && b == 'V' ? -0.1 : 0; }
static void close_face(void *self) { (void)self; }

static bool render_glyph(void *self, uint32_t glyph, ty_glyph_style style, ty_glyph_bitmap *bitmap) {
    static const uint8_t row[TY_GLYPH_SIZE_LIMIT];
    *bitmap = (ty_glyph_bitmap){row, (int)style.size / 2, (int)style.size, 0, 0, (int)style.size};
    return (void)self, glyph != ' ';
}

static const ty_face_reader READER = {NULL,       find_glyph, glyph_advance, kern, render_glyph,
                                      close_face, 0.8,        0.2,           1};
static const ty_vec3 ORIGIN = {0, 0, 0};
static const ty_rect SCREEN = {0, 0, 960, 540};

static ty_painter *new_painter(void) {
    ty_face *face = NULL;
    ty_painter *painter = NULL;
    if (ty_face_create(READER, NULL, &face) == TY_OK && ty_painter_create(face, &painter) == TY_OK)
        ty_painter_set_target(painter, NULL, 960, 540, 1);
    ty_release(face);
    return painter;
}

static int set_up(void **state) { return !(*state = new_painter()); }

static int tear_down(void **state) { return ty_painter_destroy(*state), 0; }

static void shapes_and_text_share_one_command(void **state) {
    ty_painter *painter = *state;
    ty_text text = ty_text_defaults(painter, "score", 5);
    for (int i = 0; i < 100; i++) {
        ty_mat3x4 step = ty_mat3x4_translation((ty_vec3){1, 1, 0});
        ty_ink ink = {{(uint8_t)i, 0, 0, 255}, 2, i % 2};
        ty_painter_transform(painter, &step);
        ty_draw_circle(painter, ORIGIN, 10, ink);
        ty_draw_text(painter, &text, ORIGIN);
        ty_draw_rect(painter, ORIGIN, (ty_vec2){5, 5}, 0, ink);
    }
    assert_int_equal(ty_draw_list_length(&painter->list), 1);
    ty_painter_change(painter)->style.blend = TY_BLEND_ADD;
    ty_draw_text(painter, &text, ORIGIN);
    assert_int_equal(ty_draw_list_length(&painter->list), 2);
}

static void wild_coordinates_give_only_finite_vertices(void **state) {
    static const double wild[] = {0, 1, -300, 1e-300, 1e9, -1e30, 1e308, INFINITY, NAN};
    ty_painter *painter = *state;
    ty_rng rng = {3};
    for (int round = 0; round < 1000; round++) {
        double x[7];
        for (int i = 0; i < 7; i++) x[i] = wild[ty_rng_bits(&rng) % TY_COUNT(wild)];
        ty_camera camera = ty_camera_defaults();
        camera.view = (ty_view)(round % 3);
        ty_painter_set_camera(painter, &camera, SCREEN);
        ty_vec3 a = {x[0], x[1], x[2]}, b = {x[3], x[4], x[5]};
        ty_ink ink = {TY_WHITE, isfinite(x[6]) ? fabs(x[6]) : 1, round % 2};
        ty_text text = ty_text_defaults(painter, "x", 1);
        ty_draw_arrow(painter, a, b, -1, ink);
        ty_draw_rect(painter, a, (ty_vec2){b.x, b.y}, b.z, ink);
        ty_draw_arc(painter, a, b.x, b.y, b.z, ink);
        ty_draw_text(painter, &text, a);
        assert_true(isfinite(covered_area(painter)));
        ty_draw_list_clear(&painter->list);
    }
}

static void assert_measures(const ty_painter *painter, const char *words, double wrap, double width,
                            size_t lines) {
    ty_text text = ty_text_defaults(painter, words, strlen(words));
    text.font.size = 20;
    text.wrap = wrap;
    ty_text_size size = ty_text_measure(&text);
    assert_near(size.width, width, 1e-9);
    assert_int_equal(size.lines, lines);
    assert_near(size.height, 20.0 * (double)lines, 0);
}

static void text_is_kerned_and_wrapped(void **state) {
    assert_measures(*state, "", 0, 0, 1);
    assert_measures(*state, "AVA", 0, 28, 1);
    assert_measures(*state, "one\r\nthree\n", 0, 50, 3);
    assert_measures(*state, "a\tb", 0, 50, 1);
    assert_measures(*state, "one two three", 70, 70, 2);
    assert_measures(*state, "one    two", 45, 30, 2);
    assert_measures(*state, "well-known", 70, 50, 2);
    assert_measures(*state, "abcdefghij", 40, 40, 3);
    assert_measures(*state, "abc", 1, 1, 3);
}

static void each_byte_that_is_not_utf8_is_replaced(void **state) {
    assert_measures(*state, "\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80", 0, 30, 1);
    assert_measures(*state, "\xEF\xBB\xBFx", 0, 10, 1);
    assert_measures(*state, "\xE9t", 0, 30, 1);
    assert_measures(*state, "\xC0\x80", 0, 40, 1);
    assert_measures(*state, "\xED\xA0\x80", 0, 60, 1);
    assert_measures(*state, "\xF0\x9F", 0, 40, 1);
}

static void a_full_atlas_is_replaced_while_the_list_keeps_it(void **state) {
    ty_painter *painter = *state;
    ty_text text = ty_text_defaults(painter, "abcdefgh", 8);
    for (int size = 200; size < 250; size++) {
        text.font.size = size;
        assert_int_equal(ty_draw_text(painter, &text, ORIGIN), TY_OK);
    }
    size_t count = ty_draw_list_length(&painter->list);
    assert_in_range(count, 4, 12);
    assert_int_equal(ty_draw_list_commands(&painter->list)[0].image->resource.references, 1);
    assert_int_equal(ty_draw_list_last(&painter->list)->image->width, 2048);
}

static void scopes_contain_pushes_and_pops(void **state) {
    ty_painter *painter = *state;
    ty_paint_scope scope;
    ty_painter_push(painter);
    ty_painter_enter(painter, &scope);
    assert_int_equal(ty_painter_pop(painter), TY_INVALID);
    ty_painter_change(painter)->style.line_width = 5;
    int pushes = 0;
    while (ty_painter_push(painter) == TY_OK) pushes++;
    assert_int_equal(ty_painter_leave(painter, scope), pushes);
    assert_near(painter->state->style.line_width, 1, 0);
    ty_painter_push(painter);
    assert_int_equal(ty_painter_leave(painter, scope), 0);
    assert_ptr_equal(painter->state, painter->stack + 2);
}

static void opaque_solids_are_grouped_by_mesh(void **state) {
    ty_painter *painter = *state;
    ty_camera camera = ty_camera_defaults();
    ty_material material = ty_painter_material(painter);
    ty_painter_set_camera(painter, &camera, SCREEN);
    for (int i = 0; i < 30; i++) {
        ty_mat3x4 place = ty_mat3x4_translation((ty_vec3){i, 0, 0});
        ty_draw_solid(painter, (ty_solid)(i % 3), &place, &material);
    }
    assert_int_equal(ty_draw_list_length(&painter->list), 3);
    const ty_mesh_instance *instances = (ty_mesh_instance *)painter->list.streams[TY_STREAM_INSTANCES].bytes;
    uint32_t seen = 0;
    for (int solid = 0; solid < 3; solid++) {
        const ty_draw_command *command = &ty_draw_list_commands(&painter->list)[solid];
        for (uint32_t i = command->first; i < command->first + command->count; i++) {
            int x = (int)instances[i].matrix[0][3];
            assert_int_equal(x % 3, solid);
            seen |= 1U << x;
        }
    }
    assert_int_equal(seen, (1U << 30) - 1);
}

static void the_lens_agrees_with_to_screen_and_rays(void **state) {
    (void)state;
    ty_rng rng = {11};
    ty_rect viewport = {100, 50, 400, 300};
    for (int round = 0; round < 300; round++) {
        double r[5];
        for (int i = 0; i < 5; i++) r[i] = (double)(ty_rng_bits(&rng) % 1700) / 10 - 85;
        ty_camera camera = {(ty_view)(round % 3), {r[3], r[4], 7}, 25, r[0] * 2, r[1], r[2], 70, 0.1, 500};
        ty_vec2 pixel = {300 + r[3], 200 + r[4]}, back;
        ty_vec3 origin, direction;
        ty_camera_ray(&camera, viewport, pixel, &origin, &direction);
        ty_vec3 point = ty_vec3_add_scaled(origin, direction, 40);
        assert_true(ty_camera_to_screen(&camera, viewport, point, &back));
        ty_vec3 seen =
            ty_mat4_transform_point(ty_camera_lens(&camera, viewport), ty_vec3_sub(point, camera.position));
        assert_near(ty_vec2_distance(back, pixel), 0, 1e-8);
        assert_near(ty_vec2_distance(ty_vec3_to_vec2(seen), pixel), 0, 1e-8);
        assert_near(seen.z, 0, 1);
    }
}

static void the_screen_fits_the_window(void **state) {
    (void)state;
    ty_screen_layout dense =
        ty_layout_screen(TY_SCALING_RESIZE, 960, 540, (ty_window_size){800, 600, 1600, 1200});
    assert_true(dense.width == 800 && dense.pixel_width == 1600 && dense.pixel_scale == 2);
    ty_screen_layout fit = ty_layout_screen(TY_SCALING_FIT, 400, 200, (ty_window_size){500, 500, 1000, 1000});
    assert_true(fit.width == 400 && fit.pixel_scale == 2.5 && fit.shown.top == 250 &&
                fit.shown.bottom == 750);
    double x = 250, y = 125;
    ty_layout_to_screen(&fit, &x, &y);
    assert_true(x == 200 && y == 0);
    ty_screen_layout art =
        ty_layout_screen(TY_SCALING_PIXEL, 320, 180, (ty_window_size){1000, 700, 1000, 700});
    assert_true(art.pixel_width == 320 && art.shown.left == 20 && art.shown.right == 980);
}

static ty_status draw_everything(ty_painter *painter, ty_image **image) {
    ty_camera camera = ty_camera_defaults();
    ty_text text = ty_text_defaults(painter, "AV text", 7);
    ty_material material = ty_painter_material(painter);
    ty_status status = ty_image_create(TY_IMAGE_COLOR, 4, 4, image);
    if (status != TY_OK) return status;
    ty_sprite sprite;
    ty_sprite_init(&sprite, painter, *image, 0);
    ty_painter_set_camera(painter, &camera, SCREEN);
    status = ty_draw_sprite(painter, &sprite, ORIGIN, NULL);
    if (status == TY_OK) status = ty_image_set_pixel(image, 1, 1, TY_WHITE);
    if (status == TY_OK) status = ty_draw_text(painter, &text, ORIGIN);
    if (status == TY_OK) status = ty_draw_circle(painter, ORIGIN, 1100, ty_painter_ink(painter));
    if (status == TY_OK) status = ty_draw_grid(painter, 1e5, 1e4, ty_painter_ink(painter));
    return status == TY_OK ? ty_draw_capsule(painter, &TY_MAT3X4_IDENTITY, 1, 3, &material) : status;
}

static ty_status draw_concave(ty_painter *painter) {
    enum { CORNERS = 3000 };
    ty_status status = ty_path_begin(painter, CORNERS);
    for (int i = 0; status == TY_OK && i < CORNERS; i++)
        ty_path_add(painter, ty_vec3_scale(ty_compass_forward(360.0 * i / CORNERS, 0), 100 + 50 * (i % 2)));
    return status == TY_OK ? ty_path_fill(painter, TY_WHITE) : status;
}

static ty_status attempt_drawing(void) {
    ty_painter *painter = new_painter();
    ty_image *image = NULL;
    ty_status status = painter ? draw_everything(painter, &image) : TY_NO_MEMORY;
    if (status == TY_OK) status = draw_concave(painter);
    ty_release(image);
    ty_painter_destroy(painter);
    return status;
}

/* Values that a draw list holds are copied before they change. */
static ty_status attempt_shading(void) {
    ty_uniform uniform = {.name = "time", .kind = TY_UNIFORM_FLOAT, .words = 1, .length = 1};
    ty_shader *shader = NULL;
    ty_status status = ty_shader_create(&uniform, 1, &shader);
    if (status != TY_OK) return status;
    ty_uniform_values *held = ty_retain(shader->values);
    status = ty_shader_set(shader, &shader->uniforms[0], 0, &(ty_uniform_word){.real = 2});
    assert_true(held->words[0].real == 0 && shader->values->words[0].real == (status == TY_OK ? 2 : 0));
    ty_release(held);
    ty_release(shader);
    return status;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    assert_true(fail_each_allocation(attempt_drawing) > 15);
    assert_int_equal(fail_each_allocation(attempt_shading), 3);
}

#define PAINTING(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        PAINTING(shapes_and_text_share_one_command),
        PAINTING(wild_coordinates_give_only_finite_vertices),
        PAINTING(text_is_kerned_and_wrapped),
        PAINTING(each_byte_that_is_not_utf8_is_replaced),
        PAINTING(a_full_atlas_is_replaced_while_the_list_keeps_it),
        PAINTING(scopes_contain_pushes_and_pops),
        PAINTING(opaque_solids_are_grouped_by_mesh),
        cmocka_unit_test(the_lens_agrees_with_to_screen_and_rays),
        cmocka_unit_test(the_screen_fits_the_window),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
