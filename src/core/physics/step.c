/* One step of a world. Between contacts a body follows its parabola exactly, at any length of step. */
#include "core/cpu.h"
#include "core/physics/internal.h"

/* Girths a second that count as still. A heap creeps for ever, and sleep stands in for its static friction.
 */
#define RESTING_SPEED 1e-5
#define LEANING_SPEED 0.2
#define CREEPING_SPEED 0.8

enum { TALLEST_LOAD = 256, RECOVERY_TESTS = 1000000, RECOVERY_TESTS_A_BODY = 64 };

/* The mean of exp(-t) from 0 to x. The C library's exp differs in the last bit between processors. */
static double mean_decay(double x) {
    if (x > 40) return 1 / x;
    if (x > 0.25) {
        double half = mean_decay(x / 2);
        return half * (1 - x / 4 * half);
    }
    static const double TERMS[] = {1.0 / 11, 1.0 / 10, 1.0 / 9, 1.0 / 8, 1.0 / 7,
                                   1.0 / 6,  1.0 / 5,  1.0 / 4, 1.0 / 3, 1.0 / 2};
    double sum = 1;
    for (size_t i = 0; i < TY_COUNT(TERMS); i++) sum = 1 - x * TERMS[i] * sum;
    return sum;
}

/* A velocity decays to its mean over the step first, which makes the distance exact, and the rest of the
 * way afterwards. */
typedef struct {
    double rate, first, rest;
} decay;

static inline const decay *decay_at(decay *last, double rate, double dt) {
    if (rate == last->rate) return last;
    double mean = mean_decay(rate * dt);
    *last = (decay){rate, mean, ty_max(1 - rate * dt * mean, 0) / mean};
    return last;
}

typedef struct {
    decay drag, damping;
} decays;

static ty_vec3 scale_level_part(ty_vec3 v, ty_vec3 relative_to, ty_vec3 up, double factor) {
    return ty_vec3_add_scaled(v, ty_level_part(ty_vec3_sub(v, relative_to), up), factor - 1);
}

static void feel_ground(ty_world *world, ty_body *body, decays *d) {
    const ty_body *ground = &world->bodies.items[body->ground];
    ty_vec3 up = ty_up(world, body);
    bool loose = ground->kind == TY_DYNAMIC;
    if ((body->flags & TY_JUMPED) || (!loose && ty_vec3_dot(body->velocity, up) > 1e-9))
        body->flags |= TY_LEAVING;
    if ((body->flags & TY_LEAVING) || body->traits->ground_drag == 0) return;
    const decay *drag = decay_at(&d->drag, body->traits->ground_drag, world->dt);
    if (loose)
        body->velocity = ty_unlocked(
            body, scale_level_part(body->velocity, ground->velocity, up, drag->first * drag->rest));
    else
        body->velocity = scale_level_part(body->velocity, TY_ZERO, up, drag->first),
        body->flags |= TY_DRAGGED;
}

static inline ty_vec3 limit_speed(const ty_body *body, ty_vec3 v) {
    double limit = ty_min(body->traits->max_speed, 2 * TY_MAX_SPEED);
    return ty_vec3_length_squared(v) > limit * limit ? ty_vec3_clamp_length(v, limit) : v;
}

/* The kinematic body at the bottom of the stack in which this one stands. */
static const ty_body *lift_under(const ty_world *world, const ty_body *body) {
    for (int depth = 0; depth < TALLEST_LOAD && body->ground != TY_NONE; depth++) {
        body = &world->bodies.items[body->ground];
        if (body->kind == TY_KINEMATIC && !ty_vec3_is_zero(body->velocity)) return body;
    }
    return NULL;
}

/* Between steps a rider's velocity is measured from its lift, and within one from the world. */
static void board_lifts(ty_world *world, size_t first) {
    size_t first_rider = world->riders.count;
    for (size_t i = first; i < world->awake.count; i++) {
        const ty_body *body = ty_awake_body(world, i), *lift = lift_under(world, body);
        if (!lift) continue;
        ty_rider rider = {world->awake.items[i], ty_unlocked(body, lift->velocity), body->velocity};
        if (!TY_APPEND(world, world->riders, rider)) break;
    }
    for (size_t i = first_rider; i < world->riders.count; i++) {
        const ty_rider *rider = &world->riders.items[i];
        ty_body *body = &world->bodies.items[rider->slot];
        if (body->kind == TY_DYNAMIC) body->velocity = ty_vec3_add(body->velocity, rider->carry);
        body->travel = ty_vec3_add(body->travel, rider->carry);
        body->flags |= TY_RIDING;
        body->changes++;
        ty_cover_path(world, body);
    }
}

/* A body that lands on a lift, or that a wall holds back, is not left sliding backward along it. */
static void measure_from_lift(const ty_world *world, ty_body *body, const ty_vec3 *own) {
    const ty_body *lift = lift_under(world, body);
    if (!lift || body->kind != TY_DYNAMIC) return;
    ty_vec3 carry = ty_unlocked(body, lift->velocity);
    ty_vec3 heading = ty_vec3_normalize(ty_level_part(carry, ty_up(world, body)));
    double in_world = ty_vec3_dot(body->velocity, heading);
    body->velocity = ty_vec3_sub(body->velocity, carry);
    if (own && fabs(in_world) > 1e-9) return;
    double least = ty_min(own ? ty_vec3_dot(*own, heading) : in_world, 0);
    body->velocity =
        ty_vec3_add_scaled(body->velocity, heading, ty_max(least - ty_vec3_dot(body->velocity, heading), 0));
}

/* Lifts a walker clear of a step ahead; it comes down on it when the step of the world ends. */
static void rise_to_step(ty_world *world, ty_body *body) {
    ty_vec3 ahead = ty_vec3_scale(ty_level_part(body->velocity, ty_up(world, body)), world->dt), raised,
            landed;
    ty_blow blow;
    if (ty_within(ahead, TY_TOUCH) || !ty_cast(world, body, body->position, ahead, NULL, &blow)) return;
    if (blow.body->kind == TY_DYNAMIC || ty_is_walkable(world, body, blow.strike.normal)) return;
    if (ty_try_step(world, body, ahead, &raised, &landed)) body->position = raised;
}

/* Thousands of bodies inside thousands of walls would make one step take minutes, so they take turns. */
static bool may_recover(ty_world *world) {
    return !ty_is_overdue(world, TY_WORK_A_LOOK) &&
           world->recovery_tests < RECOVERY_TESTS + RECOVERY_TESTS_A_BODY * world->awake.count;
}

static void recover_or_wait(ty_world *world, ty_body *body) {
    if (!may_recover(world)) {
        body->still = 0; /* it must not fall asleep before its turn */
        return;
    }
    ty_recover(world, body);
    if (world->kinematic_count > 0) ty_seat(world, body); /* its lift may be about to drop away */
}

static void make_ready(ty_world *world, ty_body *body) {
    if (!(body->flags & TY_MOVED)) body->previous = body->position;
    body->flags &= ~TY_STEP_FLAGS;
    if (body->kind != TY_DYNAMIC) return;
    if (body->flags & TY_DISTURBED) recover_or_wait(world, body);
    if (body->traits->step_height > 0 && ty_is_grounded(body)) rise_to_step(world, body);
}

static void accelerate(ty_world *world, ty_body *body, decays *d) {
    const ty_traits *traits = body->traits;
    if (body->kind != TY_DYNAMIC) {
        body->travel = body->velocity;
        return;
    }
    if (body->ground != TY_NONE) feel_ground(world, body, d);
    if (traits->damping > 0)
        body->velocity =
            ty_vec3_scale(body->velocity, decay_at(&d->damping, traits->damping, world->dt)->first);
    body->flags |= TY_FALLING | (ty_vec3_is_zero(traits->force) ? 0 : TY_FORCED);
    ty_vec3 gain = ty_vec3_scale(ty_curve_of(world, body), world->dt);
    body->travel = limit_speed(body, ty_vec3_add_scaled(body->velocity, gain, 0.5));
    body->velocity = limit_speed(body, ty_vec3_add(body->velocity, gain));
}

/* For the awake bodies from `first` on. */
static void begin_bodies(ty_world *world, size_t first, decays *d) {
    for (size_t i = first; i < world->awake.count; i++) {
        ty_body *body = ty_awake_body(world, i);
        make_ready(world, body);
        accelerate(world, body, d);
        ty_cover_path(world, body);
    }
    if (world->kinematic_count > 0) board_lifts(world, first);
}

static void arrive(ty_world *world, ty_body *body) {
    body->position = ty_position_at(body, world->dt);
    body->time = 0;
    body->changes = body->effort = 0;
    if (ty_within(body->position, TY_MAX_COORDINATE)) return;
    body->position = ty_clamp_to_world(body->position);
    body->velocity = TY_ZERO;
    ty_note_new_position(world, body);
}

static void check_ground(ty_world *world, ty_body *body) {
    bool loose = world->bodies.items[body->ground].kind == TY_DYNAMIC, dynamic = body->kind == TY_DYNAMIC;
    if (body->flags & (TY_LEAVING | TY_JUMPED)) {
        body->ground = TY_NONE;
    } else if (loose && dynamic) {
        if (!(body->flags & TY_SUPPORTED) && (body->flags & TY_FALLING)) ty_keep_ground(world, body, -1);
    } else {
        ty_keep_ground(
            world, body,
            dynamic ? sqrt(ty_vec3_length_squared(ty_level_part(body->travel, world->up))) * world->dt : -1);
    }
}

/* Whatever has a velocity of its own, however small, stays awake unless contacts explain it. */
static void note_stillness(const ty_world *world, ty_body *body) {
    double limit = 0, moved = ty_vec3_distance_squared(body->position, body->previous);
    if (body->kind == TY_DYNAMIC && ((body->flags & TY_IN_SOLVER) || body->traits->damping > 0)) {
        bool leans = (body->flags & TY_LEANING) && body->traits->ground_drag > 0 &&
                     !ty_vec3_is_zero(world->up) && !(body->flags & TY_RIDING);
        limit = (!leans                       ? RESTING_SPEED
                 : body->flags & TY_HEMMED_IN ? CREEPING_SPEED
                                              : LEANING_SPEED) *
                ty_girth(body);
    }
    bool still = moved <= limit * limit * world->dt * world->dt &&
                 ty_vec3_length_squared(body->velocity) <= 16 * limit * limit;
    body->still = !still ? 0 : body->kind == TY_DYNAMIC ? body->still + (float)world->dt : INFINITY;
    if (body->kind != TY_DYNAMIC && !still) body->flags |= TY_DISTURBED;
}

TY_INLINE void finish(ty_world *world, ty_body *body, decays *d) {
    if (body->kind == TY_DYNAMIC) {
        ty_traits *traits = body->traits;
        if (body->ground != TY_NONE && world->bodies.items[body->ground].kind != TY_DYNAMIC)
            body->velocity = ty_unlocked(body, ty_level_part(body->velocity, world->up));
        if (body->flags & TY_DRAGGED)
            body->velocity = scale_level_part(body->velocity, TY_ZERO, world->up,
                                              decay_at(&d->drag, traits->ground_drag, world->dt)->rest);
        if (traits->damping > 0)
            body->velocity =
                ty_vec3_scale(body->velocity, decay_at(&d->damping, traits->damping, world->dt)->rest);
        body->velocity = limit_speed(body, body->velocity);
        if (traits->references == 1) traits->force = TY_ZERO; /* shared ones have none */
    }
    note_stillness(world, body);
    world->drowsy_count += body->still >= TY_SLEEP_SECONDS;
    body->travel = TY_ZERO;
    uint32_t crowded = body->flags & TY_PRESSED ? TY_CROWDED : 0;
    body->flags = (body->flags & ~(TY_STEP_FLAGS | TY_MOVED | TY_JUMPED | TY_CROWDED)) | crowded;
}

static void update_sensors(ty_world *world) {
    TY_EACH_ACTIVE_PAIR(world, index) {
        ty_pair *pair = &world->pairs.items[index];
        const ty_body *a = ty_pair_body(world, pair, 0), *b = ty_pair_body(world, pair, 1);
        if (a->kind != TY_SENSOR && b->kind != TY_SENSOR) continue;
        if (ty_bodies_overlap(a, b))
            ty_begin_touch(world, pair, a, TY_ZERO, 0);
        else
            ty_end_touch(world, pair, TY_ZERO, 0);
    }
}

static bool is_borne(const ty_body *body) { return body->ground != TY_NONE || (body->flags & TY_RIDING); }

/* Those that stand on something can be finished only when all have arrived. */
static void end_bodies(ty_world *world, decays *d) {
    ty_indices *borne = &world->solving;
    borne->count = world->drowsy_count = 0;
    for (size_t i = 0; i < world->awake.count; i++) {
        ty_body *body = ty_awake_body(world, i);
        arrive(world, body);
        if (is_borne(body))
            borne->items[borne->count++] = world->awake.items[i];
        else
            finish(world, body, d);
    }
    for (size_t i = 0; i < borne->count; i++) {
        ty_body *body = &world->bodies.items[borne->items[i]];
        if (body->ground != TY_NONE) check_ground(world, body);
        if (world->kinematic_count > 0 && !(body->flags & TY_RIDING)) measure_from_lift(world, body, NULL);
    }
    for (size_t i = 0; i < world->riders.count; i++)
        measure_from_lift(world, &world->bodies.items[world->riders.items[i].slot],
                          &world->riders.items[i].own);
    for (size_t i = 0; i < borne->count; i++) finish(world, &world->bodies.items[borne->items[i]], d);
}

static void simulate(ty_world *world) {
    decays d = {{0, 1, 1}, {0, 1, 1}};
    world->contacts.count = world->riders.count = world->close.count = 0;
    world->recovery_tests = 0;
    ty_tree_tidy(&world->moving, world->steps % 1024 == 0 ? 0.5 : 6);
    for (size_t begun = 0; begun < world->awake.count;) { /* contacts wake others, which have contacts too */
        size_t first = begun;
        begin_bodies(world, first, &d);
        begun = world->awake.count;
        ty_find_contacts(world, (uint32_t)first);
    }
    ty_solve(world);
    ty_run_impacts(world);
    end_bodies(world, &d);
    if (world->sensor_count > 0) update_sensors(world);
    ty_put_to_sleep(world);
}

ty_status ty_world_step(ty_world *world, double seconds) {
    if (!(seconds >= 0)) return TY_INVALID;
    if (seconds > TY_MAX_STEP_SECONDS) return TY_LIMIT;
    world->dt = seconds;
    ty_tidy_fixed(world);
    if (seconds >= 1e-9 && world->awake.count > 0) simulate(world);
    world->steps++;
    ty_publish_events(world);
    return ty_take_status(world);
}

ty_status ty_world_step_watched(ty_world *world, double seconds, bool (*is_overdue)(void)) {
    world->watch.is_overdue = is_overdue, world->watch.overdue = false;
    ty_status status = ty_world_step(world, seconds);
    world->watch.is_overdue = NULL;
    return status;
}
