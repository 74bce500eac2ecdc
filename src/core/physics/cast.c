/* Sweeping a body through the world as it stands. */
#include <string.h>

#include "core/physics/state.h"
#include "core/physics/tree/walk.h"

bool ty_passes(const ty_world *world, const ty_filter *filter, const ty_body *body) {
    if (!(body->layer & filter->mask) && filter->mask != TY_ALL_LAYERS) return false;
    if (body->kind == TY_SENSOR && !filter->sensors) return false;
    if (filter->tag && (!body->tag || strcmp(filter->tag, body->tag) != 0)) return false;
    for (size_t i = 0; i < filter->ignore_count; i++)
        if (ty_find(world, filter->ignore[i]) == body) return false;
    return true;
}

/* Dynamic boxes lie a little unevenly, so their seams need a wider allowance. */
ty_course ty_course_toward(const ty_world *world, const ty_body *a, const ty_body *b, ty_vec3 from,
                           ty_vec3 delta) {
    bool uneven = b->kind == TY_DYNAMIC && a->rounded.radius + b->rounded.radius == 0 &&
                  a->bounciness + b->bounciness == 0;
    return (ty_course){from, delta, 0, uneven ? TY_MARGIN * ty_pair_girth(a, b) : TY_TOUCH,
                       ty_blocking_side(world, a, b)};
}

static bool blocks(const ty_world *world, const ty_body *body, const ty_body *other,
                   const ty_filter *filter) {
    if (other == body || (other->flags & TY_CARRIED) || !ty_layers_agree(body, other)) return false;
    return filter ? ty_passes(world, filter, other) : other->kind != TY_SENSOR;
}

/* Of two hits that tie, the older body's counts, so the shape of the tree never matters. */
bool ty_cast_in(const ty_world *world, const ty_box_tree *tree, const ty_body *body, ty_vec3 from,
                ty_vec3 delta, const ty_filter *filter, ty_blow *best) {
    ty_vec3 centre = ty_centre(body, from);
    ty_ordered_walk walk;
    ty_path_walk_start(&walk, tree, centre, delta, ty_rounded_extent(body->rounded));
    for (uint32_t slot; (slot = ty_path_walk_next(&walk, ty_min(best->strike.rank, 1))) != TY_NONE;) {
        ty_body *other = &world->bodies.items[slot];
        if (!blocks(world, body, other, filter)) continue;
        ty_meeting meeting = ty_meeting_with(body->rounded, other);
        ty_course path = ty_course_toward(world, body, other, ty_vec3_sub(centre, other->position), delta);
        ty_strike strike = {.rank = best->strike.rank * (1 + 0x1p-50)};
        if (!ty_sweep(&meeting, &path, &strike) || strike.rank > best->strike.rank) continue;
        if (strike.rank < best->strike.rank || other->serial < best->body->serial)
            *best = (ty_blow){other, strike};
    }
    return best->body != NULL;
}

bool ty_cast(ty_world *world, const ty_body *body, ty_vec3 from, ty_vec3 delta, const ty_filter *filter,
             ty_blow *out) {
    *out = (ty_blow){.strike.rank = INFINITY};
    ty_tidy_fixed(world);
    ty_cast_in(world, &world->fixed, body, from, delta, filter, out);
    return ty_cast_in(world, &world->moving, body, from, delta, filter, out);
}
