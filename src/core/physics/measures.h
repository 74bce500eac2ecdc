/* Small facts about bodies and pairs, which every part of the physics needs. */
#pragma once

#include "core/physics/state.h"
#include "core/physics/tree/node.h"

static inline bool ty_layers_agree(const ty_body *a, const ty_body *b) {
    return (a->traits->layer & b->traits->mask) && (b->traits->layer & a->traits->mask);
}

/* Whether one is a sensor and the other something that it notices. */
static inline bool ty_senses(const ty_body *a, const ty_body *b) {
    return (a->kind == TY_SENSOR && b->kind <= TY_KINEMATIC) ||
           (b->kind == TY_SENSOR && a->kind <= TY_KINEMATIC);
}

static inline bool ty_is_grounded(const ty_body *body) {
    return body->ground != TY_NONE && !(body->flags & (TY_JUMPED | TY_LEAVING));
}

static inline ty_geometry *ty_geometry_of(const ty_body *body) {
    return body->shape >= TY_CONVEX ? body->traits->geometry : NULL;
}

/* The centre of its `rounded`, when the body is at a position. */
static inline ty_vec3 ty_centre(const ty_body *body, ty_vec3 position) {
    if (body->shape < TY_CONVEX) return position;
    const ty_geometry *geometry = body->traits->geometry;
    return ty_vec3_add_scaled(position, ty_vec3_add(geometry->low, geometry->high), 0.5);
}

static inline ty_vec3 ty_position_at(const ty_body *body, double time) {
    return ty_vec3_add_scaled(body->position, body->travel, time - body->time);
}

static inline ty_meeting ty_meeting_with(ty_rounded mover, const ty_body *other) {
    if (other->shape >= TY_CONVEX) return (ty_meeting){mover, other->traits->geometry, 0};
    return (ty_meeting){
        {ty_vec3_add(mover.half, other->rounded.half), mover.radius + other->rounded.radius}, NULL, 0};
}

/* Half its least width. Allowances are shares of this, so a scene behaves alike at any scale. */
static inline double ty_girth(const ty_body *body) {
    ty_vec3 half = body->rounded.half;
    return ty_min(half.x, ty_min(half.y, half.z)) + body->rounded.radius;
}

static inline double ty_pair_girth(const ty_body *a, const ty_body *b) {
    return b->kind == TY_DYNAMIC ? ty_min(ty_girth(a), ty_girth(b)) : ty_girth(a);
}

#define TY_SLEEP_SECONDS 0.5F
#define TY_MARGIN 0.02 /* of the girth: a contact ends at this gap */
#define TY_SINK 0.1    /* of the girth: how far the solver may let two dynamic bodies into each other */

/* A vector without the parts along locked axes. */
static inline ty_vec3 ty_unlocked(const ty_body *body, ty_vec3 v) {
    if (!body->lock) return v;
    return (ty_vec3){body->lock & TY_LOCK_X ? 0 : v.x, body->lock & TY_LOCK_Y ? 0 : v.y,
                     body->lock & TY_LOCK_Z ? 0 : v.z};
}

/* Zero for a body that feels no gravity, which then has no slopes and no ground. */
static inline ty_vec3 ty_up(const ty_world *world, const ty_body *body) {
    double scale = body->traits->gravity_scale;
    return scale > 0 ? world->up : scale < 0 ? ty_vec3_negate(world->up) : TY_ZERO;
}

/* For steps and one-way platforms, which work without gravity too. */
static inline ty_vec3 ty_top(const ty_world *world) {
    return ty_vec3_is_zero(world->up) ? ty_vec3_axis(2) : world->up;
}

/* The side of b from which it blocks a, as ty_holds_from takes it; zero for all. A box holds only with its
 * top: its edges would catch a round body that drops through the next box. */
static inline ty_vec3 ty_blocking_side(const ty_world *world, const ty_body *a, const ty_body *b) {
    if (b->flags & TY_ONE_WAY) {
        ty_vec3 top = ty_top(world), size = ty_vec3_abs(top);
        return b->shape == TY_BOX ? ty_vec3_scale(top, (0.5 + 1e-12) / ty_max(size.x, ty_max(size.y, size.z)))
                                  : top;
    }
    return (a->flags & TY_ONE_WAY) && b->kind == TY_DYNAMIC ? ty_vec3_negate(ty_top(world)) : TY_ZERO;
}

static inline ty_vec3 ty_level_part(ty_vec3 v, ty_vec3 up) {
    return ty_vec3_add_scaled(v, up, -ty_vec3_dot(v, up));
}

static inline ty_vec3 ty_weight_of(const ty_world *world, const ty_body *body) {
    return ty_unlocked(body, ty_vec3_scale(world->gravity, body->traits->gravity_scale));
}

static inline ty_vec3 ty_thrust_of(const ty_body *body) {
    return ty_unlocked(body, ty_vec3_divide(body->traits->force, body->mass));
}

/* The acceleration that its path follows in this step. */
static inline ty_vec3 ty_curve_of(const ty_world *world, const ty_body *body) {
    ty_vec3 curve = body->flags & TY_FALLING ? ty_weight_of(world, body) : TY_ZERO;
    return body->flags & TY_FORCED ? ty_vec3_add(curve, ty_thrust_of(body)) : curve;
}

static inline ty_vec3 ty_clamp_to_world(ty_vec3 position) {
    return ty_vec3_clamp(position, ty_vec3_splat(-TY_MAX_COORDINATE), ty_vec3_splat(TY_MAX_COORDINATE));
}

static inline ty_box_tree *ty_tree_for(ty_world *world, unsigned kind) {
    return kind == TY_FIXED ? &world->fixed : &world->moving;
}

/* Only its tree holds them. They are loose unless it is fixed. */
static inline ty_bounds ty_kept_bounds(ty_world *world, const ty_body *body) {
    return ty_item_bounds(ty_tree_for(world, body->kind), ty_slot(world, body));
}

static inline void ty_forget_nearby(ty_world *world) { world->fixed_version++; }

/* Any query may do this, so nothing may depend on the shape of that tree. */
static inline void ty_tidy_fixed(ty_world *world) { ty_tree_tidy(&world->fixed, 0.25); }

/* Whether two rounded bodies stay farther apart than `gap` on these paths, by a test without roots that
 * settles most pairs. */
static inline bool ty_keeps_clear(ty_rounded sum, ty_vec3 from, ty_vec3 delta, double gap) {
    ty_vec3 half = ty_vec3_scale(delta, 0.5);
    ty_vec3 past =
        ty_vec3_sub(ty_vec3_abs(ty_vec3_add(from, half)), ty_vec3_add(sum.half, ty_vec3_abs(half)));
    double reach = sum.radius + gap;
    if (reach <= 0) return ty_max(past.x, ty_max(past.y, past.z)) >= reach;
    past = ty_vec3_add(past, ty_vec3_abs(past)); /* twice the positive parts, with no branch */
    return ty_vec3_length_squared(past) >= 4 * reach * reach;
}
