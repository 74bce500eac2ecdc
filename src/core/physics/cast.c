/* Sweeping a body through the world as it stands. */
#include <string.h>

#include "core/physics/internal.h"
#include "core/physics/tree/walk.h"

bool ty_passes(const ty_world *world, const ty_filter *filter, const ty_body *body) {
    if (!(body->traits->layer & filter->mask) && filter->mask != TY_ALL_LAYERS) return false;
    if (body->kind == TY_SENSOR && !filter->sensors) return false;
    if (filter->tag && (!body->traits->tag || strcmp(filter->tag, body->traits->tag) != 0)) return false;
    for (size_t i = 0; i < filter->ignore_count; i++)
        if (ty_find(world, filter->ignore[i]) == body) return false;
    return true;
}

static bool blocks(const ty_world *world, const ty_body *body, const ty_body *other,
                   const ty_filter *filter) {
    if (other == body || (other->flags & TY_CARRIED) || !ty_layers_agree(body, other)) return false;
    return filter ? ty_passes(world, filter, other) : other->kind != TY_SENSOR;
}

typedef struct {
    const ty_world *world;
    const ty_body *body;
    const ty_filter *filter;
    ty_vec3 centre, delta;
    ty_blow *best;
} cast;

/* Of two hits that tie, the older body's counts, so the order in which they are tried never matters. */
static void try_body(const cast *c, uint32_t slot) {
    ty_body *other = &c->world->bodies.items[slot];
    if (!blocks(c->world, c->body, other, c->filter)) return;
    ty_meeting meeting = ty_meeting_with(c->body->rounded, other);
    ty_course path =
        ty_course_toward(c->world, c->body, other, ty_vec3_sub(c->centre, other->position), c->delta);
    ty_blow *best = c->best;
    ty_strike strike = {.rank = best->strike.rank * (1 + 0x1p-50)};
    if (!ty_sweep(&meeting, &path, &strike) || strike.rank > best->strike.rank) return;
    if (!best->body || strike.rank < best->strike.rank || other->serial < best->body->serial)
        *best = (ty_blow){other, strike};
}

static void cast_along(const cast *c, const ty_box_tree *tree) {
    ty_ordered_walk walk;
    ty_path_walk_start(&walk, tree, c->centre, c->delta, ty_rounded_extent(c->body->rounded));
    for (uint32_t slot; (slot = ty_path_walk_next(&walk, ty_min(c->best->strike.rank, 1))) != TY_NONE;)
        try_body(c, slot);
}

static void cast_within(const cast *c, const ty_box_tree *tree, const ty_bounds *bounds) {
    ty_box_walk walk;
    ty_box_walk_start(&walk, tree, bounds);
    for (uint32_t slot; (slot = ty_box_walk_next(&walk)) != TY_NONE;) try_body(c, slot);
}

static void cast_nearby(const cast *c, const ty_nearby *nearby, const ty_bounds *bounds) {
    for (const ty_tree_node *group = nearby->groups; group < nearby->groups + nearby->group_count; group++) {
        unsigned lanes = ty_node_overlaps(group, 0, bounds) | ty_node_overlaps(group, 4, bounds);
        for (; lanes; lanes &= lanes - 1) try_body(c, group->children[__builtin_ctz(lanes)]);
    }
}

bool ty_cast_at_fixed(const ty_world *world, const ty_body *body, ty_vec3 delta, ty_blow *out) {
    *out = (ty_blow){.strike.rank = INFINITY};
    cast_along(&(cast){world, body, NULL, ty_centre(body, body->position), delta, out}, &world->fixed);
    return out->body != NULL;
}

bool ty_cast(ty_world *world, const ty_body *body, ty_vec3 from, ty_vec3 delta, const ty_filter *filter,
             ty_blow *out) {
    enum { SHORT_GIRTHS = 8 };
    *out = (ty_blow){.strike.rank = INFINITY};
    cast c = {world, body, filter, ty_centre(body, from), delta, out};
    ty_vec3 extent = ty_rounded_extent(body->rounded), end = ty_vec3_add(c.centre, delta);
    ty_bounds bounds = ty_bounds_along(c.centre, end, extent);
    bool is_short = ty_within(delta, SHORT_GIRTHS * ty_girth(body));
    const ty_nearby *nearby = is_short ? ty_find_nearby(world, body, &bounds) : NULL;
    if (nearby) {
        cast_nearby(&c, nearby, &bounds);
    } else {
        ty_tidy_fixed(world);
        cast_along(&c, &world->fixed);
    }
    if ((body->traits->mask & world->moving_layers) && world->moving.count > (body->kind != TY_FIXED))
        is_short ? cast_within(&c, &world->moving, &bounds) : cast_along(&c, &world->moving);
    return out->body != NULL;
}
