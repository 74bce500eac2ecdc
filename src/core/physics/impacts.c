/* Moves the bodies through a step from one exact hit to the next, in order of time. Only the two bodies of a
 * hit are brought up to its time, and only their pairs are looked at again. */
#include "core/physics/internal.h"

/* A body has so much effort for a step, and waits out the rest when that is spent. Hitting the same thing
 * again and again without bouncing costs most, since the solver deals better with that in the next step. */
enum { EFFORT = 2048, BOUNCE_EFFORT = 1, TOUCH_EFFORT = 8, REPEAT_EFFORT = 200 };

void ty_freeze(ty_body *body) {
    body->flags |= TY_FROZEN;
    body->travel = TY_ZERO;
}

void ty_schedule(ty_world *world, ty_impact impact) {
    if (!TY_RESERVE(world->impacts, world->impacts.count + 1)) {
        world->lost_impact = world->failed = true;
        return;
    }
    ty_impact *heap = world->impacts.items;
    size_t at = world->impacts.count++;
    for (; at > 0 && heap[(at - 1) / 2].rank > impact.rank; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = impact;
}

static ty_impact take_earliest(ty_world *world) {
    ty_impact *heap = world->impacts.items, earliest = heap[0];
    size_t count = --world->impacts.count, at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1].rank < heap[child].rank;
        if (heap[child].rank >= heap[count].rank) break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return earliest;
}

static ty_vec3 velocity_at(const ty_world *world, const ty_body *body, double time) {
    return ty_vec3_add_scaled(body->velocity, ty_curve_of(world, body), time - world->dt);
}

static double approach_at(const ty_world *world, const ty_body *a, const ty_body *b, ty_vec3 normal,
                          double time) {
    return ty_vec3_dot(ty_vec3_sub(velocity_at(world, b, time), velocity_at(world, a, time)), normal);
}

static void schedule_strike(ty_world *world, const ty_pair *pair, double now, const ty_strike *strike) {
    double left = world->dt - now;
    ty_schedule(world,
                (ty_impact){now + left * strike->rank,
                            now + left * strike->fraction,
                            strike->normal,
                            (uint32_t)(pair - world->pairs.items),
                            {pair->bodies[0], pair->bodies[1]},
                            {ty_pair_body(world, pair, 0)->changes, ty_pair_body(world, pair, 1)->changes}});
}

static bool is_deaf_to(const ty_body *a, const ty_body *b) {
    if (a->kind != TY_DYNAMIC) return true;
    return b->kind == TY_DYNAMIC ? (a->flags | b->flags) & TY_JAMMED : a->flags & TY_FROZEN;
}

static inline void predict(ty_world *world, const ty_pair *pair) {
    if (ty_is_overdue(world, 1)) return;
    const ty_body *a = ty_pair_body(world, pair, 0), *b = ty_pair_body(world, pair, 1);
    double now = ty_max(a->time, b->time);
    ty_vec3 from = ty_vec3_sub(ty_centre(a, ty_position_at(a, now)), ty_position_at(b, now));
    ty_vec3 delta = ty_vec3_scale(ty_vec3_sub(a->travel, b->travel), world->dt - now);
    ty_meeting meeting = ty_meeting_with(a->rounded, b);
    bool sinks = (pair->flags & TY_SOLVED) && b->kind == TY_DYNAMIC;
    if (sinks && ty_max(a->traits->bounciness, b->traits->bounciness) > 0) {
        ty_vec3 normal = ty_rounded_gap(&meeting, from).normal;
        sinks = !ty_bounces(world, a, b, normal, approach_at(world, a, b, normal, now));
    }
    double sink = sinks ? TY_SINK * ty_pair_girth(a, b) : 0;
    if (!meeting.geometry && ty_keeps_clear(meeting.sum, from, delta, -sink - TY_TOUCH)) return;

    bool sensing = a->kind == TY_SENSOR || b->kind == TY_SENSOR;
    if (sensing ? (pair->flags & TY_TOUCHING) || ty_geometry_of(a) : is_deaf_to(a, b)) return;
    ty_course path =
        sensing ? (ty_course){from, delta, 0, TY_TOUCH, TY_ZERO} : ty_course_toward(world, a, b, from, delta);
    if (sinks) path.sink = sink, path.graze = sink / 2;
    ty_strike strike = {.rank = INFINITY};
    ty_gap gaps[TY_MAX_GAPS];
    if (sensing && ty_gaps_within(&meeting, from, -TY_TOUCH, gaps))
        schedule_strike(world, pair, now, &(ty_strike){0});
    else if (ty_sweep(&meeting, &path, &strike))
        schedule_strike(world, pair, now, &strike);
}

static void advance(ty_body *body, double time) {
    if (body->kind != TY_DYNAMIC || time <= body->time) return;
    body->position = ty_position_at(body, time);
    body->time = time;
}

static void add_speed(ty_body *body, ty_vec3 push, double speed, double travel) {
    if (body->kind != TY_DYNAMIC) return;
    body->velocity = ty_vec3_add_scaled(body->velocity, push, speed);
    if (!(body->flags & TY_FROZEN)) body->travel = ty_vec3_add_scaled(body->travel, push, travel);
}

static double closing_of(const ty_body *a, const ty_body *b, ty_vec3 normal) {
    return ty_vec3_dot(ty_vec3_sub(b->travel, a->travel), normal);
}

/* A frozen body is a wall to the other's path. */
static void stop_closing(ty_body *a, ty_body *b, ty_vec3 normal) {
    double closing = closing_of(a, b, normal);
    if (closing <= 0) return;
    ty_vec3 push_a, push_b;
    ty_share_push(a, b, normal, &push_a, &push_b);
    if (a->flags & TY_FROZEN) push_a = TY_ZERO;
    if (b->flags & TY_FROZEN) push_b = TY_ZERO;
    double along = ty_vec3_dot(ty_vec3_sub(push_a, push_b), normal);
    if (along > 1e-30) {
        add_speed(a, push_a, 0, closing / along);
        add_speed(b, push_b, 0, closing / along);
        return;
    }
    ty_freeze(a);
    if (b->kind == TY_DYNAMIC) ty_freeze(b);
}

static void exchange(ty_body *a, ty_body *b, ty_vec3 normal, double speed, double travel) {
    ty_vec3 push_a, push_b;
    ty_share_push(a, b, normal, &push_a, &push_b);
    add_speed(a, push_a, speed, travel);
    add_speed(b, push_b, speed, travel);
    stop_closing(a, b, normal);
}

/* All that the body is touching and cannot push, after the one that it has just hit. */
static int gather_barriers(const ty_world *world, const ty_body *body, ty_barrier *barriers, int count) {
    TY_EACH_LINK(world, body, link) {
        const ty_body *other = ty_partner(world, link);
        if (other->kind == TY_DYNAMIC || !(ty_link_pair(world, link)->flags & TY_TOUCHING) ||
            other->kind == TY_SENSOR)
            continue;
        ty_gap gaps[TY_MAX_GAPS];
        for (int i = 0, found = ty_pair_gaps(body, other, body->time, 2 * TY_TOUCH, gaps); i < found; i++) {
            bool wanted = count < TY_MAX_BARRIERS && ty_can_rest(world, body, other, &gaps[i]);
            double least = ty_vec3_dot(other->travel, gaps[i].normal);
            for (int n = 0; n < count && wanted; n++)
                wanted = ty_vec3_dot(barriers[n].normal, gaps[i].normal) < 1 - 1e-5 ||
                         least > barriers[n].least + 1e-9;
            count += wanted && ty_make_barrier(world, body, gaps[i].normal, least, &barriers[count]);
        }
    }
    return count;
}

/* What these barriers took from the body's velocity in the solver. */
static ty_vec3 absorbed_by(const ty_world *world, const ty_body *body, const ty_barrier *barriers,
                           int count) {
    ty_vec3 absorbed = TY_ZERO;
    TY_EACH_LINK(world, body, link) {
        const ty_pair *pair = ty_link_pair(world, link);
        if (!(pair->flags & TY_SOLVED)) continue;
        for (size_t r = pair->first_row;
             r < world->fixed_rows.count && world->fixed_rows.items[r].pair == link / 2; r++) {
            const ty_row *row = &world->fixed_rows.items[r];
            bool present = false;
            for (int i = 0; i < count; i++)
                present |= ty_vec3_dot(barriers[i].normal, row->normal) > 1 - 1e-9;
            if (present) absorbed = ty_vec3_add_scaled(absorbed, row->push_a, -row->impulse);
        }
    }
    return absorbed;
}

/* A body that is pressed along one wall into a corner meets both with its whole velocity, and so stays. */
static void slide_along(ty_world *world, ty_body *body, const ty_body *other, ty_vec3 normal) {
    ty_barrier barriers[TY_MAX_BARRIERS];
    if (!ty_make_barrier(world, body, normal, ty_vec3_dot(other->travel, normal), barriers)) {
        ty_freeze(body);
        return;
    }
    int count = gather_barriers(world, body, barriers, 1);
    if (count > 1 && !(body->flags & TY_PRESSED)) {
        ty_vec3 absorbed = absorbed_by(world, body, barriers, count);
        body->velocity = ty_vec3_add(body->velocity, absorbed);
        body->travel = ty_vec3_add(body->travel, absorbed);
    }
    if (!ty_slide(world, body, barriers, count, &body->velocity)) body->velocity = TY_ZERO;
    if (!ty_slide(world, body, barriers, count, &body->travel)) ty_freeze(body);
}

static void settle_on(ty_world *world, ty_body *body, const ty_body *other, ty_vec3 normal, double speed) {
    if (body->kind != TY_DYNAMIC) return;
    if (ty_is_walkable(world, body, normal) || ty_is_ledge(world, body, other, normal, 0)) {
        ty_stand(world, body, other, normal, speed);
        body->flags &= ~TY_FALLING;
    }
}

/* Returns the effort that it took. */
static int collide(ty_world *world, ty_pair *pair, ty_vec3 normal, double time) {
    ty_body *a = ty_pair_body(world, pair, 0), *b = ty_pair_body(world, pair, 1);
    double approach = approach_at(world, a, b, normal, time);
    bool again = pair->flags & TY_TOUCHING;
    ty_begin_touch(world, pair, a, normal, approach);
    if (ty_bounces(world, a, b, normal, approach)) {
        double bounciness = ty_max(a->traits->bounciness, b->traits->bounciness);
        exchange(a, b, normal, (1 + bounciness) * approach, (1 + bounciness) * approach);
        ty_end_touch(world, pair, normal, bounciness * approach);
        if (ty_vec3_dot(a->velocity, ty_up(world, a)) > 1e-9) a->flags |= TY_LEAVING;
        if (b->kind == TY_DYNAMIC && ty_vec3_dot(b->velocity, ty_up(world, b)) > 1e-9) b->flags |= TY_LEAVING;
        return bounciness > 0.9 ? BOUNCE_EFFORT : TOUCH_EFFORT;
    }
    settle_on(world, a, b, normal, approach);
    settle_on(world, b, a, ty_vec3_negate(normal), approach);
    if (b->kind == TY_DYNAMIC) {
        double speed = ty_vec3_dot(ty_vec3_sub(b->velocity, a->velocity), normal);
        exchange(a, b, normal, ty_max(speed, 0), ty_max(closing_of(a, b, normal), 0));
    } else {
        slide_along(world, a, b, normal);
    }
    return again ? REPEAT_EFFORT : TOUCH_EFFORT;
}

static void change_course(ty_world *world, ty_body *body, int effort) {
    if (body->kind != TY_DYNAMIC) return;
    body->changes++;
    if (body->flags & TY_FROZEN) return;
    body->effort += (uint16_t)effort;
    if (body->effort >= EFFORT) ty_freeze(body);
    ty_cover_path(world, body);
}

static void predict_pairs(ty_world *world, const ty_body *body, const ty_body *except) {
    if (body->kind != TY_DYNAMIC) return;
    TY_EACH_LINK(world, body, link) {
        if (ty_partner(world, link) != except) predict(world, ty_link_pair(world, link));
    }
}

static void handle(ty_world *world, const ty_impact *impact) {
    ty_body *a = &world->bodies.items[impact->bodies[0]], *b = &world->bodies.items[impact->bodies[1]];
    if (a->changes != impact->changes[0] || b->changes != impact->changes[1]) return;
    ty_pair *pair = impact->pair == TY_NONE ? NULL : &world->pairs.items[impact->pair];
    if (pair && (a->kind == TY_SENSOR || b->kind == TY_SENSOR)) {
        ty_begin_touch(world, pair, a, TY_ZERO, 0);
        return;
    }
    if (a->awake == TY_NONE) ty_wake(world, a);
    if (b->awake == TY_NONE && b->kind == TY_DYNAMIC) ty_wake(world, b);
    advance(a, impact->time);
    advance(b, impact->time);
    int effort = pair ? collide(world, pair, impact->normal, impact->time) : TOUCH_EFFORT;
    change_course(world, a, effort);
    if (pair) change_course(world, b, effort);
    predict_pairs(world, a, NULL);
    if (pair) predict_pairs(world, b, a);
}

/* The pairs that were close, and those of bodies that the solver has turned. */
static void predict_all(ty_world *world) {
    if (world->contacts.count * 8 > world->close.count) {
        TY_EACH_ACTIVE_PAIR(world, index) predict(world, &world->pairs.items[index]);
        return;
    }
    for (size_t i = 0; i < world->close.count; i++)
        predict(world, &world->pairs.items[world->close.items[i]]);
    for (size_t i = 0; i < world->solving.count; i++)
        predict_pairs(world, &world->bodies.items[world->solving.items[i]], NULL);
}

void ty_run_impacts(ty_world *world) {
    predict_all(world);
    double now = 0;
    while (world->impacts.count > 0 && !world->lost_impact && !ty_is_overdue(world, 1)) {
        ty_impact impact = take_earliest(world);
        now = impact.time;
        handle(world, &impact);
    }
    world->lost_impact |= ty_is_overdue(world, 0);
    for (size_t i = 0; world->lost_impact && i < world->awake.count; i++) {
        advance(ty_awake_body(world, i), now);
        if (ty_awake_body(world, i)->kind == TY_DYNAMIC) ty_freeze(ty_awake_body(world, i));
    }
    world->impacts.count = 0;
    world->lost_impact = false;
    for (size_t i = 0; i < world->close.count; i++)
        world->pairs.items[world->close.items[i]].flags &= TY_TOUCHING;
}
