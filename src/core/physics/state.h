/* The insides of a world, and what the files that work on it offer one another.
 *
 * Each body that can move has loose bounds, which cover its path for some steps. Bodies whose bounds meet
 * form a pair, which lasts until the bounds part. A step (step.c) looks only at awake bodies and their pairs:
 * contacts.c finds those that rest or press on each other, solver.c settles their velocities, and impacts.c
 * moves everything in order of time, from one exact hit to the next. */
#pragma once

#include "core/physics/physics.h"
#include "core/physics/shape/collide.h"

/* What seldom changes. Bodies that were made alike share one, until a change gives a body its own. */
typedef struct {
    size_t references;
    uint32_t layer, mask;
    double bounciness, ground_drag, damping, gravity_scale, max_speed, max_slope, step_height;
    double least_rise; /* the cosine of max_slope */
    double facing, pitch;
    ty_vec3 force;
    ty_geometry *geometry;
    const char *tag;
    uint64_t owner; /* this wide so that there is no padding to compare */
} ty_traits;

enum {
    TY_ONE_WAY = 1 << 0,
    TY_STALE_PAIRS = 1 << 1, /* its pairs must be looked for again */
    TY_DISTURBED = 1 << 2,   /* it may be inside a wall */
    TY_MOVED = 1 << 3,       /* `previous` is already set for the coming step */
    TY_JUMPED = 1 << 4,      /* `ground` is only what it takes off from */
    TY_FAST = 1 << 5,        /* its pairs lie along one path, not throughout its bounds */
    TY_JAMMED = 1 << 6,      /* it is inside so many others that it has pairs with only some */
    TY_CROWDED = 1 << 7,     /* another dynamic body pressed on it in the last step */
    TY_MARKED = 1 << 8,      /* scratch, for one function at a time */
    TY_CARRIED = 1 << 9,     /* moving with a lift, and no obstacle to the others that are */
    TY_PUSHING = 1 << 10,    /* part of the chain of a move */

    /* These last for one step. */
    TY_FALLING = 1 << 11, /* its path curves with gravity */
    TY_FORCED = 1 << 12,  /* its path curves with a force */
    TY_DRAGGED = 1 << 13,
    TY_LEAVING = 1 << 14,   /* rising from its ground */
    TY_SUPPORTED = 1 << 15, /* it has found ground */
    TY_IN_SOLVER = 1 << 16,
    TY_BRACED = 1 << 17, /* its weight reaches something that cannot give way */
    TY_PRESSED = 1 << 18, /* by a dynamic body */
    TY_FROZEN = 1 << 19, /* it has used up its impacts, and waits for the next step */
    TY_RIDING = 1 << 20,
    TY_HEMMED_IN = 1 << 21, /* more than one presses on it */
    TY_STEP_FLAGS = (1 << 22) - TY_FALLING,
};

/* What pairs read comes first. */
typedef struct {
    ty_vec3 position;
    ty_vec3 travel;     /* within a step, the mean velocity from `time` to its end; otherwise zero */
    double time;        /* within a step, when it was at `position` */
    ty_rounded rounded; /* for geometry, its bounding box */
    uint32_t flags;
    uint8_t kind, shape, lock;
    uint32_t awake;           /* its index in the world's list, or TY_NONE */
    uint16_t changes, effort; /* of its path in this step */
    ty_vec3 velocity;         /* within a step, at its end */
    double mass;
    ty_traits *traits;
    ty_bounds bounds;
    uint32_t serial;     /* 0 in a free slot */
    uint32_t first_pair; /* in a free slot, the next free one */
    uint32_t ground;
    float ground_slope; /* rise over run */
    float still;        /* seconds */
    ty_vec3 previous;
} ty_body;

enum {
    TY_TOUCHING = 1 << 0, /* a collision or an entry was reported, and not yet its end */
    TY_SOLVED = 1 << 1,   /* in this step */
    TY_CLOSE = 1 << 2,    /* likewise: it is in the list of those that may meet */
};

/* If one of the two is dynamic, the first is. If just one has geometry, the second has. A link is
 * pair * 2 + side, and chains the pairs of one body. */
typedef struct {
    uint32_t bodies[2], next[2], previous[2];
    float impulse; /* of the last step, where the solver starts from */
    uint32_t flags : 3;
    uint32_t first_row : 29; /* among the fixed rows, if it is solved */
} ty_pair;

typedef struct {
    ty_vec3 normal;
    double gap;
    uint32_t pair;
    float height;
} ty_contact;

/* Keeps (a - b) . normal at `least` or above. Impulses are measured in that relative speed. */
typedef struct {
    ty_body *a, *b;
    ty_vec3 normal, push_a, push_b;
    double least, impulse;
    double gap;
    float approach;
    uint32_t pair;
} ty_row;

typedef TY_LIST(ty_row) ty_rows;

/* Void once either body has changed its path. With no pair, a fast body has come to the end of its pairs. */
typedef struct {
    double rank, time;
    ty_vec3 normal;
    uint32_t pair, bodies[2];
    uint16_t changes[2];
} ty_impact;

typedef struct {
    uint32_t slot;
    ty_vec3 carry; /* the lift's velocity, or how far it has moved */
    ty_vec3 own;
} ty_rider;

typedef TY_LIST(uint32_t) ty_indices;
typedef TY_LIST(ty_event) ty_event_list;

/* The fixed bodies round the last short cast, since the next is usually there too. */
typedef struct {
    ty_bounds bounds;
    int group_count;
    ty_tree_node groups[6];
} ty_nearby;

#define TY_RECENT_TAGS 64
#define TY_RECENT_TRAITS 61

struct ty_world {
    TY_LIST(ty_body) bodies;
    ty_indices awake, solving; /* each has room for every body */
    TY_LIST(ty_pair) pairs;
    TY_LIST(uint64_t) active; /* a bit for each pair that may have an awake body */
    ty_box_tree fixed, moving;
    ty_nearby nearby;
    uint32_t free_body, free_pair, last_serial;
    size_t count, sensor_count, kinematic_count;
    size_t trait_bytes; /* with their geometry */
    ty_vec3 gravity, up;
    ty_traits *recent_traits[TY_RECENT_TRAITS];
    const char *recent_tags[TY_RECENT_TAGS];
    ty_event_list events, pending;
    uint64_t steps;
    double dt;
    bool failed;      /* memory ran out during this call */
    bool lost_impact; /* so nothing may move any farther in this step */

    /* Scratch, kept for its room. */
    ty_indices found, close; /* the second has room for every pair */
    size_t drowsy_count;
    TY_LIST(ty_contact) contacts;
    ty_rows rows, fixed_rows;
    TY_LIST(ty_impact) impacts;
    TY_LIST(ty_rider) riders;
};

/* The next item of a world's list, or NULL when memory has run out. */
#define TY_APPEND(world, list)                                                                               \
    (TY_RESERVE(list, (list).count + 1) ? &(list).items[(list).count++] : ((world)->failed = true, NULL))

#define TY_EACH_LINK(world, body, link)                                                                      \
    for (uint32_t link = (body)->first_pair; link != TY_NONE;                                                \
         link = (world)->pairs.items[link / 2].next[link % 2])

#define TY_EACH_ACTIVE_PAIR(world, index)                                                                    \
    for (size_t word = 0; word < (world)->active.count; word++)                                              \
        for (uint64_t bits = (world)->active.items[word], index;                                             \
             bits && (index = word * 64 + __builtin_ctzll(bits), true); bits &= bits - 1)

static const ty_vec3 TY_ZERO = {0, 0, 0};

static inline uint32_t ty_slot(const ty_world *world, const ty_body *body) {
    return (uint32_t)(body - world->bodies.items);
}

static inline ty_body_id ty_id(const ty_world *world, const ty_body *body) {
    return (ty_body_id){ty_slot(world, body), body->serial};
}

static inline ty_body *ty_find(const ty_world *world, ty_body_id id) {
    if (id.slot >= world->bodies.count || id.serial == 0) return NULL;
    ty_body *body = &world->bodies.items[id.slot];
    return body->serial == id.serial ? body : NULL;
}

static inline ty_body *ty_pair_body(const ty_world *world, const ty_pair *pair, unsigned side) {
    return &world->bodies.items[pair->bodies[side]];
}

static inline ty_pair *ty_link_pair(const ty_world *world, uint32_t link) {
    return &world->pairs.items[link / 2];
}

static inline ty_body *ty_partner(const ty_world *world, uint32_t link) {
    return ty_pair_body(world, ty_link_pair(world, link), 1 - link % 2);
}

static inline ty_body *ty_awake_body(const ty_world *world, size_t index) {
    return &world->bodies.items[world->awake.items[index]];
}

static inline ty_status ty_take_status(ty_world *world) {
    bool failed = world->failed;
    world->failed = false;
    return failed ? TY_NO_MEMORY : TY_OK;
}

static inline bool ty_layers_agree(const ty_body *a, const ty_body *b) {
    return (a->traits->layer & b->traits->mask) && (b->traits->layer & a->traits->mask);
}

/* Whether one is a sensor and the other something that it notices. */
static inline bool ty_senses(const ty_body *a, const ty_body *b) {
    return (a->kind == TY_SENSOR && b->kind <= TY_KINEMATIC) ||
           (b->kind == TY_SENSOR && a->kind <= TY_KINEMATIC);
}

static inline bool ty_is_grounded(const ty_body *body) {
    return body->ground != TY_NONE && !(body->flags & (TY_JUMPED | TY_LEAVING));
}

static inline ty_geometry *ty_geometry_of(const ty_body *body) {
    return body->shape >= TY_CONVEX ? body->traits->geometry : NULL;
}

/* The centre of its `rounded`, when the body is at a position. */
static inline ty_vec3 ty_centre(const ty_body *body, ty_vec3 position) {
    if (body->shape < TY_CONVEX) return position;
    const ty_geometry *geometry = body->traits->geometry;
    return ty_vec3_add_scaled(position, ty_vec3_add(geometry->low, geometry->high), 0.5);
}

static inline ty_vec3 ty_position_at(const ty_body *body, double time) {
    return ty_vec3_add_scaled(body->position, body->travel, time - body->time);
}

static inline ty_meeting ty_meeting_with(ty_rounded mover, const ty_body *other) {
    if (other->shape >= TY_CONVEX) return (ty_meeting){mover, other->traits->geometry, 0};
    return (ty_meeting){
        {ty_vec3_add(mover.half, other->rounded.half), mover.radius + other->rounded.radius}, NULL, 0};
}

/* Half its least width. Allowances are shares of this, so a scene behaves alike at any scale. */
static inline double ty_girth(const ty_body *body) {
    ty_vec3 half = body->rounded.half;
    return ty_min(half.x, ty_min(half.y, half.z)) + body->rounded.radius;
}

static inline double ty_pair_girth(const ty_body *a, const ty_body *b) {
    return b->kind == TY_DYNAMIC ? ty_min(ty_girth(a), ty_girth(b)) : ty_girth(a);
}

#define TY_SLEEP_SECONDS 0.5F
#define TY_MARGIN 0.02 /* of the girth: a contact ends at this gap */
#define TY_SINK 0.1    /* of the girth: how far the solver may let two dynamic bodies into each other */

/* A vector without the parts along locked axes. */
static inline ty_vec3 ty_unlocked(const ty_body *body, ty_vec3 v) {
    if (!body->lock) return v;
    return (ty_vec3){body->lock & TY_LOCK_X ? 0 : v.x, body->lock & TY_LOCK_Y ? 0 : v.y,
                     body->lock & TY_LOCK_Z ? 0 : v.z};
}

/* Zero for a body that feels no gravity, which then has no slopes and no ground. */
static inline ty_vec3 ty_up(const ty_world *world, const ty_body *body) {
    double scale = body->traits->gravity_scale;
    return scale > 0 ? world->up : scale < 0 ? ty_vec3_negate(world->up) : TY_ZERO;
}

/* For steps and one-way platforms, which work without gravity too. */
static inline ty_vec3 ty_top(const ty_world *world) {
    return ty_vec3_is_zero(world->up) ? ty_vec3_axis(2) : world->up;
}

/* The side of b from which it blocks a, as ty_holds_from takes it; zero for all. A box holds only with its top:
 * its edges would catch a round body that drops through the next box. */
static inline ty_vec3 ty_blocking_side(const ty_world *world, const ty_body *a, const ty_body *b) {
    if (b->flags & TY_ONE_WAY) {
        ty_vec3 top = ty_top(world), size = ty_vec3_abs(top);
        return b->shape == TY_BOX ? ty_vec3_scale(top, (0.5 + 1e-12) / ty_max(size.x, ty_max(size.y, size.z))) : top;
    }
    return (a->flags & TY_ONE_WAY) && b->kind == TY_DYNAMIC ? ty_vec3_negate(ty_top(world)) : TY_ZERO;
}

static inline ty_vec3 ty_level_part(ty_vec3 v, ty_vec3 up) {
    return ty_vec3_add_scaled(v, up, -ty_vec3_dot(v, up));
}

static inline ty_vec3 ty_weight_of(const ty_world *world, const ty_body *body) {
    return ty_unlocked(body, ty_vec3_scale(world->gravity, body->traits->gravity_scale));
}

static inline ty_vec3 ty_thrust_of(const ty_body *body) {
    return ty_unlocked(body, ty_vec3_divide(body->traits->force, body->mass));
}

/* The acceleration that its path follows in this step. */
static inline ty_vec3 ty_curve_of(const ty_world *world, const ty_body *body) {
    ty_vec3 curve = body->flags & TY_FALLING ? ty_weight_of(world, body) : TY_ZERO;
    return body->flags & TY_FORCED ? ty_vec3_add(curve, ty_thrust_of(body)) : curve;
}

static inline ty_vec3 ty_clamp_to_world(ty_vec3 position) {
    return ty_vec3_clamp(position, ty_vec3_splat(-TY_MAX_COORDINATE), ty_vec3_splat(TY_MAX_COORDINATE));
}

static inline void ty_forget_nearby(ty_world *world) {
    world->nearby.bounds = ty_bounds_empty();
    world->nearby.group_count = 0;
}

/* Any query may do this, so nothing may depend on the shape of that tree. */
static inline void ty_tidy_fixed(ty_world *world) { ty_tree_tidy(&world->fixed, 0.25); }

/* Whether two rounded bodies stay farther apart than `gap` on these paths, by a test without roots that
 * settles most pairs. */
static inline bool ty_keeps_clear(ty_rounded sum, ty_vec3 from, ty_vec3 delta, double gap) {
    ty_vec3 half = ty_vec3_scale(delta, 0.5);
    ty_vec3 past =
        ty_vec3_sub(ty_vec3_abs(ty_vec3_add(from, half)), ty_vec3_add(sum.half, ty_vec3_abs(half)));
    double reach = sum.radius + gap;
    if (reach <= 0) return ty_max(past.x, ty_max(past.y, past.z)) >= reach;
    past = ty_vec3_add(past, ty_vec3_abs(past)); /* twice the positive parts, with no branch */
    return ty_vec3_length_squared(past) >= 4 * reach * reach;
}

/* traits.c. The first two return NULL when memory runs out. */
ty_traits *ty_hold_traits(ty_world *world, const ty_body_options *options, ty_vec3 force);
ty_traits *ty_own_traits(ty_world *world, ty_body *body); /* to write to */
void ty_release_traits(ty_world *world, ty_traits *traits);
void ty_forget_recent_traits(ty_world *world);
const char *ty_hold_tag(const char *tag); /* one of a body's, or NULL */
void ty_release_tag(const char *tag);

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

/* Makes sure of a body's pairs for the rest of the step. Now and then it also shrinks bounds that are too
 * wide. */
static inline void ty_cover_path(ty_world *world, ty_body *body) {
    enum { SHRINK_PERIOD = 32 };
    ty_vec3 delta = ty_vec3_scale(body->travel, world->dt - body->time), at = ty_centre(body, body->position);
    double room =
        body->rounded.radius + (body->kind == TY_DYNAMIC ? TY_MARGIN * ty_girth(body) : 0) + 4 * TY_TOUCH;
    const ty_bounds *b = &body->bounds;
    int covered = ty_span_covers(b->low[0], b->high[0], at.x, delta.x, body->rounded.half.x + room);
    covered &= ty_span_covers(b->low[1], b->high[1], at.y, delta.y, body->rounded.half.y + room);
    covered &= ty_span_covers(b->low[2], b->high[2], at.z, delta.z, body->rounded.half.z + room);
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

/* Whether a body can get `ahead` by stepping up: how high it must go first, and where it comes down. */
bool ty_try_step(ty_world *world, ty_body *body, ty_vec3 ahead, ty_vec3 *raised, ty_vec3 *landed);

/* recover.c */
void ty_recover(ty_world *world, ty_body *body);

/* move.c */
void ty_begin_change(ty_world *world, ty_body *body);
void ty_carry_riders(ty_world *world, ty_body *lift, ty_vec3 delta);
