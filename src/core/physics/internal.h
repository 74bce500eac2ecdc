/* What the files that work on a world offer one another.
 *
 * Each body that can move has loose bounds, which cover its path for some steps. Bodies whose bounds meet
 * form a pair, which lasts until the bounds part. A step (step.c) looks only at awake bodies and their pairs:
 * contacts.c finds those that rest or press on each other, solver.c settles their velocities, and impacts.c
 * moves everything in order of time, from one exact hit to the next. */
#pragma once

#include "core/physics/measures.h"

/* index.c. The chain holds every body with that tag or owner, and maybe others. It is NULL where all bodies
 * must be looked at: for no tag, in a small world, or short of memory. */
const ty_chain *ty_chain_like(ty_world *world, ty_index_key by, const ty_traits *like);
void ty_reindex(ty_world *world, uint32_t slot, const ty_traits *from, const ty_traits *to); /* or NULL */
void ty_forget_indexes(ty_world *world);
size_t ty_index_bytes(const ty_world *world);

/* traits.c. The first two return NULL when memory runs out. */
ty_traits *ty_hold_traits(ty_world *world, const ty_body_options *options, ty_vec3 force);
ty_traits *ty_own_traits(ty_world *world, ty_body *body); /* to write to */
void ty_release_traits(ty_world *world, ty_traits *traits);
void ty_forget_recent_traits(ty_world *world);
const char *ty_hold_tag(const char *tag); /* one of a body's, or NULL */
void ty_release_tag(const char *tag);
size_t ty_hash_tag(const char *tag);

/* events.c */
void ty_record_event(ty_world *world, ty_event event);
void ty_publish_events(ty_world *world);
void ty_trim_pending_events(ty_world *world);
void ty_free_events(ty_world *world);
ty_vec3 ty_contact_point(const ty_body *a, const ty_body *b, ty_vec3 normal);

/* These two report a change, if it is one. `a` is either body of the pair, and the normal points to it. */
void ty_begin_touch(ty_world *world, ty_pair *pair, const ty_body *a, ty_vec3 normal, double speed);
void ty_end_touch(ty_world *world, ty_pair *pair, ty_vec3 normal, double speed);

/* pairs.c */
ty_pair *ty_pair_between(ty_world *world, ty_body *a, ty_body *b); /* NULL when memory runs out */
void ty_drop_pairs(ty_world *world, ty_body *body);
void ty_drop_unwanted_pairs(ty_world *world, ty_body *body); /* after its shape or layers change */
void ty_drop_distant_pairs(ty_world *world, ty_body *body);
ty_bounds ty_tight_bounds(const ty_body *body);
bool ty_note_new_position(ty_world *world, ty_body *body); /* true if it needed new bounds */
void ty_disturb_neighbours(ty_world *world, const ty_body *body);
void ty_renew_bounds(ty_world *world, ty_body *body, bool covered);

static inline bool ty_span_covers(float low, float high, double from, double delta, double reach) {
    double middle = from + delta / 2, half = reach + fabs(delta) / 2;
    return (low <= middle - half) & (high >= middle + half);
}

enum { TY_WORK_A_LOOK = 512 };

/* Notes work that is about to be done, counted in tests of a pair. */
static inline bool ty_is_overdue(ty_world *world, int work) {
    if (!world->watch.is_overdue) return false;
    if (!world->watch.overdue && (world->watch.work += work) >= TY_WORK_A_LOOK)
        world->watch.work = 0, world->watch.overdue = world->watch.is_overdue();
    return world->watch.overdue;
}

/* Makes sure of a body's pairs for the rest of the step. Now and then it also shrinks bounds that are too
 * wide. */
static inline void ty_cover_path(ty_world *world, ty_body *body) {
    enum { SHRINK_PERIOD = 32 };
    ty_vec3 delta = ty_vec3_scale(body->travel, world->dt - body->time), at = ty_centre(body, body->position);
    double room =
        body->rounded.radius + (body->kind == TY_DYNAMIC ? TY_MARGIN * ty_girth(body) : 0) + 4 * TY_TOUCH;
    ty_bounds b = ty_kept_bounds(world, body);
    int covered = ty_span_covers(b.low[0], b.high[0], at.x, delta.x, body->rounded.half.x + room);
    covered &= ty_span_covers(b.low[1], b.high[1], at.y, delta.y, body->rounded.half.y + room);
    covered &= ty_span_covers(b.low[2], b.high[2], at.z, delta.z, body->rounded.half.z + room);
    covered &= !(body->flags & (TY_STALE_PAIRS | TY_FAST | TY_JAMMED));
    if (!covered || (world->steps + body->serial / 8) % SHRINK_PERIOD == 0)
        ty_renew_bounds(world, body, covered);
}

/* sleep.c */
void ty_wake(ty_world *world, ty_body *body); /* with the dynamic bodies that it touches, and so on */
void ty_forget_awake(ty_world *world, ty_body *body);
void ty_put_to_sleep(ty_world *world);

/* contacts.c and solver.c */
void ty_find_contacts(ty_world *world, uint32_t first_new);
bool ty_bounces(const ty_world *world, const ty_body *a, const ty_body *b, ty_vec3 normal, double approach);
int ty_pair_gaps(const ty_body *a, const ty_body *b, double time, double reach, ty_gap out[TY_MAX_GAPS]);
bool ty_bodies_overlap(const ty_body *a, const ty_body *b);
bool ty_can_rest(const ty_world *world, const ty_body *a, const ty_body *b, const ty_gap *gap);
double ty_approach(const ty_world *world, const ty_body *a, const ty_body *b,
                   ty_vec3 normal); /* at the start */

/* How each body's velocity changes when they gain one unit of speed apart. */
void ty_share_push(const ty_body *a, const ty_body *b, ty_vec3 normal, ty_vec3 *push_a, ty_vec3 *push_b);
void ty_solve(ty_world *world);

/* impacts.c */
void ty_run_impacts(ty_world *world);
void ty_schedule(ty_world *world, ty_impact impact);
void ty_freeze(ty_body *body);

/* slide.c: keeps v . normal at `least` or above, by adding `push`, whose part along the normal is 1. */
typedef struct {
    ty_vec3 normal, push;
    double least;
} ty_barrier;

#define TY_MAX_BARRIERS 8

bool ty_is_walkable(const ty_world *world, const ty_body *body, ty_vec3 normal);
bool ty_make_barrier(const ty_world *world, const ty_body *body, ty_vec3 normal, double least,
                     ty_barrier *out);
ty_vec3 ty_without_climbing(const ty_world *world, const ty_body *body, ty_vec3 v, const ty_barrier *barrier);
bool ty_slide(const ty_world *world, const ty_body *body, const ty_barrier *barriers, int count, ty_vec3 *v);

/* nearby.c: at least the fixed bodies that meet the bounds of a body's cast, or NULL if they are many. */
const ty_nearby *ty_find_nearby(ty_world *world, const ty_body *body, const ty_bounds *bounds);

/* cast.c */
typedef struct {
    ty_body *body;
    ty_strike strike;
} ty_blow;

/* Whether a cast or a query takes notice of a body. */
bool ty_passes(const ty_world *world, const ty_filter *filter, const ty_body *body);

/* The first thing in the way of a body that goes from a position. A NULL filter means all that is solid. */
bool ty_cast(ty_world *world, const ty_body *body, ty_vec3 from, ty_vec3 delta, const ty_filter *filter,
             ty_blow *out);
bool ty_cast_at_fixed(const ty_world *world, const ty_body *body, ty_vec3 delta, ty_blow *out);

/* Dynamic boxes lie a little unevenly, so their seams need a wider allowance. */
static inline ty_course ty_course_toward(const ty_world *world, const ty_body *a, const ty_body *b,
                                         ty_vec3 from, ty_vec3 delta) {
    bool uneven = b->kind == TY_DYNAMIC && a->rounded.radius + b->rounded.radius == 0 &&
                  a->traits->bounciness + b->traits->bounciness == 0;
    return (ty_course){from, delta, 0, uneven ? TY_MARGIN * ty_pair_girth(a, b) : TY_TOUCH,
                       ty_blocking_side(world, a, b)};
}

/* ground.c */
bool ty_is_ledge(const ty_world *world, const ty_body *body, const ty_body *other, ty_vec3 normal,
                 double raised);
void ty_stand(ty_world *world, ty_body *body, const ty_body *ground, ty_vec3 normal, double speed);

/* Finds what a body stands on after it has walked so far, and pulls it down a slope or a step to it.
 * After a negative distance it only looks underfoot. */
void ty_keep_ground(ty_world *world, ty_body *body, double walked);

/* A body that was only just put down has not yet felt the floor. These look for it, or for those on a lift.
 */
void ty_seat(ty_world *world, ty_body *body);
void ty_seat_newcomers(ty_world *world, const ty_body *lift);

/* Whether a body can get `ahead` by stepping up: how high it must go first, and where it comes down. */
bool ty_try_step(ty_world *world, ty_body *body, ty_vec3 ahead, ty_vec3 *raised, ty_vec3 *landed);

/* recover.c */
void ty_recover(ty_world *world, ty_body *body);

/* move.c */
void ty_begin_change(ty_world *world, ty_body *body);
void ty_carry_riders(ty_world *world, ty_body *lift, ty_vec3 delta);
