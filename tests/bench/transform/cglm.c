/* Plain loops over cglm's inline functions, built for this very processor. */
#include <cglm/cglm.h>
#include <stdlib.h>

#include "scene.h"

typedef struct {
    versor rotation;
    vec3 position, scale;
    int parent;
} node;

typedef struct {
    vec3 position, normal;
} posed_vertex;

typedef struct {
    scene in;
    node *nodes;
    mat4 *world, *offsets, *matrices;
    posed_vertex *out;
} state;

static void update(void *self) {
    const state s = *(state *)self;
    for (size_t i = 0; i < s.in.node_count; i++) {
        node *n = &s.nodes[i];
        mat4 local;
        glm_quat_mat4(n->rotation, local);
        glm_scale(local, n->scale);
        glm_vec3_copy(n->position, local[3]);
        if (n->parent < 0)
            glm_mat4_copy(local, s.world[i]);
        else
            glm_mul(s.world[n->parent], local, s.world[i]);
    }
}

/* Tuned: in one pass, each matrix is read whole just after it is written piecemeal, which stalls. */
static void update_in_two_passes(void *self) {
    const state s = *(state *)self;
    for (size_t i = 0; i < s.in.node_count; i++) {
        glm_quat_mat4(s.nodes[i].rotation, s.world[i]);
        glm_vec3_copy(s.nodes[i].position, s.world[i][3]);
    }
    for (size_t i = 0; i < s.in.node_count; i++) {
        if (s.nodes[i].parent >= 0) glm_mul(s.world[s.nodes[i].parent], s.world[i], s.world[i]);
        glm_scale(s.world[i], s.nodes[i].scale);
    }
}

static void skin(void *self) {
    const state s = *(state *)self;
    for (size_t i = 0; i < s.in.node_count; i++) glm_mul(s.world[i], s.offsets[i], s.matrices[i]);
    for (size_t i = 0; i < s.in.vertex_count; i++) {
        scene_vertex *v = &s.in.vertices[i];
        mat4 sum;
        for (int column = 0; column < 4; column++) {
            glm_vec4_scale(s.matrices[v->bones[0]][column], v->weights[0], sum[column]);
            for (int k = 1; k < 4; k++)
                glm_vec4_muladds(s.matrices[v->bones[k]][column], v->weights[k], sum[column]);
        }
        vec3 normal;
        glm_mat4_mulv3(sum, v->position, 1, s.out[i].position);
        glm_mat4_mulv3(sum, v->normal, 0, normal);
        glm_vec3_normalize_to(normal, s.out[i].normal);
    }
}

static void *take(size_t count, size_t size) { return aligned_alloc(64, (count * size / 64 + 1) * 64); }

static void *open_scene(const scene *in) {
    state *s = malloc(sizeof *s);
    size_t count = in->node_count;
    *s = (state){*in,
                 take(count, sizeof(node)),
                 take(count, sizeof(mat4)),
                 take(count, sizeof(mat4)),
                 take(count, sizeof(mat4)),
                 take(in->vertex_count, sizeof(posed_vertex))};
    for (size_t i = 0; i < count; i++) {
        scene_node *n = &in->nodes[i];
        glm_quat_init(s->nodes[i].rotation, n->rotation[1], n->rotation[2], n->rotation[3], n->rotation[0]);
        glm_vec3_copy(n->position, s->nodes[i].position);
        glm_vec3_copy(n->scale, s->nodes[i].scale);
        s->nodes[i].parent = n->parent;
    }
    update(s);
    for (size_t i = 0; i < count; i++) {
        glm_mat4_inv(s->world[i], s->offsets[i]);
        s->nodes[i].position[0] += BEND;
    }
    update(s);
    return s;
}

static double sum(void *self) {
    const state *s = self;
    double total = 0;
    for (size_t i = 0; i < s->in.node_count; i++) total += fabsf(s->world[i][3][0]);
    for (size_t i = 0; i < s->in.vertex_count; i++)
        total += fabsf(s->out[i].position[1]) + fabsf(s->out[i].normal[2]);
    return total;
}

const contender CGLM = {open_scene, update, skin, sum};
const contender CGLM_TWO_PASSES = {open_scene, update_in_two_passes, skin, sum};
