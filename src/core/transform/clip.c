#include "core/transform/clip.h"

#include "core/transform/arena.h"

static size_t lay_out(ty_clip *clip, void *memory, size_t track_count, size_t key_count) {
    ty_fixed_arena arena = {memory, 0};
    *clip = (ty_clip){.track_count = track_count, .key_count = key_count};
    clip->tracks = ty_fixed_arena_take(&arena, track_count, sizeof *clip->tracks);
    clip->keys = ty_fixed_arena_take(&arena, key_count, sizeof *clip->keys);
    return arena.used;
}

size_t ty_clip_bytes(size_t track_count, size_t key_count) {
    return lay_out(&(ty_clip){0}, NULL, track_count, key_count);
}

void ty_clip_init(ty_clip *clip, void *memory, size_t track_count, size_t key_count) {
    lay_out(clip, memory, track_count, key_count);
}

static size_t keys_a_moment(const ty_track *track) { return track->interpolation == TY_CUBIC ? 3 : 1; }

static const char *track_fault(const ty_clip *clip, const ty_track *track, size_t bone_count) {
    if (track->bone >= bone_count) return "moves a bone that is out of range";
    if (track->key_count == 0) return "has no keys";
    if (track->channel >= TY_CHANNELS || track->interpolation >= TY_INTERPOLATIONS ||
        (size_t)track->first_key + track->key_count > clip->key_count ||
        track->key_count % keys_a_moment(track))
        return "is malformed";
    const ty_keyframe *keys = clip->keys + track->first_key;
    for (size_t i = 0; i < track->key_count; i++) {
        if (!isfinite(keys[i].time) || !ty_quat_is_finite(keys[i].rotation))
            return "has a key that is not finite";
        if (i > 0 && keys[i].time < keys[i - 1].time) return "has keys that go back in time";
    }
    return NULL;
}

const char *ty_clip_finish(ty_clip *clip, size_t bone_count, size_t *culprit) {
    clip->duration = 0;
    for (size_t i = 0; i < clip->track_count; i++) {
        const ty_track *track = &clip->tracks[i];
        const char *fault = track_fault(clip, track, bone_count);
        if (fault) return *culprit = i, fault;
        clip->duration = ty_max(clip->duration, clip->keys[track->first_key + track->key_count - 1].time);
    }
    return NULL;
}

double ty_clip_loop(const ty_clip *clip, double time) {
    if ((time >= 0 && time <= clip->duration) || clip->duration == 0) return time;
    double within = fmod(time, clip->duration);
    return within < 0 ? within + clip->duration : within;
}

/* How many keys lie at or before the time. */
static size_t keys_until(const ty_keyframe *keys, size_t count, double time) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (keys[middle].time <= time)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static ty_keyframe hermite(const ty_keyframe *from, const ty_keyframe *to, double t) {
    double span = to->time - from->time, u = 1 - t;
    ty_keyframe key = {0};
    for (int i = 0; i < 4; i++)
        key.parts[i] = u * u * ((1 + 2 * t) * from->parts[i] + t * span * from[1].parts[i]) +
                       t * t * ((1 + 2 * u) * to->parts[i] - u * span * to[-1].parts[i]);
    return key;
}

static ty_keyframe between(const ty_track *track, const ty_keyframe *from, const ty_keyframe *to,
                           double time) {
    double t = ty_inverse_lerp(from->time, to->time, time);
    ty_keyframe key = *from;
    if (track->interpolation == TY_CUBIC) {
        key = hermite(from, to, t);
        if (track->channel == TY_ROTATION) key.rotation = ty_quat_normalize(key.rotation);
    } else if (track->channel != TY_ROTATION) {
        key.vector = ty_vec3_lerp(from->vector, to->vector, t);
    } else if (!ty_quat_equal(from->rotation, to->rotation)) {
        key.rotation = ty_quat_slerp(from->rotation, to->rotation, t);
    }
    return ty_quat_is_finite(key.rotation) ? key : *from;
}

static ty_keyframe sample_track(const ty_track *track, const ty_keyframe *keys, double time) {
    size_t stride = keys_a_moment(track), passed = keys_until(keys, track->key_count, time) / stride * stride;
    const ty_keyframe *values = keys + stride / 2;
    if (passed == 0) return values[0];
    const ty_keyframe *from = &values[passed - stride];
    if (passed == track->key_count || track->interpolation == TY_STEP || from->time == time) return *from;
    return between(track, from, from + stride, time);
}

void ty_clip_sample(const ty_clip *clip, double time, ty_hierarchy *pose) {
    for (size_t i = 0; i < clip->track_count; i++) {
        const ty_track *track = &clip->tracks[i];
        ty_keyframe key = sample_track(track, clip->keys + track->first_key, time);
        ty_hierarchy_set_channel(pose, track->bone, track->channel, key.parts);
    }
}
