/* A world of bodies whose shapes never rotate. Metres, seconds, kilograms and degrees.
 * The same calls give the same bits on every run; queries never change what follows. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/list.h"
#include "core/math/vec3.h"
#include "core/physics/shape/shape.h"
#include "core/status.h"

#define TY_MAX_BODIES 1000000
#define TY_MAX_SPEED 1e9
#define TY_MAX_STEP_SECONDS 3600.0
#define TY_MAX_PENDING_EVENTS 262144 /* between two steps; past this the older half is forgotten */
#define TY_ALL_LAYERS UINT32_MAX

typedef struct ty_world ty_world;

/* Serials count up from 1 and are not used again, so {0} is no body and a stale id is refused. */
typedef struct {
    uint32_t slot, serial;
} ty_body_id;

typedef enum { TY_DYNAMIC, TY_KINEMATIC, TY_FIXED, TY_SENSOR } ty_body_kind;

enum { TY_LOCK_X = 1, TY_LOCK_Y = 2, TY_LOCK_Z = 4 };

typedef struct {
    ty_body_kind kind;
    ty_shape shape; /* the body takes its own reference to any geometry */
    ty_vec3 position, velocity;
    double facing, pitch;
    double mass, bounciness, ground_drag, damping, gravity_scale, max_speed, max_slope, step_height;
    const char *tag; /* copied; NULL for none */
    uint32_t layer, mask;
    uint32_t owner; /* any number, for ty_world_remove_owned */
    unsigned lock;
    bool one_way;
} ty_body_options;

/* The world */

ty_status ty_world_create(ty_world **out);
void ty_world_destroy(ty_world *world);
ty_vec3 ty_world_gravity(const ty_world *world);
ty_status ty_world_set_gravity(ty_world *world, ty_vec3 gravity);
size_t ty_world_count(const ty_world *world);
size_t ty_world_awake_count(const ty_world *world);
size_t ty_world_bytes(const ty_world *world);
uint64_t ty_world_checksum(const ty_world *world);
void ty_world_clear(ty_world *world);
void ty_world_remove_owned(ty_world *world, uint32_t owner);

/* Short of memory, the step still ends: bodies that it could not check stay where they were, events may be
 * missing, and it returns TY_NO_MEMORY. The moves below do the same. */
ty_status ty_world_step(ty_world *world, double seconds);

/* The same, asking `is_overdue`, unless NULL, now and then. Once that is true the step ends soon, and the
 * dynamic bodies wait out the rest of it where they are. */
ty_status ty_world_step_watched(ty_world *world, double seconds, bool (*is_overdue)(void));

/* Bodies */

/* A dynamic body of 1 kg at the origin, which still needs a shape. */
ty_body_options ty_body_defaults(void);

/* NULL if the options are valid, or else what is wrong, such as "mass must be above 0". */
const char *ty_body_fault(const ty_body_options *options);

ty_status ty_world_add(ty_world *world, const ty_body_options *options, ty_body_id *out);
ty_status ty_body_remove(ty_world *world, ty_body_id id);
bool ty_body_exists(const ty_world *world, ty_body_id id);
size_t ty_body_bytes(const ty_world *world, ty_body_id id); /* roughly, with its geometry */

/* The tag and geometry read are borrowed until the body next changes. */
ty_status ty_body_read(const ty_world *world, ty_body_id id, ty_body_options *out);
ty_status ty_body_configure(ty_world *world, ty_body_id id, const ty_body_options *options);

/* For a stale id these give zeros. */
ty_vec3 ty_body_position(const ty_world *world, ty_body_id id);
ty_vec3 ty_body_velocity(const ty_world *world, ty_body_id id); /* relative to a lift that carries it */
ty_vec3 ty_body_interpolated(const ty_world *world, ty_body_id id, double alpha);
void ty_body_bounds(const ty_world *world, ty_body_id id, ty_vec3 *low, ty_vec3 *high);
double ty_body_facing(const ty_world *world, ty_body_id id);
double ty_body_pitch(const ty_world *world, ty_body_id id);
const char *ty_body_tag(const ty_world *world, ty_body_id id);
ty_body_id ty_body_ground(const ty_world *world, ty_body_id id);
bool ty_body_is_asleep(const ty_world *world, ty_body_id id);

/* A kinematic body carries what stands on it when its position is set, but not when it teleports. */
ty_status ty_body_set_position(ty_world *world, ty_body_id id, ty_vec3 position);
ty_status ty_body_teleport(ty_world *world, ty_body_id id, ty_vec3 position);
ty_status ty_body_set_velocity(ty_world *world, ty_body_id id, ty_vec3 velocity);

/* Facing wraps into [0, 360) and pitch stops at +-90. */
ty_status ty_body_set_aim(ty_world *world, ty_body_id id, double facing, double pitch);

/* These three are for dynamic bodies. A force lasts for the next step. */
ty_status ty_body_apply_impulse(ty_world *world, ty_body_id id, ty_vec3 impulse);
ty_status ty_body_apply_force(ty_world *world, ty_body_id id, ty_vec3 force);
ty_status ty_body_jump(ty_world *world, ty_body_id id, double height, bool in_air, bool *jumped);

/* Lets go of the one-way platforms underfoot. */
ty_status ty_body_drop_through(ty_world *world, ty_body_id id, bool *dropped);

/* The normal is unit, and points away from the body that was hit. */
typedef struct {
    ty_body_id body; /* {0} for a miss */
    ty_vec3 point, normal;
    double distance;
} ty_hit;

#define TY_MAX_MOVE_HITS 12

typedef struct {
    ty_vec3 moved, normal; /* the normal of the last thing that blocked; zero if nothing did */
    bool blocked;
    int hit_count;
    ty_hit hits[TY_MAX_MOVE_HITS];
} ty_move;

/* Moves at once, sliding along what blocks and pushing dynamic bodies. A convex shape or a mesh moves, and
 * is swept, as its bounding box. */
ty_status ty_body_move(ty_world *world, ty_body_id id, ty_vec3 delta, ty_move *out);

/* Queries */

typedef struct {
    uint32_t mask;
    const char *tag; /* NULL for any */
    const ty_body_id *ignore;
    size_t ignore_count;
    bool sensors;
} ty_filter;

static inline ty_filter ty_filter_defaults(void) { return (ty_filter){.mask = TY_ALL_LAYERS}; }

/* The caller frees `items`. Queries replace the contents, in order of creation. */
typedef TY_LIST(ty_body_id) ty_body_list;

/* Skips a body that it starts in. The direction may have any length but zero. */
ty_status ty_world_raycast(ty_world *world, ty_vec3 origin, ty_vec3 direction, double distance,
                           const ty_filter *filter, ty_hit *out);

/* The first thing that would block the body, which does not move. */
ty_status ty_world_sweep(ty_world *world, ty_body_id id, ty_vec3 delta, const ty_filter *filter, ty_hit *out);

/* The bodies that touch a point, ball or box. */
ty_status ty_world_region(ty_world *world, ty_vec3 centre, ty_rounded region, const ty_filter *filter,
                          ty_body_list *out);

/* The body whose surface is nearest, within `limit`. Sets only the hit's body and distance. */
ty_status ty_world_nearest(ty_world *world, ty_vec3 point, double limit, const ty_filter *filter,
                           ty_hit *out);

ty_status ty_world_bodies(ty_world *world, const ty_filter *filter, ty_body_list *out);

/* Shapes that only touch do not overlap. */
ty_status ty_body_overlaps(const ty_world *world, ty_body_id a, ty_body_id b, bool *out);

/* Events */

typedef enum {
    TY_COLLISION,  /* the normal points toward a */
    TY_SEPARATION, /* likewise */
    TY_LANDED,     /* a on b */
    TY_ENTERED,    /* a is the sensor */
    TY_LEFT,       /* likewise */
    TY_REMOVED,    /* a, last seen at `point` with `tag`: for those who still hold its id */
} ty_event_type;

typedef struct {
    ty_event_type type;
    ty_body_id a, b;
    ty_vec3 point, normal;
    union {
        double speed;
        const char *tag;
    };
} ty_event;

typedef struct {
    const ty_event *items;
    size_t count;
} ty_events;

/* What happened in the last step and the moves before it. Valid until the next step. */
ty_events ty_world_events(const ty_world *world);

/* What has happened since. Valid until the world next changes. */
ty_events ty_world_pending_events(const ty_world *world);
