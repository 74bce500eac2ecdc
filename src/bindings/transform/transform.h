/* tycho.node, tycho.tree and tycho.skeleton, with poses, clips and skins. All their memory is in Lua's heap,
 * so none needs an owner or a finalizer. */
#pragma once

#include "bindings/object.h"
#include "bindings/values.h"
#include "core/transform/clip.h"
#include "core/transform/skeleton.h"

int ty_open_node(lua_State *L);
int ty_open_tree(lua_State *L);
int ty_open_skeleton(lua_State *L);

/* The user values of skeletons, poses, clips and skins. A skeleton's link is its table of names: each name's
 * index, and each index's name. That of the others is their skeleton. */
enum { TY_MEMORY_VALUE = 1, TY_LINK_VALUE, TY_NAME_VALUE };

/* Memory that lives as long as the object on top. */
void *ty_give_memory(lua_State *L, size_t bytes);

/* Has the object on top keep the skeleton at `index`, and returns that. */
ty_skeleton *ty_link_skeleton(lua_State *L, int index);

/* "position", "rotation" and "scale", ending with NULL. */
extern const char *const TY_CHANNEL_NAMES[];

/* A finite value for the channel; a scale may be one number. */
ty_keyframe ty_check_channel(lua_State *L, int index, ty_channel channel);

/* Replaces those parts that a table of options gives. */
ty_trs ty_read_trs(lua_State *L, int table, ty_trs trs);

/* Pushes one whose bones are unnamed roots, to be filled in. */
ty_skeleton *ty_push_skeleton(lua_State *L, size_t bone_count);
ty_skeleton *ty_check_skeleton(lua_State *L, int index);

/* Pops the name. False if an earlier bone has it, which the name then goes on meaning. */
bool ty_name_bone(lua_State *L, int skeleton, size_t bone);

/* Pushes the name, or nil. */
int ty_push_bone_name(lua_State *L, int skeleton, size_t bone);

/* Pushes and returns its name in quotes, or else its index. */
const char *ty_describe_bone(lua_State *L, int skeleton, size_t bone);

/* The number, from 0, of the bone that a name or index stands for. The first gives -1 if there is none. */
int32_t ty_find_bone(lua_State *L, int skeleton, int index);
size_t ty_check_bone(lua_State *L, int skeleton, int index);

/* Pushes the rest pose. */
ty_hierarchy *ty_push_pose(lua_State *L, int skeleton);

/* Raises for a pose of another skeleton; `user` ("clip") is what this one belongs to. */
ty_hierarchy *ty_check_pose(lua_State *L, int index, const ty_skeleton *skeleton, const char *user);

/* Pushes one to be filled in and finished. */
ty_clip *ty_push_clip(lua_State *L, int skeleton, size_t track_count, size_t key_count);

/* Methods that live with the type they are about. */
int ty_skeleton_clip(lua_State *L);
int ty_skeleton_adopt(lua_State *L);
int ty_skeleton_skin(lua_State *L);

/* Sets a pose of the skeleton to rest, and then to the clip, time and options from `first` on. */
void ty_sample_into(lua_State *L, ty_hierarchy *pose, const ty_skeleton *skeleton, int first);

/* The array of vec3 at `index`, or a new one put there if that is nil, with `count` elements. */
ty_array *ty_prepare_output(lua_State *L, int index, size_t count);
