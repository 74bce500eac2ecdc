/* The insides of a world. internal.h tells how they are used. */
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
    TY_BRACED = 1 << 17,  /* its weight reaches something that cannot give way */
    TY_PRESSED = 1 << 18, /* by a dynamic body */
    TY_FROZEN = 1 << 19,  /* it has used up its impacts, and waits for the next step */
    TY_RIDING = 1 << 20,
    TY_LEANING = 1 << 21,   /* it touches a dynamic body */
    TY_HEMMED_IN = 1 << 22, /* and another */
    TY_STEP_FLAGS = (1 << 23) - TY_FALLING,
};

/* What pairs read comes first. */
typedef struct {
    ty_vec3 position;
    ty_vec3 travel;     /* within a step, the mean velocity from `time` to its end; otherwise zero */
    double time;        /* within a step, when it was at `position` */
    ty_rounded rounded; /* for geometry, its bounding box */
    uint32_t flags;
    uint8_t kind, shape, lock;
    uint8_t ground_slope;     /* rise over run in sixteenths, rounded up */
    uint32_t awake;           /* its index in the world's list, or TY_NONE */
    uint16_t changes, effort; /* of its path in this step */
    ty_vec3 velocity;         /* within a step, at its end */
    double mass;
    ty_traits *traits;
    uint32_t serial;     /* 0 in a free slot */
    uint32_t first_pair; /* in a free slot, the next free one */
    uint32_t ground;
    float still; /* seconds */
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
    ty_vec3 carry; /* the lift's velocity */
    ty_vec3 own;
} ty_rider;

typedef TY_LIST(uint32_t) ty_indices;
typedef TY_LIST(ty_event) ty_event_list;

/* All the fixed bodies that meet some bounds, in the lanes of nodes that belong to no tree. */
typedef struct {
    uint64_t version; /* of the world's fixed bodies */
    ty_bounds bounds;
    uint32_t user; /* a slot, plus 1 */
    float room;    /* girths to spare round the next bounds */
    int group_count;
    ty_tree_node groups[4];
} ty_nearby;

/* The bodies whose tags, or owners, have one hash, linked by their slots. */
typedef struct {
    uint32_t first, last, count;
} ty_chain;

typedef struct {
    uint32_t previous, next;
} ty_chain_link;

typedef enum { TY_BY_TAG, TY_BY_OWNER, TY_INDEX_KEYS } ty_index_key;

typedef struct {
    ty_chain *chains; /* NULL until it is made */
    TY_LIST(ty_chain_link) links;
} ty_body_index;

#define TY_RECENT_TAGS 64
#define TY_RECENT_TRAITS 61

struct ty_world {
    TY_LIST(ty_body) bodies;
    ty_indices awake, solving; /* each has room for every body */
    TY_LIST(ty_pair) pairs;
    TY_LIST(uint64_t) active; /* a bit for each pair that may have an awake body */
    ty_box_tree fixed, moving;
    TY_LIST(ty_nearby) nearby; /* by the low bits of a slot */
    ty_nearby shared_nearby;   /* for the bodies that find no place there */
    uint64_t fixed_version;    /* rises when a fixed body comes, goes or moves */
    uint32_t moving_layers;    /* at least those of the bodies in that tree */
    uint32_t free_body, free_pair, last_serial, live_pairs;
    size_t count, sensor_count, kinematic_count;
    struct {
        bool (*is_overdue)(void); /* NULL unless this step is watched */
        int work;                 /* since it was last asked */
        bool overdue;
    } watch;
    size_t recovery_tests; /* of a body against a wall that it may be in, in this step */
    size_t trait_bytes;    /* with their geometry */
    ty_vec3 gravity, up;
    ty_traits *recent_traits[TY_RECENT_TRAITS];
    const char *recent_tags[TY_RECENT_TAGS];
    ty_body_index indexes[TY_INDEX_KEYS];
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

/* Adds an item to one of a world's lists. False when memory has run out. */
#define TY_APPEND(world, list, ...)                                                                          \
    (TY_RESERVE(list, (list).count + 1) ? ((list).items[(list).count++] = __VA_ARGS__, true)                 \
                                        : !((world)->failed = true))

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
