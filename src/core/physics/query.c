/* Rays, sweeps and regions. */
#include <stdlib.h>

#include "core/physics/internal.h"
#include "core/physics/tree/walk.h"

#define LONGEST_RAY (8 * TY_MAX_COORDINATE)

typedef struct {
    const ty_body *body;
    ty_ray_strike strike;
} ray_result;

static void ray_in(const ty_world *world, const ty_box_tree *tree, ty_vec3 origin, ty_vec3 direction,
                   const ty_filter *filter, ray_result *best) {
    if (tree->count == 0) return;
    ty_ordered_walk walk;
    ty_path_walk_start(&walk, tree, origin, direction, TY_ZERO);
    for (uint32_t slot; (slot = ty_path_walk_next(&walk, best->strike.distance)) != TY_NONE;) {
        const ty_body *body = &world->bodies.items[slot];
        if (!ty_passes(world, filter, body)) continue;
        ty_meeting point = ty_meeting_with((ty_rounded){0}, body);
        ty_ray_strike strike = best->strike;
        if (!ty_ray_shape(&point, ty_vec3_sub(origin, body->position), direction, &strike)) continue;
        if (!best->body || strike.distance < best->strike.distance || body->serial < best->body->serial)
            *best = (ray_result){body, strike};
    }
}

/* A ray that only skims a face passes, unless that face is a seam; and one that meets an edge must get the
 * normal of a face that is not hidden in a seam. For both, look again from just beside it. */
static ray_result cast_ray(const ty_world *world, ty_vec3 origin, ty_vec3 direction, double distance,
                           const ty_filter *filter, int looks) {
    ray_result result = {.strike.distance = distance};
    ray_in(world, &world->fixed, origin, direction, filter, &result);
    ray_in(world, &world->moving, origin, direction, filter, &result);
    bool skims = !ty_vec3_is_zero(result.strike.skimmed);
    if (!result.body || looks == 0 || (!skims && ty_vec3_is_zero(result.strike.across))) return result;
    ty_vec3 beside =
        ty_vec3_add_scaled(origin, skims ? result.strike.skimmed : result.strike.across, TY_TOUCH);
    ray_result other = cast_ray(world, beside, direction, distance, filter, looks - 1);
    if (!other.body || other.strike.distance > result.strike.distance + 64 * TY_TOUCH)
        return skims ? other : result;
    other.strike.distance = result.strike.distance;
    return other;
}

ty_status ty_world_raycast(ty_world *world, ty_vec3 origin, ty_vec3 direction, double distance,
                           const ty_filter *filter, ty_hit *out) {
    *out = (ty_hit){0};
    if (!ty_vec3_is_finite(origin) || !ty_vec3_is_finite(direction) || ty_vec3_is_zero(direction) ||
        !(distance >= 0))
        return TY_INVALID;
    if (!ty_within(origin, TY_MAX_COORDINATE)) return TY_LIMIT;
    direction = ty_vec3_normalize(direction);
    ty_tidy_fixed(world);
    ray_result result = cast_ray(world, origin, direction, ty_min(distance, LONGEST_RAY), filter, 3);
    if (result.body)
        *out =
            (ty_hit){ty_id(world, result.body), ty_vec3_add_scaled(origin, direction, result.strike.distance),
                     ty_vec3_add(result.strike.normal, TY_ZERO), result.strike.distance};
    return TY_OK;
}

ty_status ty_world_sweep(ty_world *world, ty_body_id id, ty_vec3 delta, const ty_filter *filter,
                         ty_hit *out) {
    const ty_body *body = ty_find(world, id);
    *out = (ty_hit){0};
    if (!body) return TY_STALE;
    if (!ty_within(delta, LONGEST_RAY)) return ty_vec3_is_finite(delta) ? TY_LIMIT : TY_INVALID;
    ty_blow blow;
    if (!ty_cast(world, body, body->position, delta, filter, &blow)) return TY_OK;
    ty_body there = *body;
    there.position = ty_vec3_add_scaled(body->position, delta, blow.strike.fraction);
    *out = (ty_hit){ty_id(world, blow.body), ty_contact_point(&there, blow.body, blow.strike.normal),
                    ty_vec3_add(blow.strike.normal, TY_ZERO), ty_vec3_length(delta) * blow.strike.fraction};
    return TY_OK;
}

static bool append(const ty_world *world, const ty_body *body, ty_body_list *list) {
    if (!TY_RESERVE(*list, list->count + 1)) return false;
    list->items[list->count++] = ty_id(world, body);
    return true;
}

static int by_age(const void *a, const void *b) {
    uint32_t first = ((const ty_body_id *)a)->serial, second = ((const ty_body_id *)b)->serial;
    return (first > second) - (first < second);
}

static ty_status sort_by_age(ty_body_list *list) {
    for (size_t i = 1; i < list->count; i++) {
        if (list->items[i - 1].serial < list->items[i].serial) continue;
        qsort(list->items, list->count, sizeof *list->items, by_age);
        break;
    }
    return TY_OK;
}

ty_status ty_world_region(ty_world *world, ty_vec3 centre, ty_rounded region, const ty_filter *filter,
                          ty_body_list *out) {
    out->count = 0;
    ty_vec3 half = region.half;
    if (!ty_vec3_is_finite(centre) || !(half.x >= 0 && half.y >= 0 && half.z >= 0 && region.radius >= 0))
        return TY_INVALID;
    if (!ty_within(centre, TY_MAX_COORDINATE)) return TY_LIMIT;
    region.radius = ty_min(region.radius, LONGEST_RAY);
    region.half = ty_vec3_min(half, ty_vec3_splat(LONGEST_RAY));
    if (!ty_vec3_is_zero(half))
        region.half = ty_vec3_max(region.half, ty_vec3_splat(1e-100)); /* a flat box is a box */
    ty_bounds bounds = ty_bounds_along(centre, centre, ty_rounded_extent(region));
    ty_tidy_fixed(world);
    for (int i = 0; i < 2; i++) {
        ty_box_walk walk;
        ty_box_walk_start(&walk, i ? &world->moving : &world->fixed, &bounds);
        for (uint32_t slot; (slot = ty_box_walk_next(&walk)) != TY_NONE;) {
            const ty_body *body = &world->bodies.items[slot];
            ty_meeting meeting = ty_meeting_with(region, body);
            ty_gap gaps[TY_MAX_GAPS];
            if (!ty_passes(world, filter, body) ||
                !ty_gaps_within(&meeting, ty_vec3_sub(centre, body->position), 0, gaps))
                continue;
            if (!append(world, body, out)) return TY_NO_MEMORY;
        }
    }
    return sort_by_age(out);
}

#define EACH_TAGGED(world, chain, slot)                                                                      \
    for (uint32_t slot = (chain)->first; slot != TY_NONE;                                                    \
         slot = (world)->indexes[TY_BY_TAG].links.items[slot].next)

static void keep_if_nearer(const ty_world *world, uint32_t slot, ty_vec3 point, const ty_filter *filter,
                           ty_hit *best) {
    const ty_body *body = &world->bodies.items[slot];
    if (!ty_passes(world, filter, body)) return;
    ty_meeting meeting = ty_meeting_with((ty_rounded){0}, body);
    double distance = ty_surface_distance(&meeting, ty_vec3_sub(point, body->position), best->distance);
    bool older = best->body.serial == 0 || body->serial < best->body.serial;
    if (distance < best->distance || (distance == best->distance && older))
        *best = (ty_hit){.body = ty_id(world, body), .distance = distance};
}

ty_status ty_world_nearest(ty_world *world, ty_vec3 point, double limit, const ty_filter *filter,
                           ty_hit *out) {
    *out = (ty_hit){.distance = limit};
    if (!ty_vec3_is_finite(point) || !(limit >= 0)) return TY_INVALID;
    if (!ty_within(point, TY_MAX_COORDINATE)) return TY_LIMIT;
    ty_tidy_fixed(world);

    /* A walk outwards passes about count / tagged bodies before it meets one with the tag. */
    const ty_chain *tagged = ty_chain_like(world, TY_BY_TAG, &(ty_traits){.tag = filter->tag});
    if (tagged && (uint64_t)tagged->count * tagged->count <= world->count) {
        EACH_TAGGED(world, tagged, slot) keep_if_nearer(world, slot, point, filter, out);
        return TY_OK;
    }
    for (int i = 0; i < 2; i++) {
        ty_ordered_walk walk;
        ty_near_walk_start(&walk, i ? &world->moving : &world->fixed, point);
        for (uint32_t slot; (slot = ty_near_walk_next(&walk, out->distance)) != TY_NONE;)
            keep_if_nearer(world, slot, point, filter, out);
    }
    return TY_OK;
}

/* False when memory has run out. */
static bool append_if_passes(const ty_world *world, uint32_t slot, const ty_filter *filter,
                             ty_body_list *list) {
    const ty_body *body = &world->bodies.items[slot];
    return !body->serial || !ty_passes(world, filter, body) || append(world, body, list);
}

ty_status ty_world_bodies(ty_world *world, const ty_filter *filter, ty_body_list *out) {
    out->count = 0;
    const ty_chain *tagged = ty_chain_like(world, TY_BY_TAG, &(ty_traits){.tag = filter->tag});
    if (tagged) {
        EACH_TAGGED(world, tagged, slot) {
            if (!append_if_passes(world, slot, filter, out)) return TY_NO_MEMORY;
        }
    } else {
        for (uint32_t slot = 0; slot < world->bodies.count; slot++)
            if (!append_if_passes(world, slot, filter, out)) return TY_NO_MEMORY;
    }
    return sort_by_age(out);
}

ty_status ty_body_overlaps(const ty_world *world, ty_body_id a, ty_body_id b, bool *out) {
    const ty_body *first = ty_find(world, a), *second = ty_find(world, b);
    *out = first && second && ty_bodies_overlap(first, second);
    return first && second ? TY_OK : TY_STALE;
}
