/* Sharing the traits and the tags of bodies. A world remembers those it made lately, by a hash. */
#include <stdlib.h>
#include <string.h>

#include "core/physics/internal.h"

typedef struct {
    size_t references;
    char text[];
} shared_tag;

static shared_tag *tag_of(const char *text) { return (shared_tag *)(text - offsetof(shared_tag, text)); }

const char *ty_hold_tag(const char *tag) {
    if (tag) tag_of(tag)->references++;
    return tag;
}

void ty_release_tag(const char *tag) {
    if (tag && --tag_of(tag)->references == 0) free(tag_of(tag));
}

size_t ty_hash_tag(const char *tag) {
    size_t hash = 0;
    for (; *tag; tag++) hash = hash * 31 + (unsigned char)*tag;
    return hash;
}

/* Borrowed from the world. */
static const char *recent_tag(ty_world *world, const char *text) {
    const char **recent = &world->recent_tags[ty_hash_tag(text) % TY_RECENT_TAGS];
    if (*recent && strcmp(*recent, text) == 0) return *recent;
    size_t length = strlen(text);
    shared_tag *tag = malloc(sizeof *tag + length + 1);
    if (!tag) return NULL;
    tag->references = 1;
    memcpy(tag->text, text, length + 1);
    ty_release_tag(*recent);
    return *recent = tag->text;
}

static size_t bytes_of(const ty_traits *traits) {
    return sizeof *traits + (traits->geometry ? traits->geometry->outline.bytes : 0) +
           (traits->tag ? strlen(traits->tag) : 0);
}

static ty_traits *copy_traits(ty_world *world, const ty_traits *from) {
    ty_traits *traits = malloc(sizeof *traits);
    if (!traits) return NULL;
    *traits = *from;
    traits->references = 1;
    ty_hold_tag(traits->tag);
    if (traits->geometry) traits->geometry->references++;
    world->trait_bytes += bytes_of(traits);
    return traits;
}

void ty_release_traits(ty_world *world, ty_traits *traits) {
    if (!traits || --traits->references > 0) return;
    world->trait_bytes -= bytes_of(traits);
    ty_shape_release(&(ty_shape){.geometry = traits->geometry});
    ty_release_tag(traits->tag);
    free(traits);
}

enum { WORDS = sizeof(ty_traits) / sizeof(uint64_t) };

/* The bits of all but the count of references. */
static void bits_of(const ty_traits *traits, uint64_t bits[WORDS]) {
    memcpy(bits, traits, WORDS * sizeof *bits);
    bits[0] = 0;
}

static ty_traits *share(ty_world *world, const ty_traits *wanted) {
    uint64_t bits[WORDS], known[WORDS], hash = 0;
    bits_of(wanted, bits);
    for (size_t i = 0; i < WORDS; i++) hash = hash * 31 + bits[i];
    ty_traits **recent = &world->recent_traits[hash % TY_RECENT_TRAITS];
    if (*recent) bits_of(*recent, known);
    if (!*recent || memcmp(bits, known, sizeof bits) != 0) {
        ty_traits *fresh = copy_traits(world, wanted);
        if (!fresh) return NULL;
        ty_release_traits(world, *recent);
        *recent = fresh;
    }
    (*recent)->references++;
    return *recent;
}

ty_traits *ty_hold_traits(ty_world *world, const ty_body_options *o, ty_vec3 force) {
    ty_traits wanted = {.layer = o->layer,
                        .mask = o->mask,
                        .bounciness = o->bounciness,
                        .ground_drag = o->ground_drag,
                        .damping = o->damping,
                        .gravity_scale = o->gravity_scale,
                        .max_speed = o->max_speed,
                        .max_slope = o->max_slope,
                        .step_height = o->step_height,
                        .least_rise = ty_max(ty_cos(o->max_slope) - 1e-9, 0.01),
                        .facing = ty_angle_wrap360(o->facing),
                        .pitch = ty_clamp(o->pitch, -90, 90),
                        .force = force,
                        .geometry = o->shape.kind >= TY_CONVEX ? o->shape.geometry : NULL,
                        .tag = o->tag ? recent_tag(world, o->tag) : NULL,
                        .owner = o->owner};
    if (o->tag && !wanted.tag) return NULL;
    return wanted.geometry || !ty_vec3_is_zero(force) ? copy_traits(world, &wanted) : share(world, &wanted);
}

ty_traits *ty_own_traits(ty_world *world, ty_body *body) {
    if (body->traits->references == 1) return body->traits;
    ty_traits *own = copy_traits(world, body->traits);
    if (!own) return NULL;
    body->traits->references--;
    return body->traits = own;
}

void ty_forget_recent_traits(ty_world *world) {
    for (int i = 0; i < TY_RECENT_TRAITS; i++) ty_release_traits(world, world->recent_traits[i]);
    for (int i = 0; i < TY_RECENT_TAGS; i++) ty_release_tag(world->recent_tags[i]);
}
