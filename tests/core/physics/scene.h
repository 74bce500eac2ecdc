/* A seeded scene with every kind of body and shape, and random things to do in it. */
#pragma once

#include "core/math/rng.h"
#include "core/physics/physics.h"

enum { MOST_BODIES = 400 };

#define ROOM 8.0 /* half the width of the closed room */

typedef struct {
    ty_world *world;
    ty_rng rng;
    ty_body_id bodies[MOST_BODIES];
    int count;
    int failures; /* calls that ran out of memory */
} scene;

static inline double between(scene *s, double low, double high) { return ty_rng_range(&s->rng, low, high); }
static inline int one_of(scene *s, int count) { return (int)ty_rng_up_to(&s->rng, (uint64_t)count - 1); }

/* In order, which the arguments of a call or an initialiser are not. */
static inline ty_vec3 somewhere(scene *s, double reach) {
    ty_vec3 v;
    v.x = between(s, -reach, reach);
    v.y = between(s, -reach, reach);
    v.z = between(s, -reach, reach);
    return v;
}

static inline bool note(scene *s, ty_status status) {
    s->failures += status == TY_NO_MEMORY;
    return status == TY_OK;
}

static inline void add(scene *s, ty_body_options options) {
    if (s->count < MOST_BODIES && note(s, ty_world_add(s->world, &options, &s->bodies[s->count]))) s->count++;
    ty_shape_release(&options.shape);
}

static inline ty_shape simple_shape(scene *s, double size) {
    int kind = one_of(s, 3);
    double radius = between(s, 0.2, 0.5) * size;
    if (kind == 0) return ty_sphere_shape(radius);
    if (kind == 1) return ty_capsule_shape(radius, radius * between(s, 2, 5));
    return ty_box_shape(ty_vec3_add(somewhere(s, 0.4 * size), ty_vec3_splat(0.6 * size)));
}

static inline ty_shape any_shape(scene *s) {
    static const uint32_t STRIP[] = {0, 1, 2, 2, 1, 3, 2, 3, 4};
    ty_vec3 points[9];
    for (int i = 0; i < 9; i++) points[i] = somewhere(s, 1.8);
    ty_shape shape;
    switch (one_of(s, 5)) {
    case 0: return note(s, ty_convex_shape(points, 9, &shape)) ? shape : ty_sphere_shape(1);
    case 1:
        return note(s, ty_wall_shape(ty_vec3_scale(points[0], 3), 0.01, 3, &shape)) ? shape
                                                                                    : ty_sphere_shape(1);
    case 2: return note(s, ty_mesh_shape(points, 5, STRIP, 9, &shape)) ? shape : ty_sphere_shape(1);
    default: return simple_shape(s, 2.5);
    }
}

static inline bool is_free(scene *s, const ty_body_options *options) {
    ty_filter filter = ty_filter_defaults();
    ty_hit nearest;
    double reach = ty_vec3_length(options->shape.rounded.half) + options->shape.rounded.radius;
    ty_world_nearest(s->world, options->position, reach, &filter, &nearest);
    return nearest.body.serial == 0;
}

static inline void add_loose_body(scene *s) {
    static const double BOUNCINESS[] = {0, 0, 0.5, 1};
    ty_body_options options = ty_body_defaults();
    options.shape = simple_shape(s, one_of(s, 4) ? 1 : 0.1);
    options.position = somewhere(s, ROOM - 1);
    options.velocity = somewhere(s, one_of(s, 8) ? 8 : 800);
    options.bounciness = BOUNCINESS[one_of(s, 4)];
    options.mass = between(s, 0.1, 10);
    options.step_height = one_of(s, 4) ? 0 : 0.3;
    options.damping = one_of(s, 4) ? 0 : 0.5;
    options.lock = one_of(s, 10) ? 0 : TY_LOCK_Y;
    options.tag = one_of(s, 2) ? "loose" : NULL;
    if (is_free(s, &options)) add(s, options);
}

/* Thin walls round a room of obstacles, sensors and loose bodies; with `lifts`, kinematic ones too. */
static inline bool build_scene(scene *s, uint64_t seed, int loose, bool lifts) {
    *s = (scene){.rng = {seed}};
    if (!note(s, ty_world_create(&s->world))) return false;
    ty_world_set_gravity(s->world, (ty_vec3){0, 0, seed % 4 == 3 ? 0 : -10});
    ty_body_options options = ty_body_defaults();
    options.kind = TY_FIXED;
    for (int side = 0; side < 6; side++) {
        ty_vec3 axis = ty_vec3_axis(side / 2);
        options.shape = ty_box_shape(ty_vec3_add_scaled(ty_vec3_splat(3 * ROOM), axis, 0.01 - 3 * ROOM));
        options.position = ty_vec3_scale(axis, side % 2 ? ROOM : -ROOM);
        add(s, options);
    }
    for (int i = 0; i < 10 + loose / 3; i++) {
        options.kind = i % 8 == 0 ? TY_SENSOR : i % 8 == 1 && lifts ? TY_KINEMATIC : TY_FIXED;
        options.shape = any_shape(s);
        options.position = somewhere(s, ROOM);
        options.velocity = options.kind == TY_FIXED ? ty_vec3_splat(0) : somewhere(s, 2);
        add(s, options);
    }
    for (int i = 0; i < loose; i++) add_loose_body(s);
    return true;
}

/* What a game might do to one dynamic body. */
static inline void meddle(scene *s) {
    int index = one_of(s, s->count), action = one_of(s, 12);
    ty_body_id id = s->bodies[index];
    ty_body_options options;
    if (ty_body_read(s->world, id, &options) != TY_OK || options.kind != TY_DYNAMIC) return;
    ty_vec3 v = somewhere(s, one_of(s, 4) ? 0.5 : 30);
    ty_move move;
    bool jumped;
    if (action < 6) note(s, ty_body_move(s->world, id, v, &move));
    if (action == 6) note(s, ty_body_apply_impulse(s->world, id, ty_vec3_scale(v, 20)));
    if (action == 7) note(s, ty_body_apply_force(s->world, id, ty_vec3_scale(v, 200)));
    if (action == 8) note(s, ty_body_jump(s->world, id, 2, false, &jumped));
    if (action == 9) note(s, ty_body_set_aim(s->world, id, v.x * 100, v.y));
    if (action == 10) options.bounciness = 0, note(s, ty_body_configure(s->world, id, &options));
    if (action == 11) {
        ty_body_remove(s->world, id);
        s->bodies[index] = s->bodies[--s->count];
        add_loose_body(s);
    }
}

static inline void play_tick(scene *s) {
    for (int i = 0; i < 4 && s->count > 0; i++) meddle(s);
    note(s, ty_world_step(s->world, 1.0 / 60));
}
