/* The work that both contenders do, described once. */
#pragma once

#include <stddef.h>

typedef struct {
    int parent;                               /* before it in the list, or -1 */
    float position[3], rotation[4], scale[3]; /* the rotation is w, x, y, z */
} scene_node;

typedef struct {
    float position[3], normal[3], weights[4];
    int bones[4];
} scene_vertex;

typedef struct {
    size_t node_count, vertex_count;
    scene_node *nodes;
    scene_vertex *vertices;
} scene;

typedef struct {
    void *(*open)(const scene *);
    void (*update)(void *self); /* every node's world matrix, from its position, rotation and scale */
    void (*skin)(void *self);   /* the bones' matrices, then every position and unit normal, in a bent pose */
    double (*sum)(void *self);  /* of the results, to show that both did the same */
} contender;

extern const contender TYCHO, CGLM, CGLM_TWO_PASSES;

/* From the rest pose to the one that is skinned, each bone moves this far along x. */
#define BEND 0.25f
