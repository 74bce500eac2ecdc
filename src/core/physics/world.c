/* Worlds, and adding, changing and removing their bodies. */
#include <stdlib.h>
#include <string.h>

#include "core/math/rng.h"
#include "core/physics/internal.h"

ty_body_options ty_body_defaults(void) {
    return (ty_body_options){.mass = 1,
                             .ground_drag = 8,
                             .gravity_scale = 1,
                             .max_speed = INFINITY,
                             .max_slope = 45,
                             .layer = 1,
                             .mask = TY_ALL_LAYERS};
}

ty_status ty_world_create(ty_world **out) {
    ty_world *world = *out = malloc(sizeof *world);
    if (!world) return TY_NO_MEMORY;
    *world = (ty_world){.free_body = TY_NONE, .free_pair = TY_NONE};
    return TY_OK;
}

static void free_contents(ty_world *world) {
    for (size_t slot = 0; slot < world->bodies.count; slot++)
        ty_release_traits(world, world->bodies.items[slot].traits);
    ty_forget_recent_traits(world);
    ty_forget_indexes(world);
    void *blocks[] = {world->bodies.items,     world->awake.items,    world->pairs.items,
                      world->active.items,     world->found.items,    world->close.items,
                      world->solving.items,    world->contacts.items, world->rows.items,
                      world->fixed_rows.items, world->impacts.items,  world->riders.items,
                      world->nearby.items};
    for (size_t i = 0; i < TY_COUNT(blocks); i++) free(blocks[i]);
    ty_tree_free(&world->fixed);
    ty_tree_free(&world->moving);
}

void ty_world_destroy(ty_world *world) {
    if (!world) return;
    free_contents(world);
    ty_free_events(world);
    free(world);
}

#define BYTES(list) ((list).capacity * sizeof(*(list).items))

size_t ty_world_bytes(const ty_world *w) {
    return sizeof *w + BYTES(w->bodies) + BYTES(w->awake) + BYTES(w->pairs) + BYTES(w->active) +
           BYTES(w->found) + BYTES(w->close) + BYTES(w->solving) + BYTES(w->contacts) + BYTES(w->rows) +
           BYTES(w->fixed_rows) + BYTES(w->impacts) + BYTES(w->riders) + BYTES(w->events) +
           BYTES(w->pending) + BYTES(w->nearby) + ty_tree_bytes(&w->fixed) + ty_tree_bytes(&w->moving) +
           w->trait_bytes + ty_index_bytes(w);
}

size_t ty_body_bytes(const ty_world *world, ty_body_id id) {
    enum { SHARE_OF_LISTS = 150 };
    const ty_body *body = ty_find(world, id);
    if (!body) return 0;
    const ty_geometry *geometry = body->traits->geometry;
    return sizeof *body + SHARE_OF_LISTS + (geometry ? geometry->outline.bytes : 0) +
           (body->traits->tag ? strlen(body->traits->tag) : 0);
}

size_t ty_world_count(const ty_world *world) { return world->count; }
size_t ty_world_awake_count(const ty_world *world) { return world->awake.count; }
ty_vec3 ty_world_gravity(const ty_world *world) { return world->gravity; }

ty_status ty_world_set_gravity(ty_world *world, ty_vec3 gravity) {
    if (!ty_within(gravity, TY_MAX_SPEED)) return ty_vec3_is_finite(gravity) ? TY_LIMIT : TY_INVALID;
    if (ty_vec3_equal(gravity, world->gravity)) return TY_OK;
    world->gravity = gravity;
    world->up = ty_vec3_normalize(ty_vec3_sub(TY_ZERO, gravity));
    for (size_t slot = 0; slot < world->bodies.count; slot++)
        if (world->bodies.items[slot].serial) ty_wake(world, &world->bodies.items[slot]);
    return TY_OK;
}

static uint64_t mix_vector(uint64_t sum, ty_vec3 v) {
    uint64_t bits[3];
    v = ty_vec3_add(v, TY_ZERO); /* -0 counts as 0 */
    memcpy(bits, &v, sizeof bits);
    for (int i = 0; i < 3; i++) sum = ty_mix_bits(sum + bits[i] + 1);
    return sum;
}

uint64_t ty_world_checksum(const ty_world *world) {
    uint64_t sum = 0;
    for (size_t slot = 0; slot < world->bodies.count; slot++) {
        const ty_body *body = &world->bodies.items[slot];
        if (!body->serial) continue;
        sum = mix_vector(mix_vector(sum, body->position), body->velocity);
        sum = mix_vector(sum, (ty_vec3){body->traits->facing, body->traits->pitch, body->kind});
    }
    return sum;
}

static bool between(double x, double low, double high) { return x >= low && x <= high; }

static const char *shape_fault(const ty_shape *shape, ty_body_kind kind) {
    const double least = TY_MIN_SIZE / 2, most = TY_MAX_COORDINATE;
    ty_vec3 half = shape->rounded.half;
    switch (shape->kind) {
    case TY_SPHERE:
    case TY_CAPSULE:
        if (!between(shape->rounded.radius, TY_MIN_SIZE, most))
            return "the radius must be from 0.0001 to 1e9 metres";
        return between(half.z, 0, most)
                   ? NULL
                   : "a capsule's height must be at least twice its radius, and at most 2e9 metres";
    case TY_BOX:
        return between(half.x, least, most) && between(half.y, least, most) && between(half.z, least, most)
                   ? NULL
                   : "each side of a box must be from 0.0001 to 2e9 metres";
    default:
        if (!shape->geometry) return "the shape has no geometry";
        return kind == TY_DYNAMIC
                   ? "a dynamic body must be a sphere, a box or a capsule; set kind = \"fixed\""
                   : NULL;
    }
}

const char *ty_body_fault(const ty_body_options *o) {
    if ((unsigned)o->kind > TY_SENSOR) return "the kind is unknown";
    if (!ty_within(o->position, TY_MAX_COORDINATE)) return "position must be within 1e9 metres of the origin";
    if (!ty_within(o->velocity, TY_MAX_SPEED)) return "velocity must be within 1e9 metres a second";
    if (o->kind == TY_FIXED && !ty_vec3_is_zero(o->velocity))
        return "a fixed body has no velocity; set kind = \"kinematic\"";
    if (!isfinite(o->facing) || !isfinite(o->pitch)) return "facing and pitch must be finite";
    if (!between(o->mass, 1e-12, 1e30)) return "mass must be from 1e-12 to 1e30";
    if (!between(o->bounciness, 0, 1)) return "bounciness must be from 0 to 1";
    if (!between(o->ground_drag, 0, 1e9)) return "ground_drag must be from 0 to 1e9";
    if (!between(o->damping, 0, 1e9)) return "damping must be from 0 to 1e9";
    if (!between(o->gravity_scale, -1e9, 1e9)) return "gravity_scale must be within 1e9";
    if (!(o->max_speed >= 0)) return "max_speed must not be negative";
    if (!between(o->max_slope, 0, 90)) return "max_slope must be from 0 to 90";
    if (!between(o->step_height, 0, TY_MAX_COORDINATE)) return "step_height must be from 0 to 1e9";
    return o->lock > 7 ? "lock must name axes" : shape_fault(&o->shape, o->kind);
}

static ty_rounded rounded_of(const ty_shape *shape) {
    if (shape->kind < TY_CONVEX) return shape->rounded;
    ty_vec3 size = ty_vec3_sub(shape->geometry->high, shape->geometry->low);
    return ty_box_shape(ty_vec3_max(size, ty_vec3_splat(TY_MIN_SIZE))).rounded;
}

static bool set_traits(ty_world *world, uint32_t slot, ty_body *body, const ty_body_options *options) {
    ty_traits *traits = ty_hold_traits(
        world, options, body->traits && options->kind == TY_DYNAMIC ? body->traits->force : TY_ZERO);
    if (!traits) return false;
    ty_reindex(world, slot, body->traits, traits);
    ty_release_traits(world, body->traits);
    body->traits = traits;
    return true;
}

static void set_fields(ty_body *body, const ty_body_options *o) {
    body->kind = (uint8_t)o->kind;
    body->shape = (uint8_t)o->shape.kind;
    body->lock = (uint8_t)o->lock;
    body->rounded = rounded_of(&o->shape);
    body->velocity = ty_unlocked(body, o->velocity);
    body->mass = o->mass;
    body->flags = (body->flags & ~TY_ONE_WAY) | (o->one_way ? TY_ONE_WAY : 0);
}

static void enter(ty_world *world, ty_body *body) {
    if (body->kind == TY_FIXED)
        ty_forget_nearby(world);
    else
        world->moving_layers |= body->traits->layer;
    ty_bounds bounds = ty_tight_bounds(body);
    body->flags |= TY_STALE_PAIRS | TY_DISTURBED;
    ty_tree_insert(ty_tree_for(world, body->kind), ty_slot(world, body), &bounds);
    world->sensor_count += body->kind == TY_SENSOR;
    world->kinematic_count += body->kind == TY_KINEMATIC;
    ty_wake(world, body);
    ty_disturb_neighbours(world, body);
}

static void leave(ty_world *world, ty_body *body) {
    if (body->kind == TY_FIXED) ty_forget_nearby(world);
    ty_tree_remove(ty_tree_for(world, body->kind), ty_slot(world, body));
    ty_forget_awake(world, body);
    world->sensor_count -= body->kind == TY_SENSOR;
    world->kinematic_count -= body->kind == TY_KINEMATIC;
}

ty_status ty_world_add(ty_world *world, const ty_body_options *options, ty_body_id *out) {
    if (ty_body_fault(options)) return TY_INVALID;
    if (world->count == TY_MAX_BODIES) return TY_LIMIT;
    uint32_t slot = world->free_body == TY_NONE ? (uint32_t)world->bodies.count : world->free_body;
    ty_body body = {.position = options->position,
                    .previous = options->position,
                    .awake = TY_NONE,
                    .first_pair = TY_NONE,
                    .ground = TY_NONE};
    if (!TY_RESERVE(world->bodies, (size_t)slot + 1) || !TY_RESERVE(world->awake, world->count + 1) ||
        !TY_RESERVE(world->solving, world->count + 1) ||
        !ty_tree_reserve(ty_tree_for(world, options->kind), slot) || !set_traits(world, slot, &body, options))
        return TY_NO_MEMORY;
    if (slot == world->bodies.count)
        world->bodies.count++;
    else
        world->free_body = world->bodies.items[slot].first_pair;
    if (++world->last_serial == 0) world->last_serial = 1;
    body.serial = world->last_serial;
    set_fields(&body, options);
    world->bodies.items[slot] = body;
    world->count++;
    enter(world, &world->bodies.items[slot]);
    *out = (ty_body_id){slot, body.serial};
    return TY_OK;
}

ty_status ty_body_read(const ty_world *world, ty_body_id id, ty_body_options *out) {
    const ty_body *b = ty_find(world, id);
    if (!b) return TY_STALE;
    const ty_traits *t = b->traits;
    *out = (ty_body_options){.kind = b->kind,
                             .shape = {b->shape, b->rounded, t->geometry},
                             .position = b->position,
                             .velocity = b->velocity,
                             .facing = t->facing,
                             .pitch = t->pitch,
                             .mass = b->mass,
                             .bounciness = t->bounciness,
                             .ground_drag = t->ground_drag,
                             .damping = t->damping,
                             .gravity_scale = t->gravity_scale,
                             .max_speed = t->max_speed,
                             .max_slope = t->max_slope,
                             .step_height = t->step_height,
                             .tag = t->tag,
                             .layer = t->layer,
                             .mask = t->mask,
                             .owner = (uint32_t)t->owner,
                             .lock = b->lock,
                             .one_way = b->flags & TY_ONE_WAY};
    return TY_OK;
}

static bool changes_shape(const ty_body *body, const ty_shape *shape) {
    ty_rounded rounded = rounded_of(shape);
    return !ty_vec3_equal(rounded.half, body->rounded.half) || rounded.radius != body->rounded.radius ||
           (shape->kind >= TY_CONVEX ? shape->geometry : NULL) != body->traits->geometry;
}

ty_status ty_body_configure(ty_world *world, ty_body_id id, const ty_body_options *options) {
    ty_body *body = ty_find(world, id);
    if (!body) return TY_STALE;
    if (ty_body_fault(options)) return TY_INVALID;
    bool recast =
        options->kind != body->kind || (options->shape.kind >= TY_CONVEX) != (body->shape >= TY_CONVEX);
    bool refit = recast || changes_shape(body, &options->shape) || options->layer != body->traits->layer ||
                 options->mask != body->traits->mask || options->one_way != !!(body->flags & TY_ONE_WAY);
    if (!ty_tree_reserve(ty_tree_for(world, options->kind), id.slot) ||
        !set_traits(world, id.slot, body, options))
        return TY_NO_MEMORY;
    body->shape = (uint8_t)options->shape.kind; /* to match its traits, before any pair looks */
    if (recast) ty_drop_pairs(world, body);
    if (refit) leave(world, body);
    set_fields(body, options);
    if (refit) {
        ty_drop_unwanted_pairs(world, body);
        enter(world, body);
    }
    ty_wake(world, body);
    if (!ty_vec3_equal(options->position, body->position))
        return ty_body_set_position(world, id, options->position);
    return ty_take_status(world);
}

static void remove_body(ty_world *world, ty_body *body) {
    ty_drop_pairs(world, body);
    leave(world, body);
    ty_record_event(world, (ty_event){.type = TY_REMOVED,
                                      .a = ty_id(world, body),
                                      .point = body->position,
                                      .tag = ty_hold_tag(body->traits->tag)});
    ty_reindex(world, ty_slot(world, body), body->traits, NULL);
    ty_release_traits(world, body->traits);
    *body = (ty_body){.first_pair = world->free_body, .awake = TY_NONE};
    world->free_body = ty_slot(world, body);
    world->count--;
}

/* Removal cannot be refused: short of memory, it only goes unreported. */
ty_status ty_body_remove(ty_world *world, ty_body_id id) {
    ty_body *body = ty_find(world, id);
    if (!body) return TY_STALE;
    ty_trim_pending_events(world);
    remove_body(world, body);
    world->failed = false;
    return TY_OK;
}

static void remove_if_owned(ty_world *world, size_t slot, uint32_t owner) {
    ty_body *body = &world->bodies.items[slot];
    if (body->serial && body->traits->owner == owner) remove_body(world, body);
}

/* From the last down, so that the first slot is used again first. */
void ty_world_remove_owned(ty_world *world, uint32_t owner) {
    ty_trim_pending_events(world);
    const ty_chain *owned = ty_chain_like(world, TY_BY_OWNER, &(ty_traits){.owner = owner});
    if (owned) {
        for (uint32_t slot = owned->last, previous; slot != TY_NONE; slot = previous) {
            previous = world->indexes[TY_BY_OWNER].links.items[slot].previous;
            remove_if_owned(world, slot, owner);
        }
    } else {
        for (size_t slot = world->bodies.count; slot-- > 0;) remove_if_owned(world, slot, owner);
    }
    world->failed = false;
}

void ty_world_clear(ty_world *world) {
    ty_forget_indexes(world);
    ty_trim_pending_events(world);
    for (size_t index = 0; index < world->pairs.count; index++)
        world->pairs.items[index].flags = 0; /* no partings */
    for (size_t slot = world->bodies.count; slot-- > 0;)
        if (world->bodies.items[slot].serial) remove_body(world, &world->bodies.items[slot]);
    world->bodies.count = world->pairs.count = world->active.count = 0;
    world->free_body = world->free_pair = TY_NONE;
    world->live_pairs = world->moving_layers = 0;
    world->failed = false;
    ty_tree_free(&world->fixed);
    ty_tree_free(&world->moving);
}
