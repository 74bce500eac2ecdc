/* transform_bench NODES VERTICES SHAPE: prints each contender's nanoseconds a node or, if there are any, a
 * vertex. Nodes are "wide" (four children each) or "figures" (of 50, in chains). Vertices are "dense" (four
 * bones each, at random) or "limbs" (runs with one to four neighbouring bones, as on a character). */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "scene.h"

static float between(float low, float high) { return low + (high - low) * (float)drand48(); }

static void make_unit(float *v, int count) {
    float squared = 0;
    for (int i = 0; i < count; i++) v[i] = between(-1, 1), squared += v[i] * v[i];
    for (int i = 0; i < count; i++) v[i] /= sqrtf(squared);
}

static scene_node make_node(int i, bool wide) {
    int in_figure = i % 50 == 0 ? -1 : i % 5 == 0 ? i - i % 50 : i - 1;
    scene_node node = {.parent = wide ? (i + 3) / 4 - 1 : in_figure};
    make_unit(node.position, 3);
    make_unit(node.rotation, 4);
    for (int axis = 0; axis < 3; axis++) node.scale[axis] = between(0.9f, 1.1f);
    return node;
}

static scene_vertex make_vertex(int i, int bone_count, bool dense) {
    scene_vertex vertex = {0};
    make_unit(vertex.position, 3);
    make_unit(vertex.normal, 3);
    int run = i / 25, used = dense ? 4 : (int[]){1, 2, 2, 1, 3, 2, 4}[run % 7];
    float total = 0;
    for (int k = 0; k < used; k++) {
        vertex.bones[k] = (int)((dense ? lrand48() : run / 7 + k) % bone_count);
        total += vertex.weights[k] = between(0.1f, 1);
    }
    for (int k = 0; k < used; k++) vertex.weights[k] /= total;
    return vertex;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double time_each(void (*work)(void *), void *self, size_t count) {
    size_t repeats = 1000000 / count + 1;
    work(self);
    double start = now();
    for (size_t i = 0; i < repeats; i++) work(self);
    return (now() - start) / (double)(repeats * count);
}

static int compare(const scene *in) {
    enum { COUNT = 3, ROUNDS = 8 };
    const contender *contenders[COUNT] = {&TYCHO, &CGLM, &CGLM_TWO_PASSES};
    void *selves[COUNT];
    double best[COUNT];
    for (int who = 0; who < COUNT; who++) selves[who] = contenders[who]->open(in), best[who] = INFINITY;
    for (int turn = 0; turn < COUNT * ROUNDS; turn++) {
        int who = turn % COUNT;
        void (*work)(void *) = in->vertex_count ? contenders[who]->skin : contenders[who]->update;
        best[who] = fmin(best[who],
                         time_each(work, selves[who], in->vertex_count ? in->vertex_count : in->node_count));
    }
    printf("tycho %g\ncglm %g\ntuned %g\n", best[0], best[1], best[2]);
    for (int who = 1; who < COUNT; who++) {
        if (fabs(TYCHO.sum(selves[0]) / contenders[who]->sum(selves[who]) - 1) < 1e-4) continue;
        fputs("the results differ\n", stderr);
        return 1;
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    scene in = {strtoul(argv[1], NULL, 10), strtoul(argv[2], NULL, 10), NULL, NULL};
    in.nodes = calloc(in.node_count, sizeof *in.nodes);
    in.vertices = calloc(in.vertex_count + 1, sizeof *in.vertices);
    srand48(1);
    for (size_t i = 0; i < in.node_count; i++) in.nodes[i] = make_node((int)i, strcmp(argv[3], "wide") == 0);
    for (size_t i = 0; i < in.vertex_count; i++)
        in.vertices[i] = make_vertex((int)i, (int)in.node_count, strcmp(argv[3], "dense") == 0);
    return compare(&in);
}
