/* A body's next cast is usually near its last, so it keeps the fixed bodies round there. That saves a walk of
 * the tree and changes no result. */
#include <stdlib.h>

#include "core/physics/internal.h"
#include "core/physics/tree/walk.h"

enum { MOST_PLACES = 1024 };

#define LEAST_ROOM 2.0F
#define MOST_ROOM 32.0F

/* Forgets what the old ones held. */
static bool double_places(ty_world *world) {
    size_t count = world->nearby.count ? 2 * world->nearby.count : 1;
    ty_nearby *items = count <= MOST_PLACES ? calloc(count, sizeof *items) : NULL;
    if (!items) return false;
    free(world->nearby.items);
    world->nearby.items = items;
    world->nearby.count = world->nearby.capacity = count;
    return true;
}

/* A place stays with its first user: taking turns in it would help neither. */
static ty_nearby *place_for(ty_world *world, uint32_t slot) {
    do {
        if (world->nearby.count == 0) continue;
        ty_nearby *place = &world->nearby.items[slot & (world->nearby.count - 1)];
        if (place->user == 0) place->user = slot + 1;
        if (place->user == slot + 1) return place;
    } while (double_places(world));
    return &world->shared_nearby;
}

static ty_bounds widen(ty_bounds bounds, float room) {
    for (int axis = 0; axis < 3; axis++) bounds.low[axis] -= room, bounds.high[axis] += room;
    return bounds;
}

/* More where the last gathering found few bodies, and less where it found many. */
static float next_room(float room, int group_count) {
    if (group_count > 2) return room * 0.75F;
    return (float)ty_clamp(group_count == 2 ? room : room * 1.5F, LEAST_ROOM, MOST_ROOM);
}

static bool gather(ty_world *world, ty_nearby *nearby, const ty_bounds *bounds, double girth) {
    ty_tidy_fixed(world);
    nearby->version = world->fixed_version;
    nearby->bounds = widen(*bounds, nearby->room * (float)girth);
    nearby->group_count =
        ty_tree_gather(&world->fixed, &nearby->bounds, nearby->groups, TY_COUNT(nearby->groups));
    nearby->room = next_room(nearby->room, nearby->group_count);
    if (nearby->group_count < 0) nearby->bounds = ty_bounds_empty();
    return nearby->group_count >= 0;
}

const ty_nearby *ty_find_nearby(ty_world *world, const ty_body *body, const ty_bounds *bounds) {
    ty_nearby *nearby = place_for(world, ty_slot(world, body));
    bool current = nearby->version == world->fixed_version;
    if (current && ty_bounds_contain(&nearby->bounds, bounds)) return nearby;
    /* Room pays only for a body that walks out of its bounds, not for one that leaps or loses them. */
    if (!current || !ty_bounds_meet(&nearby->bounds, bounds)) nearby->room = 0;
    return gather(world, nearby, bounds, ty_girth(body)) ? nearby : NULL;
}
