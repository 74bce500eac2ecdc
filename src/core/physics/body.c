/* Reading a body, and setting how it moves. */
#include "core/physics/internal.h"

bool ty_body_exists(const ty_world *world, ty_body_id id) { return ty_find(world, id) != NULL; }

ty_vec3 ty_body_position(const ty_world *world, ty_body_id id) {
    const ty_body *body = ty_find(world, id);
    return body ? body->position : TY_ZERO;
}

ty_vec3 ty_body_velocity(const ty_world *world, ty_body_id id) {
    const ty_body *body = ty_find(world, id);
    return body ? body->velocity : TY_ZERO;
}

ty_vec3 ty_body_interpolated(const ty_world *world, ty_body_id id, double alpha) {
    const ty_body *body = ty_find(world, id);
    return body ? ty_vec3_lerp(body->previous, body->position, alpha) : TY_ZERO;
}

void ty_body_bounds(const ty_world *world, ty_body_id id, ty_vec3 *low, ty_vec3 *high) {
    const ty_body *body = ty_find(world, id);
    ty_vec3 centre = body ? ty_centre(body, body->position) : TY_ZERO;
    ty_vec3 extent = body ? ty_rounded_extent(body->rounded) : TY_ZERO;
    *low = ty_vec3_sub(centre, extent);
    *high = ty_vec3_add(centre, extent);
}

double ty_body_facing(const ty_world *world, ty_body_id id) {
    const ty_body *body = ty_find(world, id);
    return body ? body->traits->facing : 0;
}

double ty_body_pitch(const ty_world *world, ty_body_id id) {
    const ty_body *body = ty_find(world, id);
    return body ? body->traits->pitch : 0;
}

const char *ty_body_tag(const ty_world *world, ty_body_id id) {
    const ty_body *body = ty_find(world, id);
    return body ? body->traits->tag : NULL;
}

ty_body_id ty_body_ground(const ty_world *world, ty_body_id id) {
    const ty_body *body = ty_find(world, id);
    return body && ty_is_grounded(body) ? ty_id(world, &world->bodies.items[body->ground]) : (ty_body_id){0};
}

bool ty_body_is_asleep(const ty_world *world, ty_body_id id) {
    const ty_body *body = ty_find(world, id);
    return body && body->awake == TY_NONE;
}

static ty_status check_vector(ty_vec3 v, double limit) {
    return ty_within(v, limit) ? TY_OK : ty_vec3_is_finite(v) ? TY_LIMIT : TY_INVALID;
}

static ty_status place(ty_world *world, ty_body_id id, ty_vec3 position, bool teleport) {
    ty_body *body = ty_find(world, id);
    ty_status status = body ? check_vector(position, TY_MAX_COORDINATE) : TY_STALE;
    if (status != TY_OK || (!teleport && ty_vec3_equal(position, body->position))) return status;
    ty_vec3 delta = ty_vec3_sub(position, body->position);
    ty_trim_pending_events(world);
    if (!teleport && body->kind == TY_KINEMATIC) ty_seat_newcomers(world, body);
    ty_begin_change(world, body);
    body->position = position;
    body->flags |= TY_DISTURBED;
    if (teleport) body->previous = position;
    ty_note_new_position(world, body);
    if (!teleport && body->kind == TY_KINEMATIC) ty_carry_riders(world, body, delta);
    TY_EACH_LINK(world, body, link) {
        ty_body *partner = ty_partner(world, link);
        if (partner->ground == id.slot && teleport) partner->ground = TY_NONE, ty_wake(world, partner);
    }
    if (ty_is_grounded(body)) ty_keep_ground(world, body, -1);
    ty_disturb_neighbours(world, body);
    return ty_take_status(world);
}

ty_status ty_body_set_position(ty_world *world, ty_body_id id, ty_vec3 position) {
    return place(world, id, position, false);
}

ty_status ty_body_teleport(ty_world *world, ty_body_id id, ty_vec3 position) {
    return place(world, id, position, true);
}

ty_status ty_body_set_velocity(ty_world *world, ty_body_id id, ty_vec3 velocity) {
    ty_body *body = ty_find(world, id);
    ty_status status = body ? check_vector(velocity, TY_MAX_SPEED) : TY_STALE;
    if (status != TY_OK) return status;
    velocity = ty_unlocked(body, velocity);
    if (ty_vec3_equal(velocity, body->velocity)) return TY_OK;
    if (body->kind == TY_FIXED) return TY_INVALID;
    body->velocity = velocity;
    ty_wake(world, body);
    return TY_OK;
}

ty_status ty_body_set_aim(ty_world *world, ty_body_id id, double facing, double pitch) {
    ty_body *body = ty_find(world, id);
    if (!body) return TY_STALE;
    if (!isfinite(facing) || !isfinite(pitch)) return TY_INVALID;
    ty_traits *traits = ty_own_traits(world, body);
    if (!traits) return TY_NO_MEMORY;
    traits->facing = ty_angle_wrap360(facing);
    traits->pitch = ty_clamp(pitch, -90, 90);
    return TY_OK;
}

static ty_status find_dynamic(ty_world *world, ty_body_id id, ty_body **out) {
    *out = ty_find(world, id);
    return !*out ? TY_STALE : (*out)->kind == TY_DYNAMIC ? TY_OK : TY_INVALID;
}

ty_status ty_body_apply_impulse(ty_world *world, ty_body_id id, ty_vec3 impulse) {
    ty_body *body;
    ty_status status = find_dynamic(world, id, &body);
    if (status != TY_OK) return status;
    if (!ty_vec3_is_finite(impulse)) return TY_INVALID;
    ty_vec3 velocity = ty_vec3_add(body->velocity, ty_vec3_divide(impulse, body->mass));
    return ty_within(velocity, TY_MAX_SPEED) ? ty_body_set_velocity(world, id, velocity) : TY_LIMIT;
}

ty_status ty_body_apply_force(ty_world *world, ty_body_id id, ty_vec3 force) {
    ty_body *body;
    ty_status status = find_dynamic(world, id, &body);
    if (status != TY_OK || ty_vec3_is_zero(force)) return status;
    if (!ty_vec3_is_finite(force)) return TY_INVALID;
    force = ty_vec3_add(body->traits->force, force);
    if (!ty_within(force, TY_MAX_SPEED * body->mass)) return TY_LIMIT;
    if (!ty_own_traits(world, body)) return TY_NO_MEMORY;
    body->traits->force = force;
    ty_wake(world, body);
    return TY_OK;
}

static bool finds_ground(ty_world *world, ty_body *body) {
    if (body->flags & TY_DISTURBED) ty_seat(world, body);
    return ty_is_grounded(body);
}

ty_status ty_body_jump(ty_world *world, ty_body_id id, double height, bool in_air, bool *jumped) {
    ty_body *body;
    *jumped = false;
    ty_status status = find_dynamic(world, id, &body);
    if (status != TY_OK) return status;
    if (!(height >= 0 && height <= TY_MAX_COORDINATE)) return TY_INVALID;
    ty_vec3 up = ty_up(world, body);
    if (ty_vec3_is_zero(up) || (!finds_ground(world, body) && !in_air)) return ty_take_status(world);
    double speed = sqrt(2 * ty_vec3_length(ty_weight_of(world, body)) * height);
    status =
        ty_body_set_velocity(world, id, ty_vec3_add_scaled(ty_level_part(body->velocity, up), up, speed));
    *jumped = status == TY_OK;
    if (*jumped && speed > 0) body->flags |= TY_JUMPED;
    return status == TY_OK ? ty_take_status(world) : status;
}

/* A one-way platform ignores what is already inside it, so it is enough to sink in a little. */
ty_status ty_body_drop_through(ty_world *world, ty_body_id id, bool *dropped) {
    ty_body *body = ty_find(world, id);
    *dropped = false;
    if (!body) return TY_STALE;
    ty_body *ground = finds_ground(world, body) ? &world->bodies.items[body->ground] : NULL;
    if (!ground || !(ground->flags & TY_ONE_WAY)) return ty_take_status(world);
    double depth = ground->kind == TY_DYNAMIC ? 3 * TY_SINK * ty_pair_girth(body, ground) : 32 * TY_TOUCH;
    ty_vec3 below = ty_vec3_add_scaled(body->position, ty_top(world), -depth);
    ty_blow blow;
    if (ty_cast(world, body, below, ty_vec3_scale(ty_top(world), -depth), NULL, &blow))
        return ty_take_status(world);
    *dropped = true;
    body->flags |= TY_JUMPED;
    return ty_body_set_position(world, id, below);
}
