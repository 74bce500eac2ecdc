#include "core/model/data.h"

#include <stdlib.h>

#define FREE_LIST(type, name) free(data->name.items);
#define ADD_BYTES(type, name) bytes += data->name.count * sizeof(type);

void ty_model_data_free(ty_model_data *data) {
    TY_EACH_MODEL_LIST(FREE_LIST)
    *data = (ty_model_data){0};
}

size_t ty_model_data_bytes(const ty_model_data *data) {
    size_t bytes = 0;
    TY_EACH_MODEL_LIST(ADD_BYTES)
    return bytes;
}

static const char MALFORMED[] = "its parts do not fit together";

static bool fits(ty_slice span, size_t count) { return (size_t)span.first + span.count <= count; }

static const char *bones_fault(const ty_model_data *data) {
    if (data->bones.count == 0 || data->bones.count > TY_HIERARCHY_LIMIT)
        return "it has no nodes, or too many";
    for (size_t i = 0; i < data->bones.count; i++) {
        const ty_bone_data *bone = &data->bones.items[i];
        if (bone->name >= data->bytes.count || bone->parent < TY_NO_PARENT || bone->parent >= (int32_t)i)
            return MALFORMED;
        if (!ty_trs_is_finite(bone->rest)) return "a node's transform is not finite";
    }
    for (size_t i = 0; i < data->joints.count; i++) {
        if (data->joints.items[i].bone >= data->bones.count)
            return "a skin names a bone that is out of range";
        if (!ty_mat3x4_is_finite(data->joints.items[i].offset)) return "an inverse bind matrix is not finite";
    }
    return NULL;
}

static const char *surface_fault(const ty_model_data *data, const ty_surface_data *surface) {
    if (!fits(surface->vertices, data->vertices.count) || !fits(surface->indices, data->indices.count) ||
        !fits(surface->joints, data->joints.count) || !fits(surface->influences, data->influences.count) ||
        surface->influences.count != (surface->joints.count ? surface->vertices.count : 0) ||
        surface->indices.count % 3 != 0 || surface->picture >= (int64_t)data->pictures.count)
        return MALFORMED;
    if (surface->vertices.count > TY_MESH_LIMIT || surface->indices.count > TY_MESH_LIMIT)
        return "a mesh is past the limit of 67108864 vertices or indices";
    for (size_t i = 0; i < surface->indices.count; i++)
        if (data->indices.items[surface->indices.first + i] >= surface->vertices.count)
            return "a face names a vertex that is out of range";
    return NULL;
}

static bool references_fit(const ty_model_data *data) {
    bool fit = data->bytes.count > 0 && data->bytes.items[data->bytes.count - 1] == '\0';
    for (size_t i = 0; i < data->parts.count; i++)
        fit &= data->parts.items[i].bone < data->bones.count &&
               data->parts.items[i].surface < data->surfaces.count;
    for (size_t i = 0; i < data->pictures.count; i++)
        fit &= data->pictures.items[i].name < data->bytes.count &&
               fits(data->pictures.items[i].bytes, data->bytes.count);
    for (size_t i = 0; i < data->clips.count; i++) {
        const ty_clip_data *clip = &data->clips.items[i];
        fit &= clip->name < data->bytes.count && fits(clip->tracks, data->tracks.count) &&
               fits(clip->keys, data->keys.count);
    }
    return fit;
}

static const char *clip_fault(const ty_model_data *data, const ty_clip_data *from) {
    if (from->tracks.count == 0) return NULL;
    ty_clip clip = {0, from->tracks.count, from->keys.count, data->tracks.items + from->tracks.first,
                    data->keys.items + from->keys.first};
    if (!ty_clip_finish(&clip, data->bones.count, &(size_t){0})) return NULL;
    return "a clip has a track whose keys are missing, are not finite or go back in time";
}

const char *ty_model_data_fault(const ty_model_data *data) {
    const char *fault = references_fit(data) ? bones_fault(data) : MALFORMED;
    for (size_t i = 0; !fault && i < data->surfaces.count; i++)
        fault = surface_fault(data, &data->surfaces.items[i]);
    for (size_t i = 0; !fault && i < data->clips.count; i++) fault = clip_fault(data, &data->clips.items[i]);
    for (size_t i = 0; !fault && i < data->vertices.count; i++) {
        const float *at = data->vertices.items[i].position;
        if (!isfinite(at[0]) || !isfinite(at[1]) || !isfinite(at[2])) fault = "a vertex is not finite";
    }
    return fault;
}
