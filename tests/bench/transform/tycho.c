#include <stdlib.h>

#include "core/transform/skeleton.h"
#include "core/transform/skin.h"
#include "scene.h"

typedef struct {
    ty_skeleton skeleton;
    ty_hierarchy pose;
    ty_skin skin;
    ty_array positions, normals;
} state;

static ty_vec3 widen(const float v[3]) { return (ty_vec3){v[0], v[1], v[2]}; }

static ty_array make_array(size_t count) {
    ty_array array = ty_array_in(malloc(ty_array_bytes(TY_ARRAY_VEC3, count)), TY_ARRAY_VEC3, count);
    array.count = count;
    return array;
}

static void make_bones(state *s, const scene *in) {
    size_t count = in->node_count, culprit;
    ty_skeleton_init(&s->skeleton, malloc(ty_skeleton_bytes(count)), count);
    for (size_t i = 0; i < count; i++) {
        const scene_node *n = &in->nodes[i];
        ty_quat rotation = {n->rotation[0], n->rotation[1], n->rotation[2], n->rotation[3]};
        ty_hierarchy_set(&s->skeleton.rest, i, (ty_trs){widen(n->position), rotation, widen(n->scale)});
        s->skeleton.rest.parents[i] = n->parent;
    }
    ty_hierarchy_link(&s->skeleton.rest, &culprit);
    ty_skeleton_bind(&s->skeleton);
    ty_hierarchy_init_copy(&s->pose, malloc(ty_hierarchy_bytes(count)), &s->skeleton.rest);
    for (size_t i = 0; i < count; i++) {
        ty_trs local = ty_hierarchy_get(&s->pose, i);
        local.position.x += BEND;
        ty_hierarchy_set(&s->pose, i, local);
    }
}

static void make_skin(state *s, const scene *in) {
    ty_skin_init(&s->skin, malloc(ty_skin_bytes(in->vertex_count, in->node_count)), in->vertex_count,
                 in->node_count);
    for (size_t i = 0; i < in->node_count; i++)
        s->skin.joints[i] = (ty_joint){s->skeleton.offsets[i].value, i};
    for (size_t i = 0; i < in->vertex_count; i++) {
        const scene_vertex *v = &in->vertices[i];
        ty_influences influences;
        for (int k = 0; k < 4; k++)
            influences.joints[k] = (uint32_t)v->bones[k], influences.weights[k] = v->weights[k];
        ty_skin_set_vertex(&s->skin, i, widen(v->position), widen(v->normal), &influences);
    }
    s->positions = make_array(in->vertex_count);
    s->normals = make_array(in->vertex_count);
}

static void *open_scene(const scene *in) {
    state *s = calloc(1, sizeof *s);
    make_bones(s, in);
    if (in->vertex_count) make_skin(s, in);
    return s;
}

static void update(void *self) {
    state *s = self;
    s->pose.stale = true;
    ty_hierarchy_world(&s->pose);
}

static void skin(void *self) {
    state *s = self;
    ty_skin_pose(&s->skin, &s->pose);
    ty_skin_deform(&s->skin, 0, &s->positions, &s->normals);
}

static double sum(void *self) {
    state *s = self;
    double total = 0;
    for (size_t i = 0; i < s->pose.count; i++) total += fabs(ty_hierarchy_world(&s->pose)[i].m[0][3]);
    for (size_t i = 0; i < s->positions.count; i++)
        total += fabs(ty_array_point(&s->positions, i).y) + fabs(ty_array_point(&s->normals, i).z);
    return total;
}

const contender TYCHO = {open_scene, update, skin, sum};
