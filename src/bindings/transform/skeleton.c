#include "bindings/transform/transform.h"
#include "bindings/values.h"

static const ty_class SKELETON;

ty_skeleton *ty_check_skeleton(lua_State *L, int index) { return ty_check_object(L, index, &SKELETON); }

ty_skeleton *ty_push_skeleton(lua_State *L, size_t bone_count) {
    if (bone_count > TY_HIERARCHY_LIMIT) ty_fail(L, "past the limit of %d bones", (int)TY_HIERARCHY_LIMIT);
    ty_skeleton *skeleton = ty_new_object(L, &SKELETON);
    ty_skeleton_init(skeleton, ty_give_memory(L, ty_skeleton_bytes(bone_count)), bone_count);
    lua_newtable(L);
    lua_setiuservalue(L, -2, TY_LINK_VALUE);
    return skeleton;
}

bool ty_name_bone(lua_State *L, int skeleton, size_t bone) {
    int name = lua_gettop(L), names = name + 1;
    lua_getiuservalue(L, skeleton, TY_LINK_VALUE);
    lua_pushvalue(L, name);
    lua_rawseti(L, names, (lua_Integer)bone + 1);
    bool is_new = ty_find_bone(L, skeleton, name) < 0;
    lua_pushvalue(L, name);
    lua_pushinteger(L, (lua_Integer)bone + 1);
    if (is_new) lua_rawset(L, names);
    lua_settop(L, name - 1);
    return is_new;
}

int ty_push_bone_name(lua_State *L, int skeleton, size_t bone) {
    lua_getiuservalue(L, skeleton, TY_LINK_VALUE);
    lua_rawgeti(L, -1, (lua_Integer)bone + 1);
    lua_remove(L, -2);
    return 1;
}

const char *ty_describe_bone(lua_State *L, int skeleton, size_t bone) {
    ty_push_bone_name(L, skeleton, bone);
    if (lua_isnil(L, -1)) lua_pushinteger(L, (lua_Integer)bone + 1);
    return ty_describe(L, -1);
}

static lua_Integer bone_count(lua_State *L, int skeleton) {
    return (lua_Integer)((const ty_skeleton *)lua_touserdata(L, skeleton))->rest.count;
}

int32_t ty_find_bone(lua_State *L, int skeleton, int index) {
    lua_Integer found = lua_type(L, index) == LUA_TNUMBER ? lua_tointeger(L, index) : 0;
    if (lua_type(L, index) == LUA_TSTRING) {
        index = lua_absindex(L, index);
        lua_getiuservalue(L, skeleton, TY_LINK_VALUE);
        lua_pushvalue(L, index);
        lua_rawget(L, -2);
        found = lua_tointeger(L, -1);
        lua_pop(L, 2);
    }
    return found >= 1 && found <= bone_count(L, skeleton) ? (int32_t)found - 1 : -1;
}

size_t ty_check_bone(lua_State *L, int skeleton, int index) {
    int32_t bone = ty_find_bone(L, skeleton, index);
    if (bone >= 0) return (size_t)bone;
    if (lua_type(L, index) == LUA_TNUMBER)
        ty_fail(L, "bone %s is out of range; the bones go from 1 to %I", ty_describe(L, index),
                bone_count(L, skeleton));
    if (lua_type(L, index) != LUA_TSTRING) ty_arg_error(L, index, "bone's name or index");
    index = lua_absindex(L, index);
    lua_getiuservalue(L, skeleton, TY_LINK_VALUE);
    ty_unknown_error(L, "bone", index, -1);
}

static int skeleton_length(lua_State *L) {
    return ty_check_skeleton(L, 1), ty_push_integer(L, bone_count(L, 1));
}
static int skeleton_pose(lua_State *L) { return ty_push_pose(L, 1), 1; }

static int skeleton_find(lua_State *L) {
    ty_check_skeleton(L, 1);
    ty_check_type(L, 2, LUA_TSTRING);
    int32_t bone = ty_find_bone(L, 1, 2);
    return bone < 0 ? (lua_pushnil(L), 1) : ty_push_integer(L, bone + 1);
}

static int skeleton_bone(lua_State *L) {
    const ty_hierarchy *rest = &ty_check_skeleton(L, 1)->rest;
    size_t bone = ty_check_bone(L, 1, 2);
    ty_trs local = ty_hierarchy_get(rest, bone);
    lua_newtable(L);
    ty_push_bone_name(L, 1, bone), lua_setfield(L, -2, "name");
    if (rest->parents[bone] != TY_NO_PARENT)
        lua_pushinteger(L, rest->parents[bone] + 1), lua_setfield(L, -2, "parent");
    ty_push_vec3(L, local.position), lua_setfield(L, -2, "position");
    ty_push_quat(L, local.rotation), lua_setfield(L, -2, "rotation");
    ty_push_vec3(L, local.scale), lua_setfield(L, -2, "scale");
    return 1;
}

static int skeleton_offset_matrix(lua_State *L) {
    const ty_skeleton *skeleton = ty_check_skeleton(L, 1);
    ty_maybe_mat3x4 offset = skeleton->offsets[ty_check_bone(L, 1, 2)];
    if (!offset.exists)
        ty_fail(L, "bone %s is scaled to nothing at rest, so it has no inverse", ty_describe(L, 2));
    return ty_push_mat3x4(L, offset.value);
}

static const luaL_Reg METHODS[] = {
    {"offset_matrix", skeleton_offset_matrix},
    {"find", skeleton_find},
    {"bone", skeleton_bone},
    {"pose", skeleton_pose},
    {"clip", ty_skeleton_clip},
    {"adopt", ty_skeleton_adopt},
    {"skin", ty_skeleton_skin},
    {0},
};

static const ty_class SKELETON = {
    .name = "skeleton",
    .size = sizeof(ty_skeleton),
    .user_values = TY_LINK_VALUE,
    .methods = METHODS,
    .metamethods = (const luaL_Reg[]){{"__len", skeleton_length}, {0}},
};

/* The stack while a skeleton is made. */
enum { BONES = 1, MADE, BONE };

static void select_bone(lua_State *L, size_t bone) {
    lua_settop(L, MADE);
    if (lua_rawgeti(L, BONES, (lua_Integer)bone + 1) != LUA_TTABLE)
        ty_fail(L, "bone %d is %s, where a table was expected", (int)bone + 1, ty_describe(L, BONE));
}

static void read_bone(lua_State *L, ty_skeleton *skeleton, size_t bone) {
    static const char *const keys[] = {"name",  "parent",        "position", "rotation",
                                       "scale", "offset_matrix", NULL};
    select_bone(L, bone);
    ty_check_options(L, BONE, "bone", keys);
    ty_check_status(L, ty_hierarchy_set(&skeleton->rest, bone, ty_read_trs(L, BONE, TY_TRS_IDENTITY)));
    if (ty_option(L, BONE, "offset_matrix"))
        skeleton->offsets[bone] = (ty_maybe_mat3x4){ty_check_affine(L, TY_OPTION), true};
    if (!ty_option(L, BONE, "name")) return;
    const char *name = ty_check_string(L, TY_OPTION, NULL);
    lua_pushvalue(L, -1);
    if (!ty_name_bone(L, MADE, bone)) ty_fail(L, "two bones are named '%s'", name);
}

static int skeleton_new(lua_State *L) {
    ty_check_type(L, BONES, LUA_TTABLE);
    lua_settop(L, BONES);
    size_t count = lua_rawlen(L, BONES), culprit;
    if (count == 0) ty_fail(L, "it needs a list of one or more bones, such as {{name = \"root\"}}");
    ty_skeleton *skeleton = ty_push_skeleton(L, count);
    for (size_t bone = 0; bone < count; bone++) read_bone(L, skeleton, bone);
    for (size_t bone = 0; bone < count; bone++) {
        select_bone(L, bone);
        if (ty_option(L, BONE, "parent"))
            skeleton->rest.parents[bone] = (int32_t)ty_check_bone(L, MADE, TY_OPTION);
    }
    if (ty_hierarchy_link(&skeleton->rest, &culprit) != TY_OK)
        ty_fail(L, "the parents make a cycle: bone %s is its own ancestor",
                ty_describe_bone(L, MADE, culprit));
    ty_skeleton_bind(skeleton);
    return lua_settop(L, MADE), 1;
}

int ty_open_skeleton(lua_State *L) { return lua_pushcfunction(L, skeleton_new), 1; }
