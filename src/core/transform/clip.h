/* Keyframed animation of a skeleton's bones. */
#pragma once

#include "core/transform/hierarchy.h"

typedef enum {
    TY_LINEAR, /* slerp for rotations */
    TY_STEP,
    TY_CUBIC, /* Hermite. Each moment has three keys: the slope before it, the value and the slope after. */
    TY_INTERPOLATIONS
} ty_interpolation;

typedef struct {
    double time; /* seconds */
    union {
        ty_vec3 vector;
        ty_quat rotation;
        double parts[4]; /* a vector's last is zero */
    };
} ty_keyframe;

/* One channel of one bone. Before its first key and after its last, it holds still. */
typedef struct {
    uint32_t bone;
    ty_channel channel;
    ty_interpolation interpolation;
    uint32_t first_key, key_count;
} ty_track;

typedef struct {
    double duration; /* seconds */
    size_t track_count, key_count;
    ty_track *tracks;
    ty_keyframe *keys;
} ty_clip;

enum { TY_KEY_LIMIT = 1 << 26 };

size_t ty_clip_bytes(size_t track_count, size_t key_count);

/* Then fill in the tracks and keys, and finish. See arena.h for `memory`. */
void ty_clip_init(ty_clip *clip, void *memory, size_t track_count, size_t key_count);

/* Sets the duration to the time of the last key. Returns NULL, or the fault of track `*culprit`, as a phrase
 * such as "has no keys"; the clip is then unusable. */
const char *ty_clip_finish(ty_clip *clip, size_t bone_count, size_t *culprit);

/* A time outside the clip as the one within it that looping gives. The very end stays the end. */
double ty_clip_loop(const ty_clip *clip, double time);

/* Sets the channels that the clip has tracks for, and leaves the rest of the pose alone. */
void ty_clip_sample(const ty_clip *clip, double time, ty_hierarchy *pose);
