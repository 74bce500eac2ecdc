#include "core/transform/clip.h"

#include "core/transform/arena.h"
#include "core/transform/blend.h"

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

/* How many keys lie at or before the time. Most clips are baked at an even rate, so that is tried first. */
static size_t keys_until(const ty_keyframe *keys, size_t count, double time) {
    if (time >= keys[count - 1].time) return count;
    double even = (time - keys[0].time) / (keys[count - 1].time - keys[0].time) * (double)(count - 1);
    size_t guess = even > 0 && even < (double)(count - 1) ? (size_t)even : 0, low = 0;
    if (keys[guess].time <= time && time < keys[guess + 1].time) return guess + 1;
    for (; count > 1; count -= count / 2) low += keys[low + count / 2].time <= time ? count / 2 : 0;
    return low + (keys[low].time <= time);
}

static ty_keyframe hermite(const ty_keyframe *from, const ty_keyframe *to, double t) {
    double span = to->time - from->time, u = 1 - t;
    ty_keyframe key = {0};
    for (int i = 0; i < 4; i++)
        key.parts[i] = u * u * ((1 + 2 * t) * from->parts[i] + t * span * from[1].parts[i]) +
                       t * t * ((1 + 2 * u) * to->parts[i] - u * span * to[-1].parts[i]);
    return key;
}

/* Two keys, and how far the time has gone from one to the other: 0 while the track holds still. */
typedef struct {
    const ty_keyframe *from, *to;
    double fraction;
} stretch;

static stretch find_stretch(const ty_track *track, const ty_keyframe *keys, double time) {
    size_t stride = keys_a_moment(track), passed = keys_until(keys, track->key_count, time);
    const ty_keyframe *from =
        keys + stride / 2 + (passed < stride ? 0 : (stride == 1 ? passed : passed / 3 * 3) - stride);
    if (passed < stride || passed == track->key_count || track->interpolation == TY_STEP)
        return (stretch){from, from, 0};
    double fraction = ty_inverse_lerp(from->time, from[stride].time, time);
    return (stretch){from, from + stride, fraction > 0 ? ty_min(fraction, 1) : 0};
}

static ty_keyframe along_curve(ty_channel channel, stretch keys) {
    ty_keyframe key = hermite(keys.from, keys.to, keys.fraction);
    if (channel == TY_ROTATION) key.rotation = ty_quat_normalize(key.rotation);
    return ty_quat_is_finite(key.rotation) ? key : *keys.from;
}

/* A slerp is only begun here, and left in `turns`. */
static void sample_track(const ty_track *track, stretch keys, ty_hierarchy *pose, const ty_turns *turns) {
    ty_keyframe key = *keys.from;
    if (track->channel == TY_ROTATION) {
        ty_quat to = ty_quat_rescale(keys.to->rotation);
        ty_array_set(&turns->toward, track->bone, &to);
        turns->fractions[track->bone] = track->interpolation == TY_LINEAR ? keys.fraction : 0;
    }
    if (keys.fraction > 0 && track->interpolation == TY_CUBIC)
        key = along_curve(track->channel, keys);
    else if (keys.fraction > 0 && track->channel != TY_ROTATION)
        key.vector = ty_vec3_lerp(keys.from->vector, keys.to->vector, keys.fraction);
    ty_hierarchy_set_channel(pose, track->bone, track->channel, key.parts);
}

void ty_clip_sample(const ty_clip *clip, double time, ty_hierarchy *pose) {
    ty_turns turns = ty_turns_for(pose);
    for (size_t i = 0; i < clip->track_count; i++) {
        const ty_track *track = &clip->tracks[i];
        sample_track(track, find_stretch(track, clip->keys + track->first_key, time), pose, &turns);
    }
    ty_hierarchy_turn(pose, &turns);
}
