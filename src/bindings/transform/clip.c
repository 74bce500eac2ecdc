#include <stdlib.h>
#include <string.h>

#include "bindings/transform/transform.h"

typedef struct {
    ty_clip clip;
    const ty_skeleton *skeleton;
} clip_object;

static const ty_class CLIP;

static clip_object *check_clip(lua_State *L, int index) { return ty_check_object(L, index, &CLIP); }

ty_clip *ty_push_clip(lua_State *L, int skeleton, size_t track_count, size_t key_count) {
    if (key_count > TY_KEY_LIMIT) ty_fail(L, "past the limit of %d keys in a clip", (int)TY_KEY_LIMIT);
    clip_object *object = ty_new_object(L, &CLIP);
    ty_clip_init(&object->clip, ty_give_memory(L, ty_clip_bytes(track_count, key_count)), track_count,
                 key_count);
    object->skeleton = ty_link_skeleton(L, skeleton);
    return &object->clip;
}

void ty_sample_into(lua_State *L, ty_hierarchy *pose, const ty_skeleton *skeleton, int first) {
    const clip_object *object = check_clip(L, first);
    if (object->skeleton != skeleton)
        ty_fail(L, "the clip is of another skeleton; skeleton:adopt makes one that fits");
    double time = ty_check_finite(L, first + 1);
    ty_check_options(L, first + 2, "sample", (const char *const[]){"loop", NULL});
    bool loops = !ty_option(L, first + 2, "loop") || ty_check_boolean(L, TY_OPTION);
    ty_hierarchy_assign(pose, &skeleton->rest);
    ty_clip_sample(&object->clip, loops ? ty_clip_loop(&object->clip, time) : time, pose);
}

static int clip_duration(lua_State *L) { return ty_push_number(L, check_clip(L, 1)->clip.duration); }
static int clip_name(lua_State *L) { return check_clip(L, 1), lua_getiuservalue(L, 1, TY_NAME_VALUE), 1; }
static int clip_skeleton(lua_State *L) { return check_clip(L, 1), lua_getiuservalue(L, 1, TY_LINK_VALUE), 1; }

static int clip_sample(lua_State *L) {
    const ty_skeleton *skeleton = check_clip(L, 1)->skeleton;
    lua_settop(L, 3);
    lua_getiuservalue(L, 1, TY_LINK_VALUE);
    ty_sample_into(L, ty_push_pose(L, 4), skeleton, 1);
    return lua_settop(L, 5), 1;
}

static const ty_class CLIP = {
    .name = "clip",
    .size = sizeof(clip_object),
    .user_values = TY_NAME_VALUE,
    .fields = (const ty_field[]){{"name", clip_name, NULL},
                                 {"duration", clip_duration, NULL},
                                 {"skeleton", clip_skeleton, NULL},
                                 {0}},
    .methods = (const luaL_Reg[]){{"sample", clip_sample}, {0}},
};

/* The stack while a clip is made. The tracks are gone through twice: to count, and then to fill in. */
enum { SKELETON = 1, OPTIONS, TRACKS };

typedef struct {
    ty_clip *clip; /* NULL while counting */
    size_t track_count, key_count;
} reader;

static ty_interpolation read_interpolation(lua_State *L, int table, ty_interpolation otherwise) {
    int top = lua_gettop(L);
    if (ty_option(L, table, "interpolation"))
        otherwise =
            (ty_interpolation)ty_check_choice(L, TY_OPTION, (const char *const[]){"linear", "step", NULL});
    lua_settop(L, top);
    return otherwise;
}

static ty_keyframe read_key(lua_State *L, int list, int position, ty_channel channel,
                            const char *track_name) {
    int key = lua_gettop(L) + 1;
    if (lua_rawgeti(L, list, position) == LUA_TTABLE) ty_look_through(L, key);
    bool is_pair = lua_istable(L, key) && lua_rawlen(L, key) == 2;
    if (!is_pair || lua_rawgeti(L, key, 1) != LUA_TNUMBER)
        ty_fail(L, "key %d of %s is not {seconds, value}", position, track_name);
    lua_pushfstring(L, "%s[%d]", track_name, position);
    lua_rawgeti(L, key, 2);
    ty_keyframe read = ty_check_channel(L, TY_OPTION, channel);
    read.time = lua_tonumber(L, key + 1);
    lua_settop(L, key - 1);
    return read;
}

/* With the list of keys on top. */
static void read_track(lua_State *L, reader *r, ty_track track, int bone_key) {
    ty_check_type(L, TY_OPTION, LUA_TTABLE);
    int list = lua_gettop(L);
    size_t first = r->key_count, count = lua_rawlen(L, list);
    r->track_count++;
    r->key_count += count;
    if (!r->clip) return;
    if (r->track_count > r->clip->track_count || r->key_count > r->clip->key_count)
        ty_fail(L, "the tracks keep changing");
    track.first_key = (uint32_t)first, track.key_count = (uint32_t)count;
    r->clip->tracks[r->track_count - 1] = track;
    const char *name =
        lua_pushfstring(L, "%s.%s", luaL_tolstring(L, bone_key, NULL), TY_CHANNEL_NAMES[track.channel]);
    for (size_t i = 0; i < count; i++)
        r->clip->keys[first + i] = read_key(L, list, (int)i + 1, track.channel, name);
}

static void read_tracks(lua_State *L, reader *r) {
    static const char *const keys[] = {"position", "rotation", "scale", "interpolation", NULL};
    ty_interpolation usual = read_interpolation(L, OPTIONS, TY_LINEAR);
    int bone_key = lua_gettop(L) + 1, channels = bone_key + 1;
    for (lua_pushnil(L); lua_next(L, TRACKS); lua_settop(L, bone_key)) {
        ty_track track = {.bone = (uint32_t)ty_check_bone(L, SKELETON, bone_key)};
        ty_check_options(L, TY_OPTION, "track", keys);
        track.interpolation = read_interpolation(L, channels, usual);
        for (track.channel = 0; track.channel < TY_CHANNELS; track.channel++)
            if (ty_option(L, channels, TY_CHANNEL_NAMES[track.channel])) read_track(L, r, track, bone_key);
    }
}

static int by_target(const void *a, const void *b) {
    const ty_track *first = a, *second = b;
    return (int)(first->bone * TY_CHANNELS + first->channel) -
           (int)(second->bone * TY_CHANNELS + second->channel);
}

/* Sorting keeps the order of a table's keys from deciding anything. */
static void finish(lua_State *L, ty_clip *clip, size_t bone_count) {
    size_t culprit = 0;
    qsort(clip->tracks, clip->track_count, sizeof *clip->tracks, by_target);
    const char *fault = ty_clip_finish(clip, bone_count, &culprit);
    for (size_t i = 1; !fault && i < clip->track_count; i++)
        if (by_target(&clip->tracks[i - 1], &clip->tracks[i]) == 0) culprit = i, fault = "is given twice";
    if (!fault) return;
    const ty_track *track = &clip->tracks[culprit];
    ty_fail(L, "the %s of bone %s %s", TY_CHANNEL_NAMES[track->channel],
            ty_describe_bone(L, SKELETON, track->bone), fault);
}

int ty_skeleton_clip(lua_State *L) {
    const ty_skeleton *skeleton = ty_check_skeleton(L, SKELETON);
    ty_check_type(L, OPTIONS, LUA_TTABLE);
    lua_settop(L, OPTIONS);
    ty_check_options(L, OPTIONS, "skeleton:clip",
                     (const char *const[]){"tracks", "name", "duration", "interpolation", NULL});
    if (lua_getfield(L, OPTIONS, "tracks") != LUA_TTABLE)
        ty_fail(L, "it needs tracks, a table of keys by bone");
    ty_look_through(L, TRACKS);
    reader r = {0};
    read_tracks(L, &r);
    r = (reader){.clip = ty_push_clip(L, SKELETON, r.track_count, r.key_count)};
    read_tracks(L, &r);
    r.clip->track_count = r.track_count;
    finish(L, r.clip, skeleton->rest.count);
    if (ty_option(L, OPTIONS, "duration")) r.clip->duration = ty_check_not_negative(L, TY_OPTION);
    if (ty_option(L, OPTIONS, "name")) {
        ty_check_string(L, TY_OPTION, NULL);
        lua_setiuservalue(L, TRACKS + 1, TY_NAME_VALUE);
    }
    return lua_settop(L, TRACKS + 1), 1;
}

int ty_skeleton_adopt(lua_State *L) {
    enum { ORIGINAL = 2, ITS_SKELETON };
    ty_check_skeleton(L, SKELETON);
    const ty_clip *original = &check_clip(L, ORIGINAL)->clip;
    lua_settop(L, ORIGINAL);
    lua_getiuservalue(L, ORIGINAL, TY_LINK_VALUE);
    ty_clip *clip = ty_push_clip(L, SKELETON, original->track_count, original->key_count);
    memcpy(clip->keys, original->keys, original->key_count * sizeof *clip->keys);
    clip->duration = original->duration;
    clip->track_count = 0;
    for (size_t i = 0; i < original->track_count; i++, lua_pop(L, 1)) {
        ty_push_bone_name(L, ITS_SKELETON, original->tracks[i].bone);
        int32_t bone = ty_find_bone(L, SKELETON, -1);
        if (bone < 0) continue;
        clip->tracks[clip->track_count] = original->tracks[i];
        clip->tracks[clip->track_count++].bone = (uint32_t)bone;
    }
    if (clip->track_count == 0) ty_fail(L, "the clip moves no bone that has a namesake in this skeleton");
    lua_getiuservalue(L, ORIGINAL, TY_NAME_VALUE);
    lua_setiuservalue(L, -2, TY_NAME_VALUE);
    return 1;
}
