/* What must hold in any scene. SEEDS in the environment tries more of them. */
#include <stdlib.h>

#include "core/math/geom.h"
#include "tests/core/physics/scene.h"
#include "tests/core/support.h"

static uint64_t seed_count(void) { return getenv("SEEDS") ? strtoull(getenv("SEEDS"), NULL, 10) : 2; }

static ty_body_options read(const scene *s, int index) {
    ty_body_options options;
    assert_int_equal(ty_body_read(s->world, s->bodies[index], &options), TY_OK);
    return options;
}

/* The body's own shape, a hair smaller, must touch nothing that is fixed. */
static void check_outside_walls(scene *s, int index, ty_body_list *found, uint64_t seed, int tick) {
    const double hair = 2e-5;
    ty_body_options body = read(s, index), other;
    if (body.kind != TY_DYNAMIC) return;
    ty_rounded shrunk = body.shape.rounded;
    if (shrunk.radius > 0)
        shrunk.radius -= hair;
    else
        shrunk.half = ty_vec3_sub(shrunk.half, ty_vec3_splat(hair));
    ty_filter filter = ty_filter_defaults();
    assert_true(ty_within(body.position, ROOM) && ty_within(body.velocity, 1e5));
    assert_int_equal(ty_world_region(s->world, body.position, shrunk, &filter, found), TY_OK);
    for (size_t i = 0; i < found->count; i++) {
        ty_body_read(s->world, found->items[i], &other);
        if (other.kind == TY_FIXED)
            fail_msg("seed %d, tick %d: body %u of shape %d is inside one of shape %d", (int)seed, tick,
                     s->bodies[index].serial, body.shape.kind, other.shape.kind);
    }
}

static void nothing_ends_inside_a_wall(void **state) {
    (void)state;
    ty_body_list found = {0};
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        scene s;
        assert_true(build_scene(&s, seed, 120, seed % 2));
        for (int tick = 0; tick < 200; tick++) {
            play_tick(&s);
            for (int i = 0; i < s.count; i++) check_outside_walls(&s, i, &found, seed, tick);
        }
        ty_world_destroy(s.world);
    }
    free(found.items);
}

/* For each pair, beginnings and ends take turns. */
static void events_come_in_pairs(void **state) {
    (void)state;
    enum { SERIALS = 256 };
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        bool(*open)[SERIALS] = calloc(SERIALS, sizeof *open);
        scene s;
        assert_true(build_scene(&s, seed, 60, true));
        for (int tick = 0; tick <= 100; tick++) {
            while (tick == 100 && s.count > 0) ty_body_remove(s.world, s.bodies[--s.count]);
            play_tick(&s);
            ty_events events = ty_world_events(s.world);
            for (const ty_event *e = events.items; e && e < events.items + events.count; e++) {
                if (e->type == TY_LANDED || e->type == TY_REMOVED) continue;
                bool begins = e->type == TY_COLLISION || e->type == TY_ENTERED;
                assert_true(open[e->a.serial][e->b.serial] != begins && ty_vec3_is_finite(e->point));
                open[e->a.serial][e->b.serial] = open[e->b.serial][e->a.serial] = begins;
            }
        }
        for (int i = 0; i < SERIALS * SERIALS; i++) assert_false(open[i / SERIALS][i % SERIALS]);
        ty_world_destroy(s.world);
        free(open);
    }
}

static void corners_of(const ty_body_options *body, size_t first, ty_vec3 corners[3]) {
    const ty_outline *outline = ty_geometry_outline(body->shape.geometry);
    for (size_t i = 0; i < 3; i++)
        corners[i] = ty_vec3_add(body->position, outline->vertices[outline->indices[first + i]]);
}

/* By the plain formulas of the math library, triangle by triangle. */
static double plain_distance(const ty_body_options *body, ty_vec3 point) {
    ty_rounded shape = body->shape.rounded;
    if (!body->shape.geometry) {
        ty_vec3 core = ty_vec3_clamp(point, ty_vec3_sub(body->position, shape.half),
                                     ty_vec3_add(body->position, shape.half));
        return ty_max(ty_vec3_distance(point, core) - shape.radius, 0);
    }
    double distance = INFINITY;
    bool inside = body->shape.kind != TY_MESH;
    for (size_t first = 0; first < ty_geometry_outline(body->shape.geometry)->index_count; first += 3) {
        ty_vec3 c[3];
        corners_of(body, first, c);
        distance = ty_min(distance, ty_vec3_distance(point, ty_nearest_on_triangle(point, c[0], c[1], c[2])));
        inside &= ty_vec3_dot(ty_triangle_normal(c[0], c[1], c[2]), ty_vec3_sub(point, c[0])) < 0;
    }
    return inside ? 0 : distance;
}

/* How far a ball gets, by creeping up on the body. NaN if that does not settle. */
static double creep(const ty_body_options *body, ty_vec3 from, ty_vec3 direction, double radius,
                    double limit) {
    double travelled = 0;
    for (int i = 0; i < 2000; i++) {
        double room = plain_distance(body, ty_vec3_add_scaled(from, direction, travelled)) - radius;
        if (room < 1e-9) return travelled;
        if ((travelled += room) > limit) return INFINITY;
    }
    return NAN;
}

static void check_queries(scene *s, ty_body_list *found) {
    ty_vec3 from = somewhere(s, ROOM - 1), direction = ty_rng_direction3(&s->rng);
    double radius = between(s, 0.05, 0.6), nearest = INFINITY, ray = INFINITY, sweep = INFINITY;
    size_t within = 0;
    bool settled = true;
    for (int i = 0; i < s->count; i++) {
        ty_body_options body = read(s, i);
        if (body.kind == TY_SENSOR) continue;
        double distance = plain_distance(&body, from);
        double to_ray = distance > 0 ? creep(&body, from, direction, 0, 5) : INFINITY;
        double to_ball = creep(&body, from, direction, radius, 5);
        within += distance <= 3 * radius;
        settled &= !isnan(to_ray + to_ball);
        nearest = ty_min(nearest, distance), ray = ty_min(ray, to_ray), sweep = ty_min(sweep, to_ball);
    }
    ty_filter filter = ty_filter_defaults();
    ty_hit hit;
    ty_world_nearest(s->world, from, INFINITY, &filter, &hit);
    assert_near(hit.distance, nearest, 1e-9);
    ty_world_region(s->world, from, (ty_rounded){.radius = 3 * radius}, &filter, found);
    assert_int_equal(found->count, within);
    if (!settled) return;
    ty_world_raycast(s->world, from, direction, 5, &filter, &hit);
    assert_near(hit.body.serial ? hit.distance : INFINITY, ray, 1e-5);
    if (nearest <= radius) return;
    ty_body_options ball = ty_body_defaults();
    ball.shape = ty_sphere_shape(radius), ball.position = from;
    ty_body_id id;
    ty_world_add(s->world, &ball, &id);
    ty_world_sweep(s->world, id, ty_vec3_scale(direction, 5), &filter, &hit);
    assert_near(hit.body.serial ? hit.distance : INFINITY, sweep, 1e-5);
    ty_body_remove(s->world, id);
}

static void queries_agree_with_brute_force(void **state) {
    (void)state;
    ty_body_list found = {0};
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        scene s;
        assert_true(build_scene(&s, seed, 150, true));
        for (int tick = 0; tick < 100; tick++) play_tick(&s), check_queries(&s, &found);
        ty_world_destroy(s.world);
    }
    free(found.items);
}

static double energy_of(const scene *s) {
    double energy = 0;
    for (int i = 0; i < s->count; i++) {
        ty_body_options body = read(s, i);
        if (body.kind == TY_DYNAMIC) energy += body.mass * ty_vec3_length_squared(body.velocity) / 2;
    }
    return energy;
}

static void elastic_bodies_keep_their_energy_and_apart(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        scene s;
        assert_true(build_scene(&s, seed * 4 + 3, 100, false)); /* without gravity */
        for (int i = 0; i < s.count; i++) {
            ty_body_options body = read(&s, i);
            body.bounciness = 1, body.damping = 0;
            ty_body_configure(s.world, s.bodies[i], &body);
        }
        double before = energy_of(&s);
        for (int tick = 0; tick < 30; tick++) ty_world_step(s.world, 1.0 / 60);
        assert_near(energy_of(&s) / before, 1, 1e-9);
        for (int i = 0; i < s.count; i++) {
            for (int j = 0; j < s.count && read(&s, i).kind == TY_DYNAMIC; j++) {
                bool overlap;
                ty_body_overlaps(s.world, s.bodies[i], s.bodies[j], &overlap);
                assert_true(!overlap || i == j || read(&s, j).kind == TY_SENSOR);
            }
        }
        ty_world_destroy(s.world);
    }
}

static void bad_input_is_refused(void **state) {
    (void)state;
    scene s;
    assert_true(build_scene(&s, 1, 9, false));
    ty_body_id last = s.bodies[s.count - 1], unused;
    uint64_t before = ty_world_checksum(s.world);
    ty_body_options options = ty_body_defaults();
    ty_shape shape;
    const ty_vec3 square[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
    assert_int_equal(ty_world_add(s.world, &options, &unused), TY_INVALID);
    assert_int_equal(ty_convex_shape(square, 4, &shape), TY_INVALID);
    assert_int_equal(ty_mesh_shape(square, 4, (const uint32_t[]){0, 1, 4}, 3, &shape), TY_INVALID);
    assert_int_equal(ty_body_set_velocity(s.world, last, (ty_vec3){NAN, 0, 0}), TY_INVALID);
    assert_int_equal(ty_body_teleport(s.world, last, (ty_vec3){2e9, 0, 0}), TY_LIMIT);
    assert_int_equal(ty_world_step(s.world, NAN), TY_INVALID);
    assert_int_equal(ty_body_remove(s.world, (ty_body_id){0}), TY_STALE);
    assert_int_equal(ty_world_checksum(s.world), before);
    assert_int_equal(ty_body_remove(s.world, last), TY_OK);
    options.shape = ty_sphere_shape(1);
    assert_int_equal(ty_world_add(s.world, &options, &unused), TY_OK);
    assert_int_equal(ty_body_teleport(s.world, last, square[1]), TY_STALE);
    ty_world_destroy(s.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_ends_inside_a_wall),
        cmocka_unit_test(events_come_in_pairs),
        cmocka_unit_test(queries_agree_with_brute_force),
        cmocka_unit_test(elastic_bodies_keep_their_energy_and_apart),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
