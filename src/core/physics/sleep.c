/* Bodies that have been still for a while sleep, together with all that they touch, and cost nothing. */
#include "core/physics/internal.h"

enum { ISLAND_PERIOD = 8 };

static void add_awake(ty_world *world, ty_body *body) {
    body->awake = (uint32_t)world->awake.count;
    world->awake.items[world->awake.count++] = ty_slot(world, body);
}

void ty_wake(ty_world *world, ty_body *body) {
    body->still = 0;
    if (body->awake != TY_NONE || body->kind == TY_FIXED) return;
    add_awake(world, body);
    for (size_t next = body->awake; next < world->awake.count; next++) {
        const ty_body *woken = ty_awake_body(world, next);
        TY_EACH_LINK(world, woken, link) {
            ty_body *other = ty_partner(world, link);
            world->active.items[link / 128] |= 1ULL << link / 2 % 64;
            bool leans = other->kind == TY_DYNAMIC && woken->kind != TY_SENSOR &&
                         (ty_link_pair(world, link)->flags & TY_TOUCHING);
            if (other->awake == TY_NONE && (leans || other->ground == ty_slot(world, woken)))
                add_awake(world, other);
        }
    }
}

void ty_forget_awake(ty_world *world, ty_body *body) {
    if (body->awake == TY_NONE) return;
    ty_body *last = ty_awake_body(world, --world->awake.count);
    world->awake.items[body->awake] = ty_slot(world, last);
    last->awake = body->awake;
    body->awake = TY_NONE;
}

static uint32_t root_of(uint32_t *parents, uint32_t index) {
    while (parents[index] != index) index = parents[index] = parents[parents[index]];
    return index;
}

static bool is_drowsy(const ty_body *body) { return body->still >= TY_SLEEP_SECONDS; }

/* Joins the bodies that touch into islands, each under a root that is drowsy only if all of it is. */
static void join_islands(const ty_world *world, uint32_t *parents) {
    for (size_t i = 0; i < world->rows.count; i++) {
        const ty_row *row = &world->rows.items[i];
        if (!(world->pairs.items[row->pair].flags & TY_TOUCHING)) continue;
        uint32_t a = root_of(parents, row->a->awake), b = root_of(parents, row->b->awake);
        if (is_drowsy(ty_awake_body(world, a)))
            parents[a] = b;
        else
            parents[b] = a;
    }
}

void ty_put_to_sleep(ty_world *world) {
    size_t count = world->awake.count, kept = 0;
    if (world->drowsy_count == 0 || (world->rows.count > 0 && world->steps % ISLAND_PERIOD != 0) ||
        !TY_RESERVE(world->found, count))
        return;
    uint32_t *parents = world->found.items;
    for (uint32_t i = 0; i < count; i++) parents[i] = i;
    join_islands(world, parents);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_drowsy(ty_awake_body(world, root_of(parents, i)))) continue;
        ty_body *body = ty_awake_body(world, i);
        body->awake = TY_NONE;
        body->velocity = TY_ZERO;
        body->previous = body->position;
    }
    for (size_t i = 0; i < count; i++) {
        ty_body *body = ty_awake_body(world, i);
        if (body->awake == TY_NONE) continue;
        body->awake = (uint32_t)kept;
        world->awake.items[kept++] = world->awake.items[i];
    }
    world->awake.count = kept;
}
