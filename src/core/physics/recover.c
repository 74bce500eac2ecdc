/* Getting a body out of the walls that it was put in. Its velocity stays as it is. */
#include "core/physics/internal.h"
#include "core/physics/tree/walk.h"

enum { PUSHES = 12, HOPS = 64 };

typedef struct {
    ty_body *body;
    ty_gap gap;
} overlap;

static void deepest_in(ty_world *world, const ty_box_tree *tree, const ty_body *body, overlap *best) {
    ty_bounds bounds = ty_tight_bounds(body);
    ty_box_walk walk;
    ty_box_walk_start(&walk, tree, &bounds);
    for (uint32_t slot; (slot = ty_box_walk_next(&walk)) != TY_NONE;) {
        ty_body *other = &world->bodies.items[slot];
        if (other == body || (other->kind != TY_FIXED && other->kind != TY_KINEMATIC) ||
            !ty_layers_agree(body, other))
            continue;
        world->recovery_tests++;
        ty_gap gaps[TY_MAX_GAPS];
        if ((other->flags & TY_ONE_WAY) || !ty_pair_gaps(body, other, 0, best->gap.gap, gaps)) continue;
        if (!best->body || gaps[0].gap < best->gap.gap || other->serial < best->body->serial)
            *best = (overlap){other, gaps[0]};
    }
}

static overlap deepest(ty_world *world, const ty_body *body, bool fixed_only) {
    overlap best = {.gap.gap = -TY_TOUCH / 2};
    deepest_in(world, &world->fixed, body, &best);
    if (!fixed_only && world->kinematic_count > 0) deepest_in(world, &world->moving, body, &best);
    return best;
}

/* The shortest way out of the deepest overlap, again and again. It never pushes through a fixed wall. */
static bool push_out(ty_world *world, ty_body *body, bool fixed_only) {
    for (int push = 0; push < PUSHES; push++) {
        overlap o = deepest(world, body, fixed_only);
        if (!o.body) return true;
        ty_vec3 way = ty_unlocked(body, o.gap.normal);
        double along = ty_vec3_dot(way, o.gap.normal);
        if (along < 0.01) return false;
        ty_pair *pair = push < 2 ? ty_pair_between(world, body, o.body) : NULL;
        if (pair) ty_begin_touch(world, pair, body, o.gap.normal, 0);
        way = ty_vec3_scale(way, -o.gap.gap / along);
        ty_blow blow;
        if (o.body->kind == TY_KINEMATIC && ty_cast_at_fixed(world, body, way, &blow))
            way = ty_vec3_scale(way, blow.strike.fraction);
        body->position = ty_vec3_add(body->position, way);
    }
    return !deepest(world, body, fixed_only).body;
}

/* How far a body must go in a straight line to be clear of everything fixed, or infinity past the limit. */
static double way_out(ty_world *world, ty_body *body, ty_vec3 direction, double limit) {
    ty_vec3 start = body->position;
    double inside = 0, distance = 0, hop = ty_girth(body) / 4;
    bool clear = false;
    for (int i = 0; i < HOPS && !clear && distance < limit; i++, hop *= 1.1) {
        inside = distance;
        distance += hop;
        body->position = ty_vec3_add_scaled(start, direction, distance);
        clear = !deepest(world, body, true).body;
    }
    ty_blow blow;
    if (clear && ty_cast_at_fixed(world, body, ty_vec3_scale(direction, inside - distance), &blow))
        distance += (inside - distance) * blow.strike.fraction;
    body->position = start;
    return clear ? distance : INFINITY;
}

/* Inside a wall of many blocks, each only pushes it into the next. So try the axes and the level diagonals,
 * and take the shortest if it is under the limit. */
static bool escape(ty_world *world, ty_body *body, double limit) {
    static const ty_vec3 WAYS[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0},  {0, -1, 0},  {0, 0, 1},
                                   {1, 1, 0}, {1, -1, 0}, {-1, 1, 0}, {-1, -1, 0}, {0, 0, -1}};
    ty_vec3 best = TY_ZERO;
    for (size_t i = 0; i < TY_COUNT(WAYS); i++) {
        if (!ty_vec3_equal(ty_unlocked(body, WAYS[i]), WAYS[i])) continue;
        ty_vec3 direction = ty_vec3_normalize(WAYS[i]);
        double distance = way_out(world, body, direction, limit);
        if (distance < limit - 4 * TY_TOUCH) limit = distance, best = ty_vec3_scale(direction, distance);
    }
    body->position = ty_vec3_add(body->position, best);
    return !ty_vec3_is_zero(best);
}

/* Caught between a kinematic body and a fixed one, it stays out of the fixed one. */
void ty_recover(ty_world *world, ty_body *body) {
    ty_vec3 start = body->position;
    body->flags &= ~TY_DISTURBED;
    ty_tidy_fixed(world);
    if (!deepest(world, body, false).body) return;
    bool began_in_fixed = deepest(world, body, true).body;
    if (!push_out(world, body, false)) push_out(world, body, true);
    ty_vec3 pushed = body->position;
    bool stuck = deepest(world, body, true).gap.gap < -TY_MARGIN * ty_girth(body); /* more than a tight fit */
    double distance = stuck ? INFINITY : ty_vec3_distance(start, pushed);
    body->position = start;
    if (!began_in_fixed || distance <= ty_girth(body) || !escape(world, body, distance))
        body->position = pushed;
    body->position = ty_clamp_to_world(body->position);
    ty_note_new_position(world, body);
}
