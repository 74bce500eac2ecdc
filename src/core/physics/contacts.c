/* Finding the pairs that rest or press on each other at the start of a step. */
#include "core/physics/internal.h"

int ty_pair_gaps(const ty_body *a, const ty_body *b, double time, double reach, ty_gap out[TY_MAX_GAPS]) {
    ty_meeting meeting = ty_meeting_with(a->rounded, b);
    meeting.lock = b->kind == TY_DYNAMIC ? a->lock & b->lock : a->lock;
    ty_vec3 at = ty_vec3_sub(ty_centre(a, ty_position_at(a, time)), ty_position_at(b, time));
    if (meeting.geometry) return ty_gaps_within(&meeting, at, reach, out);
    out[0] = ty_rounded_gap(&meeting, at);
    return out[0].gap <= reach;
}

bool ty_bodies_overlap(const ty_body *a, const ty_body *b) {
    if (ty_geometry_of(a) && ty_geometry_of(b))
        return ty_geometries_overlap(ty_geometry_of(a), ty_geometry_of(b),
                                     ty_vec3_sub(a->position, b->position));
    ty_gap gaps[TY_MAX_GAPS];
    return ty_geometry_of(a) ? ty_pair_gaps(b, a, 0, -TY_TOUCH, gaps)
                             : ty_pair_gaps(a, b, 0, -TY_TOUCH, gaps);
}

/* A bounce that would be over within two steps is no bounce: the body comes to rest. */
bool ty_bounces(const ty_world *world, const ty_body *a, const ty_body *b, ty_vec3 normal, double approach) {
    double bounciness = ty_max(a->traits->bounciness, b->traits->bounciness);
    if (bounciness == 0) return false;
    double pull = 0;
    if (b->kind != TY_DYNAMIC || ((a->flags | b->flags) & TY_CROWDED) || ty_is_grounded(a) ||
        ty_is_grounded(b))
        pull = fabs(ty_vec3_dot(ty_vec3_add(ty_weight_of(world, a), ty_thrust_of(a)), normal));
    return bounciness * approach > 2 * pull * world->dt + 1e-3 * (1 - bounciness);
}

/* Boxes that meet only along an edge slip past each other, and a one-way shape holds only what is on top. */
bool ty_can_rest(const ty_world *world, const ty_body *a, const ty_body *b, const ty_gap *gap) {
    double girth = b->kind == TY_DYNAMIC ? ty_pair_girth(a, b) : 0;
    if (a->rounded.radius + b->rounded.radius == 0 && gap->rim <= TY_MARGIN * girth + TY_TOUCH) return false;
    if (!((a->flags | b->flags) & TY_ONE_WAY)) return true;
    ty_vec3 side = ty_blocking_side(world, a, b);
    return ty_vec3_is_zero(side) || ty_holds_from(side, gap->normal, gap->gap, 2 * TY_SINK * girth);
}

double ty_approach(const ty_world *world, const ty_body *a, const ty_body *b, ty_vec3 normal) {
    ty_vec3 gained = ty_vec3_scale(ty_vec3_sub(ty_curve_of(world, a), ty_curve_of(world, b)), world->dt);
    return ty_vec3_dot(ty_vec3_add(ty_vec3_sub(b->velocity, a->velocity), gained), normal);
}

/* Zero if their locks leave them no way to part. */
void ty_share_push(const ty_body *a, const ty_body *b, ty_vec3 normal, ty_vec3 *push_a, ty_vec3 *push_b) {
    double mass_a = b->kind == TY_DYNAMIC ? a->mass : 0, mass_b = b->kind == TY_DYNAMIC ? b->mass : 1;
    ty_vec3 free_a = ty_unlocked(a, normal), free_b = ty_unlocked(b, normal);
    double yield = ty_vec3_dot(free_a, normal) * mass_b + ty_vec3_dot(free_b, normal) * mass_a;
    double scale = yield > 1e-9 * ty_min(a->mass, mass_b) ? 1 / yield : 0;
    *push_a = ty_vec3_scale(free_a, mass_b * scale);
    *push_b = ty_vec3_scale(free_b, -mass_a * scale);
}

/* Bodies with one centre need some direction to part in. A level one suits most games. */
static ty_vec3 parting_direction(const ty_world *world, const ty_body *a, const ty_body *b) {
    ty_sincos turn = ty_sincos_of((a->serial * 97U + b->serial * 137U) % 360 + 0.5);
    ty_vec3 level = ty_vec3_normalize(ty_unlocked(a, ty_unlocked(b, (ty_vec3){turn.cos, turn.sin, 0})));
    return ty_vec3_is_zero(level) ? ty_top(world) : level;
}

/* A gap that is about to close counts too, but only where a plane describes the other body well: otherwise
 * a body would be turned aside by what it only passes. */
static bool is_contact(const ty_pair *pair, const ty_body *a, const ty_body *b, const ty_gap *gap,
                       double closing) {
    double margin = TY_MARGIN * ty_pair_girth(a, b);
    bool touching = pair->flags & TY_TOUCHING;
    if (b->kind != TY_DYNAMIC)
        return gap->gap <= 1e-9 ||
               (gap->gap <= margin && (gap->rim > 0 || (touching && b->shape != TY_MESH)));
    if (gap->gap <= margin) return true;
    return ((a->flags | b->flags) & TY_CROWDED) && gap->gap <= ty_min(margin + closing, ty_pair_girth(a, b));
}

static void add_contact(ty_world *world, ty_pair *pair, ty_body *a, ty_body *b, ty_gap gap) {
    double closing = ty_vec3_dot(ty_vec3_sub(b->velocity, a->velocity), gap.normal) * world->dt;
    if (!is_contact(pair, a, b, &gap, closing)) return;
    bool sunk = gap.gap < -TY_TOUCH;
    if (ty_max(a->traits->bounciness, b->traits->bounciness) > 0 &&
        ty_bounces(world, a, b, gap.normal, ty_approach(world, a, b, gap.normal)))
        return;
    if (a->awake == TY_NONE || (b->awake == TY_NONE && b->kind == TY_DYNAMIC)) {
        if (closing <= gap.gap + TY_TOUCH && !(pair->flags & TY_TOUCHING)) return;
        ty_wake(world, a);
        if (b->kind == TY_DYNAMIC) ty_wake(world, b);
    }
    if (sunk && b->kind != TY_DYNAMIC && gap.gap < -8 * TY_TOUCH) a->flags |= TY_DISTURBED;
    if (sunk && b->kind == TY_DYNAMIC && a->rounded.radius > 0 && ty_vec3_equal(a->position, b->position))
        gap.normal = parting_direction(world, a, b);

    double height = ty_min(ty_vec3_dot(a->position, world->up), ty_vec3_dot(b->position, world->up));
    ty_contact contact = {gap.normal, gap.gap, (uint32_t)(pair - world->pairs.items), (float)height};
    if (TY_APPEND(world, world->contacts, contact)) pair->flags |= TY_SOLVED;
}

static inline bool stays_away(const ty_world *world, const ty_body *a, const ty_body *b) {
    if (b->shape >= TY_CONVEX) return false;
    ty_vec3 delta = ty_vec3_scale(ty_vec3_sub(a->travel, b->travel), world->dt);
    return ty_keeps_clear(ty_meeting_with(a->rounded, b).sum, ty_vec3_sub(a->position, b->position), delta,
                          2 * TY_MARGIN * ty_girth(a));
}

static void examine(ty_world *world, ty_pair *pair, ty_body *a, ty_body *b) {
    bool touching = pair->flags & TY_TOUCHING;
    if (a->kind == TY_SENSOR || b->kind == TY_SENSOR || (!touching && a->kind != TY_DYNAMIC)) return;
    ty_gap gaps[TY_MAX_GAPS];
    double margin = TY_MARGIN * ty_pair_girth(a, b) + TY_TOUCH;
    int count = ty_pair_gaps(a, b, 0, b->shape == TY_MESH ? margin : INFINITY, gaps);
    bool holds = false;
    for (int i = 0; i < count; i++) {
        if (!ty_can_rest(world, a, b, &gaps[i])) continue;
        holds |= gaps[i].gap <= margin;
        if (a->kind == TY_DYNAMIC) add_contact(world, pair, a, b, gaps[i]);
    }
    if (!touching || holds) return;
    ty_vec3 normal = count ? gaps[0].normal : ty_top(world);
    ty_end_touch(world, pair, normal, -ty_approach(world, a, b, normal));
    if (a->awake == TY_NONE) ty_wake(world, a);
    if (b->awake == TY_NONE && b->kind == TY_DYNAMIC) ty_wake(world, b);
}

static bool is_new(const ty_body *body, uint32_t first_new) {
    return body->awake != TY_NONE && body->awake >= first_new;
}

/* Looks at the pairs of the awake bodies from that one on, and lists those that may meet in this step. */
void ty_find_contacts(ty_world *world, uint32_t first_new) {
    TY_EACH_ACTIVE_PAIR(world, index) {
        ty_pair *pair = &world->pairs.items[index];
        ty_body *a = ty_pair_body(world, pair, 0), *b = ty_pair_body(world, pair, 1);
        if ((a->awake & b->awake) == TY_NONE) {
            world->active.items[word] &= ~(1ULL << index % 64);
            continue;
        }
        if (first_new > 0 && ((pair->flags & TY_SOLVED) || !(is_new(a, first_new) || is_new(b, first_new))))
            continue;
        if (!(pair->flags & TY_TOUCHING) && stays_away(world, a, b)) continue;
        if (ty_is_overdue(world, 1)) return;
        examine(world, pair, a, b);
        if (!(pair->flags & TY_SOLVED)) pair->impulse = 0;
        if (pair->flags & TY_CLOSE) continue;
        pair->flags |= TY_CLOSE;
        world->close.items[world->close.count++] = (uint32_t)index;
    }
}
