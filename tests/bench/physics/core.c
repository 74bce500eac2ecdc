/* Runs a scene through Tycho's C interface, doing what ours.lua does from Lua.
 *   physics_core step|ray|move TICKS WALKERS < SCENE
 * The scene is that of bullet.cpp. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/physics/physics.h"

enum { MOST_QUERIES = 20000, MOVES_A_HEADING = 8 };

typedef struct {
    ty_world *world;
    size_t query_count, walker_count;
    ty_vec3 froms[MOST_QUERIES], deltas[MOST_QUERIES];
    ty_body_id walkers[MOST_QUERIES];
} scene;

static void require(bool condition) {
    if (!condition) abort();
}

static double read_number(void) {
    char word[64];
    require(scanf("%63s", word) == 1);
    return strtod(word, NULL);
}

static ty_vec3 read_vector(void) {
    double x = read_number(), y = read_number();
    return (ty_vec3){x, y, read_number()};
}

static void read_body(ty_world *world) {
    ty_body_options options = ty_body_defaults();
    double mass = read_number(), radius = read_number();
    ty_vec3 size = read_vector();
    options.kind = mass > 0 ? TY_DYNAMIC : TY_FIXED;
    if (mass > 0) options.mass = mass;
    options.shape = radius > 0 ? ty_sphere_shape(radius) : ty_box_shape(size);
    options.position = read_vector();
    options.velocity = read_vector();
    options.bounciness = read_number();
    require(ty_world_add(world, &options, &(ty_body_id){0}) == TY_OK);
}

static void read_scene(scene *s) {
    require(ty_world_create(&s->world) == TY_OK);
    for (char word[16]; scanf("%15s", word) == 1;) {
        if (strcmp(word, "gravity") == 0) {
            ty_world_set_gravity(s->world, read_vector());
        } else if (strcmp(word, "body") == 0) {
            read_body(s->world);
        } else {
            require(s->query_count < MOST_QUERIES);
            s->froms[s->query_count] = read_vector();
            s->deltas[s->query_count++] = read_vector();
        }
    }
}

/* Each of these returns its hits. */
static int step(scene *s) { return ty_world_step(s->world, 1.0 / 60), 0; }

static int cast_rays(scene *s) {
    ty_filter filter = ty_filter_defaults();
    double length = ty_vec3_length(s->deltas[0]);
    int hits = 0;
    for (size_t i = 0; i < s->query_count; i++) {
        ty_hit hit;
        ty_world_raycast(s->world, s->froms[i], s->deltas[i], length, &filter, &hit);
        hits += hit.body.serial != 0;
    }
    return hits;
}

static ty_vec3 start_of(const scene *s, size_t walker) {
    return (ty_vec3){s->froms[walker].x, s->froms[walker].y, 0.95};
}

static int take_turns(scene *s) {
    size_t count = s->walker_count;
    require(count > 0 && s->query_count % count == 0);
    int hits = 0;
    for (size_t i = 0; i < count; i++) ty_body_teleport(s->world, s->walkers[i], start_of(s, i));
    for (size_t round = 0; round < s->query_count / count; round++) {
        const ty_vec3 *headings = &s->deltas[round / MOVES_A_HEADING * count];
        for (size_t i = 0; i < count; i++) {
            ty_move move;
            ty_body_move(s->world, s->walkers[i], headings[i], &move);
            hits += move.blocked;
        }
    }
    return hits;
}

static void add_walkers(scene *s, size_t count) {
    require(count <= s->query_count);
    ty_body_options options = ty_body_defaults();
    options.kind = TY_KINEMATIC;
    options.shape = ty_capsule_shape(0.4, 1.8);
    options.layer = 2, options.mask = 1;
    for (; s->walker_count < count; s->walker_count++) {
        options.position = start_of(s, s->walker_count);
        require(ty_world_add(s->world, &options, &s->walkers[s->walker_count]) == TY_OK);
    }
    take_turns(s);
}

int main(int count, char **arguments) {
    if (count != 4) return 2;
    static scene s;
    read_scene(&s);
    int (*work)(scene *) = arguments[1][0] == 's' ? step : arguments[1][0] == 'r' ? cast_rays : take_turns;
    if (work == take_turns) add_walkers(&s, strtoul(arguments[3], NULL, 10));
    long ticks = strtol(arguments[2], NULL, 10), hits = 0;
    clock_t start = clock();
    for (long tick = 0; tick < ticks; tick++) hits += work(&s);
    double microseconds = 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / (double)ticks;
    printf("microseconds %g\n", work == step ? microseconds : microseconds / (double)s.query_count);
    printf("hits %ld\nchecksum %016llx\n", hits / ticks, (unsigned long long)ty_world_checksum(s.world));
    ty_world_destroy(s.world);
    return 0;
}
