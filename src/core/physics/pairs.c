/* Which bodies are near enough to matter to each other. */
#include <stdlib.h>

#include "core/physics/internal.h"
#include "core/physics/tree/walk.h"

#define FAST_SIZES 6.0  /* a body is fast when a step takes it this many times its own half size */
#define AHEAD_SIZES 4.0 /* loose bounds reach this far ahead, or this many steps if that is less */
#define AHEAD_STEPS 12.0
#define LOOSENESS 0.12 /* of the girth, all round */

enum { CROWD = 32, JAM = 6, SPARE_PAIRS = 250000 };

static void link_side(ty_world *world, uint32_t link) {
    ty_pair *pair = ty_link_pair(world, link);
    ty_body *body = ty_pair_body(world, pair, link % 2);
    pair->previous[link % 2] = TY_NONE;
    pair->next[link % 2] = body->first_pair;
    if (body->first_pair != TY_NONE)
        ty_link_pair(world, body->first_pair)->previous[body->first_pair % 2] = link;
    body->first_pair = link;
}

static void unlink_side(ty_world *world, ty_pair *pair, unsigned side) {
    ty_body *body = ty_pair_body(world, pair, side);
    uint32_t next = pair->next[side], previous = pair->previous[side];
    if (next != TY_NONE) ty_link_pair(world, next)->previous[next % 2] = previous;
    *(previous == TY_NONE ? &body->first_pair : &ty_link_pair(world, previous)->next[previous % 2]) = next;
    if (body->ground == pair->bodies[1 - side]) body->ground = TY_NONE;
}

static bool goes_second(const ty_body *a, const ty_body *b) {
    if ((a->kind == TY_DYNAMIC) != (b->kind == TY_DYNAMIC)) return b->kind == TY_DYNAMIC;
    if ((a->shape >= TY_CONVEX) != (b->shape >= TY_CONVEX)) return a->shape >= TY_CONVEX;
    return a->kind == b->kind ? a->serial > b->serial : a->kind > b->kind;
}

static ty_pair *create_pair(ty_world *world, const ty_body *a, const ty_body *b) {
    uint32_t index = world->free_pair;
    if (index != TY_NONE) {
        world->free_pair = world->pairs.items[index].next[0];
    } else {
        index = (uint32_t)world->pairs.count;
        if (index == INT32_MAX || !TY_RESERVE(world->active, index / 64 + 1) ||
            !TY_RESERVE(world->close, (size_t)index + 1) || !TY_RESERVE(world->pairs, (size_t)index + 1)) {
            world->failed = true;
            return NULL;
        }
        if (world->pairs.count++ % 64 == 0) world->active.items[world->active.count++] = 0;
    }
    world->live_pairs++;
    bool swap = goes_second(a, b);
    world->pairs.items[index] =
        (ty_pair){.bodies = {ty_slot(world, swap ? b : a), ty_slot(world, swap ? a : b)}};
    world->active.items[index / 64] |= 1ULL << index % 64;
    link_side(world, index * 2);
    link_side(world, index * 2 + 1);
    return &world->pairs.items[index];
}

static void destroy_pair(ty_world *world, uint32_t index) {
    ty_pair *pair = &world->pairs.items[index];
    unlink_side(world, pair, 0);
    unlink_side(world, pair, 1);
    world->active.items[index / 64] &= ~(1ULL << index % 64);
    pair->next[0] = world->free_pair;
    world->free_pair = index;
    world->live_pairs--;
}

/* Walks both chains together, since either may be a floor's. */
ty_pair *ty_pair_between(ty_world *world, ty_body *a, ty_body *b) {
    for (uint32_t i = a->first_pair, j = b->first_pair; i != TY_NONE && j != TY_NONE;
         i = ty_link_pair(world, i)->next[i % 2], j = ty_link_pair(world, j)->next[j % 2]) {
        if (ty_partner(world, i) == b) return ty_link_pair(world, i);
        if (ty_partner(world, j) == a) return ty_link_pair(world, j);
    }
    return create_pair(world, a, b);
}

static void part(ty_world *world, uint32_t link) {
    ty_pair *pair = ty_link_pair(world, link);
    if (pair->flags & TY_TOUCHING) {
        ty_gap gaps[TY_MAX_GAPS];
        const ty_body *a = ty_pair_body(world, pair, 0);
        const ty_body *b = ty_pair_body(world, pair, 1);
        bool known = ty_pair_gaps(a, b, 0, b->shape == TY_MESH ? ty_girth(a) : INFINITY, gaps) > 0;
        ty_end_touch(world, pair, known ? gaps[0].normal : ty_top(world), 0);
        if (!ty_senses(a, b)) ty_wake(world, ty_partner(world, link));
    }
    destroy_pair(world, link / 2);
}

void ty_drop_pairs(ty_world *world, ty_body *body) {
    while (body->first_pair != TY_NONE) part(world, body->first_pair);
}

/* Moves call this, so that a body that only ever moves at once does not gather pairs for ever. */
void ty_drop_distant_pairs(ty_world *world, ty_body *body) {
    ty_bounds own = ty_kept_bounds(world, body);
    for (uint32_t link = body->first_pair, next; link != TY_NONE; link = next) {
        next = ty_link_pair(world, link)->next[link % 2];
        ty_bounds other = ty_kept_bounds(world, ty_partner(world, link));
        if (!ty_bounds_meet(&own, &other)) part(world, link);
    }
}

void ty_drop_unwanted_pairs(ty_world *world, ty_body *body) {
    for (uint32_t link = body->first_pair, next; link != TY_NONE; link = next) {
        next = ty_link_pair(world, link)->next[link % 2];
        if (!ty_layers_agree(body, ty_partner(world, link)))
            part(world, link);
        else if (ty_link_pair(world, link)->flags & TY_TOUCHING)
            ty_wake(world, ty_partner(world, link));
    }
}

static ty_vec3 reach_of(const ty_body *body, double share) {
    double room = body->kind == TY_DYNAMIC ? share * ty_girth(body) : 0;
    return ty_vec3_add(ty_rounded_extent(body->rounded), ty_vec3_splat(room + 8 * TY_TOUCH));
}

ty_bounds ty_tight_bounds(const ty_body *body) {
    ty_vec3 centre = ty_centre(body, body->position);
    return ty_bounds_along(centre, centre, reach_of(body, TY_MARGIN));
}

static void set_bounds(ty_world *world, ty_body *body, ty_bounds bounds) {
    ty_tree_move(ty_tree_for(world, body->kind), ty_slot(world, body), &bounds);
}

bool ty_note_new_position(ty_world *world, ty_body *body) {
    ty_bounds tight = ty_tight_bounds(body), kept = ty_kept_bounds(world, body);
    if (body->kind == TY_FIXED) {
        body->previous = body->position;
        ty_forget_nearby(world);
        set_bounds(world, body, tight);
    } else if (!ty_bounds_contain(&kept, &tight)) {
        ty_vec3 centre = ty_centre(body, body->position);
        set_bounds(
            world, body,
            ty_bounds_along(centre, centre,
                            ty_vec3_add(ty_rounded_extent(body->rounded), ty_vec3_splat(ty_girth(body)))));
        body->flags |= TY_STALE_PAIRS;
        return true;
    }
    return body->kind == TY_FIXED;
}

/* A body that nothing pushes has come to a new place: the dynamic bodies there must make way. */
void ty_disturb_neighbours(ty_world *world, const ty_body *body) {
    if (body->kind != TY_FIXED && body->kind != TY_KINEMATIC) return;
    ty_bounds bounds = ty_tight_bounds(body);
    ty_box_walk walk;
    ty_box_walk_start(&walk, &world->moving, &bounds);
    for (uint32_t slot; (slot = ty_box_walk_next(&walk)) != TY_NONE;) {
        ty_body *other = &world->bodies.items[slot];
        if (other == body || other->kind == TY_SENSOR || !ty_layers_agree(body, other)) continue;
        other->flags |= TY_DISTURBED | (body->kind == TY_FIXED ? TY_STALE_PAIRS : 0);
        if (other->kind == TY_DYNAMIC) ty_wake(world, other);
    }
}

static bool belong_together(const ty_body *a, const ty_body *b) {
    return a != b && (a->kind == TY_DYNAMIC || b->kind == TY_DYNAMIC || ty_senses(a, b)) &&
           ty_layers_agree(a, b);
}

static bool is_deep_in(const ty_body *a, const ty_body *b) {
    if (b->kind != TY_DYNAMIC) return false;
    ty_gap gaps[TY_MAX_GAPS];
    return ty_pair_gaps(a, b, a->time, -ty_pair_girth(a, b) / 2, gaps) > 0;
}

typedef struct {
    ty_world *world;
    ty_body *body;
    int deep;
    uint32_t deepest[JAM];
} search;

/* Only thousands of bodies within thousands of sensors or fixed bodies come to this. */
static bool is_swamped(const ty_world *world) {
    return world->live_pairs > CROWD * world->count + SPARE_PAIRS;
}

/* False when the search should stop: bodies heaped on one spot would otherwise make a pair of every two. */
static inline bool consider(search *s, uint32_t slot) {
    ty_world *world = s->world;
    ty_body *other = &world->bodies.items[slot];
    if (!belong_together(s->body, other)) return true;
    if (world->found.count >= CROWD && is_swamped(world)) return false;
    if (!TY_APPEND(world, world->found, slot)) return false;
    other->flags |= TY_MARKED;
    if (world->found.count > CROWD && s->body->kind == TY_DYNAMIC && is_deep_in(s->body, other))
        s->deepest[s->deep++] = slot;
    return s->deep < JAM;
}

static void search_box(search *s, const ty_box_tree *tree) {
    ty_bounds bounds = ty_kept_bounds(s->world, s->body);
    ty_box_walk walk;
    ty_box_walk_start(&walk, tree, &bounds);
    for (uint32_t slot; (slot = ty_box_walk_next(&walk)) != TY_NONE && consider(s, slot);) continue;
}

static void search_path(search *s, const ty_box_tree *tree, ty_vec3 delta) {
    ty_ordered_walk walk;
    ty_path_walk_start(&walk, tree, ty_centre(s->body, s->body->position), delta,
                       reach_of(s->body, TY_MARGIN));
    for (uint32_t slot; (slot = ty_path_walk_next(&walk, 1)) != TY_NONE && consider(s, slot);) continue;
}

static int by_value(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Of the dynamic bodies, a jammed one keeps only a few that it is deep in. */
static void thin_out(ty_world *world, const search *s) {
    for (size_t i = 0; i < world->found.count; i++) {
        ty_body *other = &world->bodies.items[world->found.items[i]];
        if (other->kind == TY_DYNAMIC) other->flags &= ~TY_MARKED;
    }
    for (int i = 0; i < JAM; i++) world->bodies.items[s->deepest[i]].flags |= TY_MARKED;
}

/* Keeps the pairs with marked bodies, and makes those that are missing. */
static void merge_pairs(ty_world *world, ty_body *body, bool jammed) {
    for (uint32_t link = body->first_pair, next; link != TY_NONE; link = next) {
        const ty_pair *pair = ty_link_pair(world, link);
        ty_body *other = ty_partner(world, link);
        next = pair->next[link % 2];
        if (other->flags & TY_MARKED)
            other->flags &= ~TY_MARKED;
        else if (jammed && other->kind == TY_DYNAMIC && !(pair->flags & TY_CLOSE))
            part(world, link);
        else if (!(pair->flags & (TY_TOUCHING | TY_CLOSE)) && body->ground != pair->bodies[1 - link % 2])
            destroy_pair(world, link / 2);
    }
    for (size_t i = 0; i < world->found.count; i++) {
        ty_body *other = &world->bodies.items[world->found.items[i]];
        if (other->flags & TY_MARKED) create_pair(world, body, other);
        other->flags &= ~TY_MARKED;
    }
}

/* Along `path` if there is one, or else throughout its bounds. */
static void find_pairs(ty_world *world, ty_body *body, const ty_vec3 *path) {
    search s = {.world = world, .body = body};
    bool failed = world->failed, blind = false;
    world->failed = false;
    world->found.count = 0;
    if (body->kind == TY_DYNAMIC) {
        path ? search_path(&s, &world->fixed, *path) : search_box(&s, &world->fixed);
        blind = world->found.count >= CROWD && is_swamped(world); /* to some walls, so it must not move */
        while (blind && world->found.count > 0)
            world->bodies.items[world->found.items[--world->found.count]].flags &= ~TY_MARKED;
        /* A query may rebuild that tree at any time, so its order must not count. */
        if (world->found.count > 1) qsort(world->found.items, world->found.count, sizeof(uint32_t), by_value);
    }
    path ? search_path(&s, &world->moving, *path) : search_box(&s, &world->moving);
    if (s.deep == JAM) thin_out(world, &s);
    merge_pairs(world, body, s.deep == JAM);
    body->flags &= ~(TY_STALE_PAIRS | TY_JAMMED | TY_FAST);
    body->flags |= (path ? TY_FAST : 0) | (s.deep >= JAM ? TY_JAMMED : 0);
    if (world->failed || blind) {
        body->flags |= TY_STALE_PAIRS;
        ty_freeze(body);
    }
    world->failed |= failed;
}

/* A fast body looks no farther than the first wall, where it will turn. */
static void cover_fast_path(ty_world *world, ty_body *body, ty_vec3 delta) {
    ty_blow blow;
    double share = 1;
    if (body->kind == TY_DYNAMIC && ty_cast_at_fixed(world, body, delta, &blow))
        share = ty_min(blow.strike.rank + ty_girth(body) / ty_vec3_length(delta), 1);
    delta = ty_vec3_scale(delta, share);
    ty_vec3 centre = ty_centre(body, body->position);
    set_bounds(world, body, ty_bounds_along(centre, ty_vec3_add(centre, delta), reach_of(body, TY_MARGIN)));
    find_pairs(world, body, &delta);
    uint32_t slot = ty_slot(world, body);
    double time = body->time + (world->dt - body->time) * share;
    if (share < 1)
        ty_schedule(world,
                    (ty_impact){time, time, TY_ZERO, TY_NONE, {slot, slot}, {body->changes, body->changes}});
}

void ty_renew_bounds(ty_world *world, ty_body *body, bool covered) {
    ty_vec3 delta = ty_vec3_scale(body->travel, world->dt - body->time),
            centre = ty_centre(body, body->position);
    ty_vec3 extent = ty_rounded_extent(body->rounded), stride = ty_vec3_scale(body->travel, world->dt);
    double size = ty_max(extent.x, ty_max(extent.y, extent.z)), length = sqrt(ty_vec3_length_squared(stride));
    if (length > FAST_SIZES * size) {
        cover_fast_path(world, body, delta);
        return;
    }
    double steps =
        length * AHEAD_STEPS > AHEAD_SIZES * size ? ty_max(AHEAD_SIZES * size / length, 1) : AHEAD_STEPS;
    if (body->flags & TY_CROWDED) steps = ty_min(steps, 3); /* it will not keep its course */
    ty_bounds loose =
        ty_bounds_along(centre, ty_vec3_add_scaled(centre, stride, steps), reach_of(body, LOOSENESS));
    ty_bounds kept = ty_kept_bounds(world, body);
    if (covered && ty_bounds_area(&kept) < 1.3F * ty_bounds_area(&loose)) return;
    set_bounds(world, body, loose);
    find_pairs(world, body, NULL);
}
