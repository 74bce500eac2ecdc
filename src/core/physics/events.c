/* Reporting what happens. */
#include <stdlib.h>
#include <string.h>

#include "core/physics/internal.h"

static void release_events(const ty_event *events, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (events[i].type == TY_REMOVED) ty_release_tag(events[i].tag);
}

void ty_record_event(ty_world *world, ty_event event) {
    if (!TY_APPEND(world, world->pending, event)) release_events(&event, 1);
}

void ty_trim_pending_events(ty_world *world) {
    ty_event_list *pending = &world->pending;
    if (pending->count < TY_MAX_PENDING_EVENTS) return;
    size_t old = pending->count / 2;
    release_events(pending->items, old);
    pending->count -= old;
    memmove(pending->items, pending->items + old, pending->count * sizeof(ty_event));
}

void ty_publish_events(ty_world *world) {
    ty_event_list old = world->events;
    release_events(old.items, old.count);
    old.count = 0;
    world->events = world->pending;
    world->pending = old;
}

void ty_free_events(ty_world *world) {
    ty_publish_events(world);
    ty_publish_events(world);
    free(world->events.items);
    free(world->pending.items);
}

ty_events ty_world_events(const ty_world *world) {
    return (ty_events){world->events.items, world->events.count};
}

ty_events ty_world_pending_events(const ty_world *world) {
    return (ty_events){world->pending.items, world->pending.count};
}

/* Along one axis, where the core of a body meets another: at its end, or amid the stretch that they share. */
static double meeting_place(double at, double half, double other, double other_half, double normal) {
    if (fabs(normal) > 1e-9) return at - copysign(half, normal);
    return ty_clamp((ty_max(at - half, other - other_half) + ty_min(at + half, other + other_half)) / 2,
                    at - half, at + half);
}

ty_vec3 ty_contact_point(const ty_body *a, const ty_body *b, ty_vec3 normal) {
    ty_vec3 p = ty_centre(a, a->position), q = ty_centre(b, ty_position_at(b, a->time));
    ty_vec3 half = a->rounded.half, other = b->rounded.half;
    ty_vec3 core = {meeting_place(p.x, half.x, q.x, other.x, normal.x),
                    meeting_place(p.y, half.y, q.y, other.y, normal.y),
                    meeting_place(p.z, half.z, q.z, other.z, normal.z)};
    return ty_vec3_add_scaled(core, normal, -a->rounded.radius);
}

static void report(ty_world *world, const ty_body *a, const ty_body *b, bool begins, ty_vec3 normal,
                   double speed) {
    if (a->kind == TY_SENSOR || b->kind == TY_SENSOR) {
        ty_body_id sensor = ty_id(world, a->kind == TY_SENSOR ? a : b),
                   body = ty_id(world, a->kind == TY_SENSOR ? b : a);
        ty_record_event(world, (ty_event){.type = begins ? TY_ENTERED : TY_LEFT, .a = sensor, .b = body});
        return;
    }
    ty_record_event(world, (ty_event){begins ? TY_COLLISION : TY_SEPARATION,
                                      ty_id(world, a),
                                      ty_id(world, b),
                                      ty_contact_point(a, b, normal),
                                      ty_vec3_add(normal, TY_ZERO),
                                      {ty_max(speed, 0) + 0.0}});
}

void ty_begin_touch(ty_world *world, ty_pair *pair, const ty_body *a, ty_vec3 normal, double speed) {
    if (pair->flags & TY_TOUCHING) return;
    pair->flags |= TY_TOUCHING;
    report(world, a, ty_pair_body(world, pair, ty_pair_body(world, pair, 0) == a), true, normal, speed);
}

void ty_end_touch(ty_world *world, ty_pair *pair, ty_vec3 normal, double speed) {
    if (!(pair->flags & TY_TOUCHING)) return;
    pair->flags &= ~TY_TOUCHING;
    report(world, ty_pair_body(world, pair, 0), ty_pair_body(world, pair, 1), false, normal, speed);
}
