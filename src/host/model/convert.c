#include "host/model/convert.h"

#include <stdlib.h>
#include <string.h>

ty_mat3x4 ty_upright_matrix(const struct aiMatrix4x4 *m) {
    return ty_mat3x4_from_rows((ty_vec4){m->a1, 0 - m->a3, m->a2, m->a4},
                               (ty_vec4){0 - m->c1, m->c3, 0 - m->c2, 0 - m->c4},
                               (ty_vec4){m->b1, 0 - m->b3, m->b2, m->b4});
}

uint32_t ty_convert_bytes(ty_converter *c, const void *bytes, size_t size) {
    uint32_t start = (uint32_t)c->data.bytes.count;
    memcpy(TY_EXTEND(c->data.bytes, size + 1), bytes, size);
    return start;
}

uint32_t ty_convert_name(ty_converter *c, const char *name) {
    return ty_convert_bytes(c, name, strlen(name));
}

int64_t ty_convert_find_bone(const ty_converter *c, const char *name) {
    long node = ty_gltf_index(c->source->gltf.nodes, name);
    return node < 0 ? -1 : (int64_t)c->bone_by_node[node] - 1;
}

static ty_trs rest_of(const ty_gltf *gltf, const struct aiNode *node, long index) {
    ty_trs t;
    if (!ty_gltf_node_trs(gltf, index, &t))
        return ty_mat3x4_decompose(ty_upright_matrix(&node->mTransformation));
    return (ty_trs){ty_upright(t.position.x, t.position.y, t.position.z),
                    ty_upright_rotation(t.rotation.w, t.rotation.x, t.rotation.y, t.rotation.z),
                    ty_upright_scale(t.scale.x, t.scale.y, t.scale.z)};
}

typedef struct {
    const struct aiNode *node;
} visit;

typedef TY_LIST(visit) visits;

static void add_bone(ty_converter *c, visits *nodes, const struct aiNode *node, int32_t parent) {
    const ty_gltf *gltf = &c->source->gltf;
    long index = ty_gltf_index(gltf->nodes, node->mName.data);
    uint32_t name = ty_convert_name(c, gltf->nodes ? ty_gltf_name(gltf->nodes, index) : node->mName.data);
    *TY_EXTEND(c->data.bones, 1) =
        (ty_bone_data){.name = name, .parent = parent, .rest = rest_of(gltf, node, index)};
    TY_EXTEND(*nodes, 1)->node = node;
    if (index >= 0) c->bone_by_node[index] = (uint32_t)c->data.bones.count;
}

/* Returns the node of each bone. */
static visits add_bones(ty_converter *c) {
    visits nodes = {0};
    add_bone(c, &nodes, c->source->scene->mRootNode, TY_NO_PARENT);
    for (size_t i = 0; i < nodes.count; i++)
        for (unsigned k = 0; k < nodes.items[i].node->mNumChildren; k++)
            add_bone(c, &nodes, nodes.items[i].node->mChildren[k], (int32_t)i);
    return nodes;
}

static void add_parts(ty_converter *c, visits nodes) {
    enum { UNSEEN = 0, NO_TRIANGLES = -1 }; /* or one more than the surface */
    const struct aiScene *scene = c->source->scene;
    int64_t *surfaces = ty_child_allocate(scene->mNumMeshes, sizeof *surfaces);
    for (uint32_t bone = 0; bone < nodes.count; bone++) {
        for (unsigned i = 0; i < nodes.items[bone].node->mNumMeshes; i++) {
            unsigned mesh = nodes.items[bone].node->mMeshes[i];
            if (surfaces[mesh] == UNSEEN)
                surfaces[mesh] = ty_convert_mesh(c, scene->mMeshes[mesh], bone)
                                     ? (int64_t)c->data.surfaces.count
                                     : NO_TRIANGLES;
            if (surfaces[mesh] != NO_TRIANGLES)
                *TY_EXTEND(c->data.parts, 1) = (ty_model_part){bone, (uint32_t)surfaces[mesh] - 1};
        }
    }
    free(surfaces);
}

ty_model_data ty_convert(const ty_source *source) {
    ty_converter c = {.source = source, .picture_by_name = json_object()};
    c.bone_by_node = ty_child_allocate(json_array_size(source->gltf.nodes), sizeof *c.bone_by_node);
    if (source->scene->mRootNode) {
        add_parts(&c, add_bones(&c));
        ty_convert_clips(&c);
    }
    if (c.data.parts.count == 0 && c.data.clips.count == 0)
        ty_child_fail("it has no triangles%s",
                      source->scene->mNumMeshes ? ", and points and lines are not loaded" : "");
    return c.data;
}
