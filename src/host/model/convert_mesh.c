#include "host/model/convert.h"

static void store(float to[3], struct aiVector3D from) {
    ty_vec3 turned = ty_upright(from.x, from.y, from.z);
    for (int axis = 0; axis < 3; axis++) to[axis] = (float)ty_vec3_at(turned, axis);
}

static ty_mesh_vertex vertex_of(const ty_converter *c, const struct aiMesh *mesh, unsigned i,
                                const ty_material_use *use) {
    ty_mesh_vertex vertex = {.color = mesh->mColors[0] ? ty_convert_color(c, mesh->mColors[0][i]) : TY_WHITE};
    store(vertex.position, mesh->mVertices[i]);
    const struct aiVector3D *normal = mesh->mNormals ? &mesh->mNormals[i] : NULL;
    if (normal && isfinite(normal->x + normal->y + normal->z)) store(vertex.normal, *normal);
    const struct aiVector3D *uvs =
        use->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? mesh->mTextureCoords[use->uv_set] : NULL;
    if (!uvs) return vertex;
    ty_vec3 uv = ty_mat3x4_transform_point(use->uv_transform,
                                           (ty_vec3){uvs[i].x, 1 - uvs[i].y, 0}); /* its v goes up */
    if (ty_vec3_is_finite(uv)) vertex.uv[0] = (float)uv.x, vertex.uv[1] = (float)uv.y;
    return vertex;
}

/* assimp gives an alpha of 0 to colours that have none. */
static void settle_alpha(ty_mesh_vertex *vertices, unsigned count, bool is_opaque) {
    bool has_alpha = false;
    for (unsigned i = 0; i < count; i++) has_alpha |= vertices[i].color.a > 0;
    if (has_alpha && !is_opaque) return;
    for (unsigned i = 0; i < count; i++) vertices[i].color.a = 255;
}

static ty_slice add_indices(ty_converter *c, const struct aiMesh *mesh) {
    uint32_t first = (uint32_t)c->data.indices.count;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices != 3) continue;
        uint32_t *triangle = TY_EXTEND(c->data.indices, 3);
        for (int corner = 0; corner < 3; corner++) triangle[corner] = mesh->mFaces[i].mIndices[corner];
    }
    return (ty_slice){first, (uint32_t)c->data.indices.count - first};
}

/* Of more than four, the heaviest stay. */
static void add_influence(ty_influences *influences, uint32_t joint, double weight) {
    int lightest = 0;
    for (int i = 1; i < TY_INFLUENCES; i++)
        if (influences->weights[i] < influences->weights[lightest]) lightest = i;
    if (weight <= influences->weights[lightest]) return;
    influences->joints[lightest] = joint;
    influences->weights[lightest] = weight;
}

static void add_joint(ty_converter *c, const struct aiBone *from) {
    int64_t bone = ty_convert_find_bone(c, from->mName.data);
    if (bone < 0) ty_child_fail("a skin uses node %s, which is not in the scene", from->mName.data);
    ty_mat3x4 offset =
        from->mOffsetMatrix.d4 == 0 ? TY_MAT3X4_IDENTITY : ty_upright_matrix(&from->mOffsetMatrix);
    *TY_EXTEND(c->data.joints, 1) = (ty_joint){offset, (uint64_t)bone};
    ty_bone_data *data = &c->data.bones.items[bone];
    if (!data->has_offset) data->offset = offset, data->has_offset = true;
}

/* A vertex that follows no joint stays with the mesh's own node. That includes one whose joints are out of
 * range, which assimp drops. */
static void add_skin(ty_converter *c, const struct aiMesh *mesh, uint32_t bone, ty_surface_data *surface) {
    surface->joints = (ty_slice){(uint32_t)c->data.joints.count, mesh->mNumBones + 1};
    surface->influences = (ty_slice){(uint32_t)c->data.influences.count, mesh->mNumVertices};
    ty_influences *influences = TY_EXTEND(c->data.influences, mesh->mNumVertices);
    for (unsigned joint = 0; joint < mesh->mNumBones; joint++) {
        add_joint(c, mesh->mBones[joint]);
        for (unsigned i = 0; i < mesh->mBones[joint]->mNumWeights; i++) {
            struct aiVertexWeight weight = mesh->mBones[joint]->mWeights[i];
            if (weight.mVertexId < mesh->mNumVertices)
                add_influence(&influences[weight.mVertexId], joint, weight.mWeight);
        }
    }
    *TY_EXTEND(c->data.joints, 1) = (ty_joint){TY_MAT3X4_IDENTITY, bone};
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        if (influences[i].weights[0] == 0) add_influence(&influences[i], mesh->mNumBones, 1);
}

bool ty_convert_mesh(ty_converter *c, const struct aiMesh *mesh, uint32_t bone) {
    const struct aiScene *scene = c->source->scene;
    ty_surface_data surface = {.indices = add_indices(c, mesh), .picture = -1, .color = TY_WHITE};
    if (surface.indices.count == 0) return false;
    ty_material_use use = {.uv_transform = TY_MAT3X4_IDENTITY, .is_opaque = true};
    if (c->source->request->wants_materials && mesh->mMaterialIndex < scene->mNumMaterials)
        use = ty_convert_material(c, scene->mMaterials[mesh->mMaterialIndex], &surface);
    surface.vertices = (ty_slice){(uint32_t)c->data.vertices.count, mesh->mNumVertices};
    ty_mesh_vertex *vertices = TY_EXTEND(c->data.vertices, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) vertices[i] = vertex_of(c, mesh, i, &use);
    settle_alpha(vertices, mesh->mNumVertices, use.is_opaque);
    if (mesh->mNumBones > 0) add_skin(c, mesh, bone, &surface);
    *TY_EXTEND(c->data.surfaces, 1) = surface;
    return true;
}
