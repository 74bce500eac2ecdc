/* Moving one body at once: it slides, climbs steps, pushes what is loose and trips sensors. */
#include "core/physics/internal.h"
#include "core/physics/tree/walk.h"

enum { MOST_SLIDES = 16, MOST_STRIDES = 64, LONGEST_CHAIN = 48, MOST_PUSHES = 512 };

typedef struct {
    ty_world *world;
    ty_body *body;
    ty_move *result; /* NULL for a body that is pushed or carried */
    int *pushes_left;
    int chain;
    double travelled;
} mover;

void ty_begin_change(ty_world *world, ty_body *body) {
    if (!(body->flags & TY_MOVED)) body->previous = body->position;
    body->flags |= TY_MOVED;
    ty_wake(world, body);
    if (body->kind != TY_FIXED) return;
    TY_EACH_LINK(world, body, link) {
        ty_wake(world, ty_partner(world, link));
        ty_partner(world, link)->flags |= TY_STALE_PAIRS;
    }
}

static void trip_sensors(ty_world *world, ty_body *body, ty_vec3 delta) {
    ty_vec3 centre = ty_centre(body, body->position);
    ty_ordered_walk walk;
    ty_path_walk_start(&walk, &world->moving, centre, delta, ty_rounded_extent(body->rounded));
    for (uint32_t slot; (slot = ty_path_walk_next(&walk, 1)) != TY_NONE;) {
        ty_body *other = &world->bodies.items[slot];
        if (!ty_senses(body, other) || !ty_layers_agree(body, other)) continue;
        bool swap = ty_geometry_of(body) && !ty_geometry_of(other);
        const ty_body *a = swap ? other : body, *b = swap ? body : other;
        ty_meeting meeting = ty_meeting_with(a->rounded, b);
        ty_course path = {ty_vec3_sub(ty_centre(a, a->position), b->position),
                          swap ? ty_vec3_negate(delta) : delta, 0, TY_TOUCH, TY_ZERO};
        if (!ty_sweep(&meeting, &path, &(ty_strike){.rank = INFINITY}) && !ty_bodies_overlap(a, b)) continue;
        ty_pair *pair = ty_pair_between(world, body, other);
        if (pair) ty_begin_touch(world, pair, body, TY_ZERO, 0);
    }
}

static void shift(mover *m, ty_vec3 delta) {
    if (m->world->sensor_count > 0) trip_sensors(m->world, m->body, delta);
    m->body->position = ty_vec3_add(m->body->position, delta);
}

static void note_hit(mover *m, const ty_blow *blow) {
    ty_vec3 normal = ty_vec3_add(blow->strike.normal, TY_ZERO);
    ty_pair *pair = ty_pair_between(m->world, m->body, blow->body);
    if (pair) ty_begin_touch(m->world, pair, m->body, normal, 0);
    if (pair && m->body->kind != TY_FIXED && ty_is_walkable(m->world, m->body, normal) &&
        !(m->body->flags & TY_JUMPED))
        ty_stand(m->world, m->body, blow->body, normal, 0);
    ty_move *result = m->result;
    if (!result || result->hit_count == TY_MAX_MOVE_HITS) return;
    for (int i = 0; i < result->hit_count; i++)
        if (result->hits[i].body.serial == blow->body->serial) return;
    result->hits[result->hit_count++] = (ty_hit){
        ty_id(m->world, blow->body), ty_contact_point(m->body, blow->body, normal), normal, m->travelled};
}

static void walk(mover *m, ty_vec3 delta);

/* Pushes a dynamic body as far as the mover still has to go into it. */
static bool push(mover *m, ty_body *other, ty_vec3 normal, ty_vec3 left) {
    if (other->kind != TY_DYNAMIC || (other->flags & TY_PUSHING) || m->chain == LONGEST_CHAIN ||
        *m->pushes_left == 0 || ty_is_walkable(m->world, m->body, normal))
        return false;
    --*m->pushes_left;
    ty_begin_change(m->world, other);
    ty_vec3 before = other->position;
    walk(&(mover){m->world, other, NULL, m->pushes_left, m->chain + 1, 0},
         ty_vec3_scale(normal, ty_vec3_dot(left, normal)));
    return ty_vec3_dot(ty_vec3_sub(before, other->position), normal) > 0;
}

/* Returns the share of `left` that a step up has used, or 0 if there is no step to take. */
static double climb(mover *m, const ty_blow *blow, ty_vec3 left) {
    ty_world *world = m->world;
    ty_body *body = m->body;
    if (body->traits->step_height == 0 || ty_is_walkable(world, body, blow->strike.normal)) return 0;
    if (!ty_is_grounded(body) && !ty_vec3_is_zero(ty_up(world, body))) return 0;
    ty_vec3 ahead = ty_level_part(left, ty_top(world)), raised, landed, start = body->position;
    double into = -ty_vec3_dot(ahead, ty_vec3_normalize(ty_level_part(blow->strike.normal, ty_top(world))));
    if (into <= TY_TOUCH) return 0;
    double share = ty_min((body->rounded.radius + TY_MARGIN * ty_girth(body)) / into, 1);
    if (!ty_try_step(world, body, ty_vec3_scale(ahead, share), &raised, &landed)) return 0;
    shift(m, ty_vec3_sub(landed, start));
    return ty_min(ty_vec3_dot(ty_vec3_sub(landed, start), ahead) / ty_vec3_length_squared(ahead), 1);
}

/* What is left of `wanted` is always measured against the surfaces that it touches now, so a body leaves a
 * corner the way that it meant to go. */
static void slide(mover *m, ty_vec3 wanted) {
    ty_barrier barriers[TY_MAX_BARRIERS];
    const ty_body *pushed = NULL;
    ty_vec3 delta = wanted;
    ty_blow blow;
    for (int count = 0, slides = 0; slides < MOST_SLIDES && !ty_within(delta, 0); slides++) {
        if (!ty_cast(m->world, m->body, m->body->position, delta, NULL, &blow)) {
            shift(m, delta);
            return;
        }
        double fraction = blow.strike.fraction, length = sqrt(ty_vec3_length_squared(delta)) * fraction;
        ty_vec3 normal = blow.strike.normal;
        double sunk = blow.strike.depth <= 8 * TY_TOUCH ? blow.strike.depth : 0;
        shift(m, ty_vec3_add_scaled(ty_vec3_scale(delta, fraction), ty_unlocked(m->body, normal), sunk));
        m->travelled += length;
        wanted = ty_vec3_scale(wanted, 1 - fraction);
        delta = ty_vec3_scale(delta, 1 - fraction);
        if (length > 16 * TY_TOUCH) count = 0;
        double used = blow.body->kind == TY_DYNAMIC ? 0 : climb(m, &blow, wanted);
        if (used > 0) {
            delta = wanted = ty_vec3_scale(wanted, 1 - used);
            count = 0;
            continue;
        }
        note_hit(m, &blow);
        if (blow.body != pushed && push(m, blow.body, normal, delta)) {
            pushed = blow.body;
            continue;
        }
        if (m->result) m->result->blocked = true, m->result->normal = ty_vec3_add(normal, TY_ZERO);
        if (count == TY_MAX_BARRIERS || !ty_make_barrier(m->world, m->body, normal, 0, &barriers[count++]))
            return;
        delta = wanted;
        if (!ty_slide(m->world, m->body, barriers, count, &delta)) return;
        if (ty_within(delta, 1e-12)) return;
    }
}

/* Whether its ground reaches all the way, and nothing is in the way. */
static bool is_clear_and_level(mover *m, ty_vec3 delta) {
    const ty_body *ground = &m->world->bodies.items[m->body->ground];
    ty_body there = *m->body;
    there.position = ty_vec3_add(there.position, delta);
    ty_gap gaps[TY_MAX_GAPS];
    ty_blow blow;
    return ground->shape != TY_MESH && there.ground_slope == 0 &&
           ty_pair_gaps(&there, ground, 0, TY_TOUCH, gaps) &&
           !ty_cast(m->world, m->body, m->body->position, delta, NULL, &blow);
}

/* On the ground, a long way is taken in strides, so that the body follows it over a crest. */
static void walk(mover *m, ty_vec3 delta) {
    ty_body *body = m->body;
    ty_vec3 up = ty_up(m->world, body);
    delta = ty_unlocked(body, delta);
    body->flags |= TY_PUSHING;
    bool rising = ty_vec3_dot(delta, up) > TY_TOUCH;
    double length = ty_is_grounded(body) ? ty_vec3_length(ty_level_part(delta, up)) : 0;
    int strides =
        length <= 2 * ty_girth(body) ? 1 : (int)ty_min(length / (2 * ty_girth(body)) + 1, MOST_STRIDES);
    if (strides > 1 && (rising || is_clear_and_level(m, delta))) strides = 1;
    for (int i = 0; i < strides; i++) {
        slide(m, strides == 1 ? delta : ty_vec3_divide(delta, strides));
        if (ty_is_grounded(body)) ty_keep_ground(m->world, body, rising ? -1 : length / strides);
    }
    body->flags &= ~TY_PUSHING;
    body->position = ty_clamp_to_world(body->position);
    if (ty_note_new_position(m->world, body)) ty_drop_distant_pairs(m->world, body);
}

static void add_riders_of(ty_world *world, const ty_body *lift) {
    TY_EACH_LINK(world, lift, link) {
        ty_body *other = ty_partner(world, link);
        if (other->ground != ty_slot(world, lift) || (other->flags & TY_CARRIED) || !ty_is_grounded(other))
            continue;
        if (!TY_APPEND(world, world->riders, (ty_rider){.slot = ty_slot(world, other)})) return;
        other->flags |= TY_CARRIED;
    }
}

/* What stands on a lift, and what stands on that. */
static void gather_riders(ty_world *world, ty_body *lift) {
    world->riders.count = 0;
    lift->flags |= TY_CARRIED;
    add_riders_of(world, lift);
    for (size_t i = 0; i < world->riders.count; i++)
        add_riders_of(world, &world->bodies.items[world->riders.items[i].slot]);
}

/* Walls still stop them. */
static void move_riders(ty_world *world, ty_body *lift, ty_vec3 delta) {
    int pushes = MOST_PUSHES;
    for (size_t i = 0; i < world->riders.count; i++) {
        ty_body *rider = &world->bodies.items[world->riders.items[i].slot];
        ty_begin_change(world, rider);
        slide(&(mover){world, rider, NULL, &pushes, 0, 0}, ty_unlocked(rider, delta));
        rider->position = ty_clamp_to_world(rider->position);
        ty_note_new_position(world, rider);
    }
    lift->flags &= ~TY_CARRIED;
    for (size_t i = 0; i < world->riders.count; i++)
        world->bodies.items[world->riders.items[i].slot].flags &= ~TY_CARRIED;
}

void ty_carry_riders(ty_world *world, ty_body *lift, ty_vec3 delta) {
    gather_riders(world, lift);
    move_riders(world, lift, delta);
}

ty_status ty_body_move(ty_world *world, ty_body_id id, ty_vec3 delta, ty_move *out) {
    ty_body *body = ty_find(world, id);
    out->moved = out->normal = TY_ZERO;
    out->blocked = false;
    out->hit_count = 0;
    if (!body) return TY_STALE;
    if (!ty_vec3_is_finite(delta)) return TY_INVALID;
    if (!ty_within(ty_vec3_add(body->position, delta), TY_MAX_COORDINATE)) return TY_LIMIT;
    if (ty_vec3_is_zero(delta) && !(body->flags & TY_DISTURBED)) return TY_OK;
    ty_trim_pending_events(world);
    ty_begin_change(world, body);
    bool may_carry = body->kind == TY_KINEMATIC && !ty_vec3_is_zero(world->up);
    ty_vec3 start = body->position;
    int pushes = MOST_PUSHES;
    mover m = {world, body, out, &pushes, 0, 0};
    if (body->kind == TY_SENSOR) {
        shift(&m, ty_unlocked(body, delta));
        ty_note_new_position(world, body);
    } else {
        if ((body->flags & TY_DISTURBED) && body->kind != TY_FIXED) {
            if (!ty_geometry_of(body)) ty_recover(world, body);
            ty_seat(world, body);
        }
        if (may_carry) gather_riders(world, body);
        walk(&m, delta);
    }
    out->moved = ty_vec3_sub(body->position, start);
    if (may_carry) move_riders(world, body, out->moved);
    if (body->kind == TY_FIXED) ty_disturb_neighbours(world, body);
    return ty_take_status(world);
}
