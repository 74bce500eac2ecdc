#include <stdio.h>
#include <string.h>

#include "host/model/convert.h"

static unsigned count_of(const struct aiNodeAnim *node, ty_channel channel) {
    return channel == TY_POSITION   ? node->mNumPositionKeys
           : channel == TY_ROTATION ? node->mNumRotationKeys
                                    : node->mNumScalingKeys;
}

/* With its time in assimp's ticks. */
static ty_keyframe key_of(const struct aiNodeAnim *node, ty_channel channel, unsigned i) {
    ty_keyframe key = {.parts = {0}};
    if (channel == TY_ROTATION) {
        struct aiQuaternion q = node->mRotationKeys[i].mValue;
        key.time = node->mRotationKeys[i].mTime;
        key.rotation = ty_upright_rotation(q.w, q.x, q.y, q.z);
        return key;
    }
    struct aiVectorKey from = (channel == TY_POSITION ? node->mPositionKeys : node->mScalingKeys)[i];
    key.time = from.mTime;
    key.vector =
        (channel == TY_POSITION ? ty_upright : ty_upright_scale)(from.mValue.x, from.mValue.y, from.mValue.z);
    return key;
}

/* The node's tracks in the animation's twin, which gltf.h describes. */
static const struct aiNodeAnim *find_slopes(const struct aiScene *scene, long animation,
                                            const struct aiNodeAnim *node) {
    char name[64];
    snprintf(name, sizeof name, TY_GLTF_SLOPES "%ld", animation);
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        const struct aiAnimation *twin = scene->mAnimations[i];
        if (strcmp(twin->mName.data, name) != 0) continue;
        for (unsigned k = 0; k < twin->mNumChannels; k++)
            if (strcmp(twin->mChannels[k]->mNodeName.data, node->mNodeName.data) == 0)
                return twin->mChannels[k];
    }
    ty_child_fail("the slopes of clip %ld cannot be read", animation + 1);
}

typedef struct {
    long index; /* in the file */
    double ticks_a_second;
    uint32_t first_key;
} animation;

static void add_track(ty_converter *c, animation in, const struct aiNodeAnim *node, ty_track track) {
    unsigned stride = track.interpolation == TY_CUBIC ? 3 : 1;
    const struct aiNodeAnim *values = stride == 1 ? node : find_slopes(c->source->scene, in.index, node);
    track.first_key = (uint32_t)c->data.keys.count - in.first_key;
    track.key_count = count_of(values, track.channel);
    ty_keyframe *keys = TY_EXTEND(c->data.keys, track.key_count);
    for (unsigned i = 0; i < track.key_count; i++) {
        keys[i] = key_of(values, track.channel, i);
        keys[i].time = key_of(node, track.channel, i / stride).time / in.ticks_a_second;
    }
    *TY_EXTEND(c->data.tracks, 1) = track;
}

static void add_tracks(ty_converter *c, animation in, const struct aiNodeAnim *node) {
    const ty_gltf *gltf = &c->source->gltf;
    int64_t bone = ty_convert_find_bone(c, node->mNodeName.data);
    long index = ty_gltf_index(gltf->nodes, node->mNodeName.data);
    for (ty_track track = {.bone = (uint32_t)bone}; bone >= 0 && track.channel < TY_CHANNELS; track.channel++)
        if (ty_gltf_interpolation(gltf, in.index, index, track.channel, &track.interpolation))
            add_track(c, in, node, track);
}

void ty_convert_clips(ty_converter *c) {
    const json_t *originals = c->source->gltf.animations;
    for (unsigned i = 0; i < c->source->scene->mNumAnimations; i++) {
        const struct aiAnimation *from = c->source->scene->mAnimations[i];
        animation in = {ty_gltf_index(originals, from->mName.data), from->mTicksPerSecond,
                        (uint32_t)c->data.keys.count};
        if (in.index < 0) continue;
        uint32_t first_track = (uint32_t)c->data.tracks.count,
                 name = ty_convert_name(c, ty_gltf_name(originals, in.index));
        for (unsigned k = 0; k < from->mNumChannels; k++) add_tracks(c, in, from->mChannels[k]);
        *TY_EXTEND(c->data.clips, 1) =
            (ty_clip_data){name,
                           {first_track, (uint32_t)c->data.tracks.count - first_track},
                           {in.first_key, (uint32_t)c->data.keys.count - in.first_key}};
    }
}
