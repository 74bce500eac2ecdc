/* Standing: on floors, slopes and the edges of steps. */
#include "core/physics/internal.h"
#include "core/physics/tree/walk.h"

#define UNDERFOOT (4 * TY_TOUCH)

static double slope_of(double rise) { return sqrt(ty_max(1 - rise * rise, 0)) / ty_max(rise, 0.01); }

static ty_vec3 stepping_up(const ty_world *world, const ty_body *body) {
    ty_vec3 up = ty_up(world, body);
    return ty_vec3_is_zero(up) ? ty_top(world) : up;
}

/* A round foot meets the edge of a step at a steep angle. It stands there all the same if the edge is low
 * enough, even after being `raised`, and what lies behind it is not steep. */
bool ty_is_ledge(const ty_world *world, const ty_body *body, const ty_body *other, ty_vec3 normal,
                 double raised) {
    double step = body->traits->step_height, radius = body->rounded.radius;
    if (step == 0 || radius == 0 || other->kind == TY_DYNAMIC) return false;
    ty_vec3 up = stepping_up(world, body);
    double rise = ty_vec3_dot(normal, up), reach = radius / 64;
    if (rise < 1e-3 || rise >= body->traits->least_rise || raised + radius * (1 - rise) > step + UNDERFOOT)
        return false;
    ty_vec3 inward = ty_vec3_normalize(ty_level_part(ty_vec3_negate(normal), up));
    ty_vec3 behind = ty_vec3_add_scaled(ty_contact_point(body, other, normal), inward, reach / 4);
    ty_vec3 from = ty_vec3_sub(ty_vec3_add_scaled(behind, up, reach), ty_position_at(other, body->time));
    ty_meeting point = ty_meeting_with((ty_rounded){0}, other);
    ty_ray_strike strike = {.distance = 2 * reach};
    return ty_ray_shape(&point, from, ty_vec3_negate(up), &strike) &&
           ty_vec3_dot(strike.normal, up) >= body->traits->least_rise;
}

static bool is_footing(const ty_world *world, const ty_body *body, const ty_body *other, ty_vec3 normal) {
    return ty_is_walkable(world, body, normal) || ty_is_ledge(world, body, other, normal, 0);
}

/* The two must have a pair, whose end clears the ground. */
void ty_stand(ty_world *world, ty_body *body, const ty_body *ground, ty_vec3 normal, double speed) {
    ty_vec3 up = ty_up(world, body);
    if (ty_vec3_is_zero(up)) return;
    if (body->ground == TY_NONE)
        ty_record_event(world, (ty_event){TY_LANDED,
                                          ty_id(world, body),
                                          ty_id(world, ground),
                                          ty_contact_point(body, ground, normal),
                                          ty_vec3_add(normal, TY_ZERO),
                                          {ty_max(speed, 0) + 0.0}});
    double rise = ty_vec3_dot(normal, up);
    body->ground = ty_slot(world, ground);
    body->ground_slope = rise < 1 && rise >= body->traits->least_rise
                             ? (uint8_t)ty_min(slope_of(rise) * 16 + 1, UINT8_MAX)
                             : 0;
    body->flags = (body->flags | TY_SUPPORTED) & ~(TY_JUMPED | TY_LEAVING);
}

static bool still_stands(ty_world *world, ty_body *body) {
    const ty_body *ground = &world->bodies.items[body->ground];
    double reach = ground->kind == TY_DYNAMIC ? TY_MARGIN * ty_pair_girth(body, ground) : TY_TOUCH;
    ty_gap gaps[TY_MAX_GAPS];
    for (int i = 0, count = ty_pair_gaps(body, ground, 0, reach, gaps); i < count; i++) {
        if (!ty_can_rest(world, body, ground, &gaps[i]) || !is_footing(world, body, ground, gaps[i].normal))
            continue;
        ty_stand(world, body, ground, gaps[i].normal, 0);
        return true;
    }
    return false;
}

static bool drop_to_ground(ty_world *world, ty_body *body, ty_vec3 up, double walked) {
    double step = walked < 0 ? 0 : body->traits->step_height + UNDERFOOT;
    walked = ty_max(walked, 0) * 1.001;
    double reach = step + walked * slope_of(body->traits->least_rise) + UNDERFOOT;
    ty_blow blow;
    ty_vec3 from = body->position, down = ty_unlocked(body, ty_vec3_scale(up, -reach));
    if (!ty_cast(world, body, from, down, NULL, &blow)) return false;
    double rise = ty_vec3_dot(blow.strike.normal, up),
           slope = rise >= body->traits->least_rise ? slope_of(rise) : 0;
    if (blow.strike.fraction * reach > step + walked * ty_max(slope, body->ground_slope / 16.0) + UNDERFOOT)
        return false;
    body->position = ty_vec3_add_scaled(from, down, blow.strike.fraction);
    ty_pair *pair = is_footing(world, body, blow.body, blow.strike.normal)
                        ? ty_pair_between(world, body, blow.body)
                        : NULL;
    if (!pair) {
        body->position = from;
        return false;
    }
    ty_begin_touch(world, pair, body, blow.strike.normal, 0);
    ty_stand(world, body, blow.body, blow.strike.normal, 0);
    ty_note_new_position(world, body);
    return true;
}

void ty_keep_ground(ty_world *world, ty_body *body, double walked) {
    ty_vec3 up = ty_up(world, body);
    if (ty_vec3_is_zero(up) ||
        !((body->ground != TY_NONE && still_stands(world, body)) || drop_to_ground(world, body, up, walked)))
        body->ground = TY_NONE;
}

void ty_seat(ty_world *world, ty_body *body) {
    if (body->ground == TY_NONE && !(body->flags & TY_JUMPED) && ty_vec3_dot(body->velocity, world->up) == 0)
        ty_keep_ground(world, body, -1);
}

void ty_seat_newcomers(ty_world *world, const ty_body *lift) {
    ty_bounds bounds = ty_tight_bounds(lift);
    ty_box_walk walk;
    ty_box_walk_start(&walk, &world->moving, &bounds);
    world->found.count = 0;
    for (uint32_t slot; !ty_vec3_is_zero(world->up) && (slot = ty_box_walk_next(&walk)) != TY_NONE;) {
        const ty_body *body = &world->bodies.items[slot];
        bool wanted = body->kind == TY_DYNAMIC && body->ground == TY_NONE && (body->flags & TY_DISTURBED);
        if (wanted && !TY_APPEND(world, world->found, slot)) break;
    }
    for (size_t i = 0; i < world->found.count; i++)
        ty_seat(world, &world->bodies.items[world->found.items[i]]);
}

static ty_vec3 free_part(ty_world *world, const ty_body *body, ty_vec3 from, ty_vec3 delta, ty_blow *blow) {
    return ty_cast(world, body, from, delta, NULL, blow) ? ty_vec3_scale(delta, blow->strike.fraction)
                                                         : delta;
}

bool ty_try_step(ty_world *world, ty_body *body, ty_vec3 ahead, ty_vec3 *raised, ty_vec3 *landed) {
    ty_vec3 up = stepping_up(world, body), start = body->position;
    ty_blow blow;
    ty_vec3 lift = ty_unlocked(body, ty_vec3_scale(up, body->traits->step_height));
    lift = free_part(world, body, start, lift, &blow);
    *raised = ty_vec3_add(start, lift);
    ty_vec3 over = ty_vec3_add(*raised, free_part(world, body, *raised, ahead, &blow));
    *landed = ty_vec3_add(over, free_part(world, body, over, ty_vec3_scale(lift, -1.001), &blow));
    double gain = ty_vec3_dot(ty_vec3_sub(*landed, start), up);
    if (!blow.body || gain <= UNDERFOOT) return false;
    double rise = ty_vec3_dot(blow.strike.normal, up);
    if (rise >= body->traits->least_rise)
        return gain + body->rounded.radius * (1 - rise) <= body->traits->step_height + UNDERFOOT;
    body->position = *landed;
    bool ledge = ty_is_ledge(world, body, blow.body, blow.strike.normal, gain);
    body->position = start;
    return ledge;
}
