/* Trees, and poses: trees whose nodes are a skeleton's bones. */
#include "bindings/kernel/array.h"
#include "bindings/transform/transform.h"

typedef struct {
    ty_hierarchy tree;
    const ty_skeleton *skeleton; /* NULL unless it is a pose */
} tree_object;

static const ty_class TREE, POSE;

static tree_object *check_object(lua_State *L) {
    tree_object *object = ty_test_object(L, 1, &TREE);
    return object ? object : ty_check_object(L, 1, &POSE);
}

static ty_hierarchy *check_tree(lua_State *L) { return &check_object(L)->tree; }

static size_t check_member(lua_State *L, int index) {
    const tree_object *object = check_object(L);
    if (!object->skeleton) return (size_t)ty_check_integer(L, index, 1, (lua_Integer)object->tree.count) - 1;
    if (lua_isnone(L, index)) lua_settop(L, index);
    lua_getiuservalue(L, 1, TY_LINK_VALUE);
    size_t bone = ty_check_bone(L, lua_gettop(L), index);
    return lua_pop(L, 1), bone;
}

static tree_object *push_copy(lua_State *L, const ty_class *class, const ty_hierarchy *from) {
    tree_object *object = ty_new_object(L, class);
    ty_hierarchy_init_copy(&object->tree, ty_give_memory(L, ty_hierarchy_bytes(from->count)), from);
    return object;
}

ty_hierarchy *ty_push_pose(lua_State *L, int skeleton) {
    tree_object *object = push_copy(L, &POSE, &ty_check_skeleton(L, skeleton)->rest);
    object->skeleton = ty_link_skeleton(L, skeleton);
    return &object->tree;
}

ty_hierarchy *ty_check_pose(lua_State *L, int index, const ty_skeleton *skeleton, const char *user) {
    tree_object *object = ty_check_object(L, index, &POSE);
    if (object->skeleton != skeleton) ty_fail(L, "the pose and the %s are of different skeletons", user);
    return &object->tree;
}

static int tree_length(lua_State *L) { return ty_push_integer(L, (lua_Integer)check_tree(L)->count); }

static int tree_get(lua_State *L) {
    ty_trs local = ty_hierarchy_get(check_tree(L), check_member(L, 2));
    return ty_push_vec3(L, local.position), ty_push_quat(L, local.rotation), ty_push_vec3(L, local.scale), 3;
}

static int tree_set(lua_State *L) {
    ty_hierarchy *tree = check_tree(L);
    size_t member = check_member(L, 2);
    ty_check_type(L, 3, LUA_TTABLE);
    ty_check_options(L, 3, "set", TY_CHANNEL_NAMES);
    ty_check_status(L, ty_hierarchy_set(tree, member, ty_read_trs(L, 3, ty_hierarchy_get(tree, member))));
    return lua_settop(L, 1), 1;
}

static _Noreturn void refuse_channel(lua_State *L, const ty_hierarchy *tree, ty_channel channel,
                                     const ty_array *values) {
    const char *name = TY_CHANNEL_NAMES[channel];
    if (values->count == tree->count) ty_fail(L, "the %s array holds NaN or infinity", name);
    ty_fail(L, "the %s array has %d elements, where %d were expected", name, (int)values->count,
            (int)tree->count);
}

static int tree_set_all(lua_State *L) {
    ty_hierarchy *tree = check_tree(L);
    ty_check_type(L, 2, LUA_TTABLE);
    ty_check_options(L, 2, "set_all", TY_CHANNEL_NAMES);
    const ty_array *given[TY_CHANNELS] = {0};
    for (ty_channel channel = 0; channel < TY_CHANNELS; channel++)
        if (ty_option(L, 2, TY_CHANNEL_NAMES[channel]))
            given[channel] = ty_check_array_of(L, TY_OPTION, ty_channel_kind(channel));

    /* All or none. The first is checked as it is set, which spares a pass over it. */
    ty_channel first = 0;
    while (first < TY_CHANNELS && !given[first]) first++;
    for (ty_channel channel = first + 1; channel < TY_CHANNELS; channel++)
        if (given[channel] && !ty_hierarchy_accepts(tree, channel, given[channel]))
            refuse_channel(L, tree, channel, given[channel]);
    for (ty_channel channel = first; channel < TY_CHANNELS; channel++)
        if (given[channel] && ty_hierarchy_set_all(tree, channel, given[channel]) != TY_OK)
            refuse_channel(L, tree, channel, given[channel]);
    return lua_settop(L, 1), 1;
}

static ty_mat3x4 check_world(lua_State *L) {
    size_t member = check_member(L, 2);
    return ty_hierarchy_world_of(check_tree(L), member);
}

static int tree_world_matrix(lua_State *L) { return ty_push_mat3x4(L, check_world(L)); }
static int tree_world_position(lua_State *L) { return ty_push_vec3(L, ty_mat3x4_column(check_world(L), 3)); }

static int tree_world_positions(lua_State *L) {
    ty_hierarchy *tree = check_tree(L);
    lua_settop(L, 2);
    ty_hierarchy_world_positions(tree, ty_prepare_output(L, 2, tree->count));
    return 1;
}

static int tree_copy(lua_State *L) {
    const tree_object *object = check_object(L);
    push_copy(L, object->skeleton ? &POSE : &TREE, &object->tree)->skeleton = object->skeleton;
    lua_getiuservalue(L, 1, TY_LINK_VALUE);
    lua_setiuservalue(L, -2, TY_LINK_VALUE);
    return 1;
}

static int pose_skeleton(lua_State *L) {
    return ty_check_object(L, 1, &POSE), lua_getiuservalue(L, 1, TY_LINK_VALUE), 1;
}

static int pose_reset(lua_State *L) {
    tree_object *pose = ty_check_object(L, 1, &POSE);
    ty_hierarchy_assign(&pose->tree, &pose->skeleton->rest);
    return lua_settop(L, 1), 1;
}

static int pose_sample(lua_State *L) {
    tree_object *pose = ty_check_object(L, 1, &POSE);
    ty_sample_into(L, &pose->tree, pose->skeleton, 2);
    return lua_settop(L, 1), 1;
}

static int pose_blend(lua_State *L) {
    tree_object *pose = ty_check_object(L, 1, &POSE);
    const ty_hierarchy *toward = ty_check_pose(L, 2, pose->skeleton, "other pose");
    double fraction = ty_clamp(ty_check_finite(L, 3), 0, 1);
    ty_hierarchy_blend(&pose->tree, toward, fraction,
                       lua_isnoneornil(L, 4) ? TY_NO_PARENT : (int32_t)check_member(L, 4));
    return lua_settop(L, 1), 1;
}

static const luaL_Reg POSE_METHODS[] = {
    {"sample", pose_sample},
    {"blend", pose_blend},
    {"reset", pose_reset},
    /* A tree has the rest. */
    {"get", tree_get},
    {"set", tree_set},
    {"set_all", tree_set_all},
    {"world_matrix", tree_world_matrix},
    {"world_position", tree_world_position},
    {"world_positions", tree_world_positions},
    {"copy", tree_copy},
    {0},
};

static const luaL_Reg METAMETHODS[] = {{"__len", tree_length}, {0}};

static const ty_class TREE = {
    .name = "tree",
    .size = sizeof(tree_object),
    .user_values = TY_LINK_VALUE,
    .methods = &POSE_METHODS[3],
    .metamethods = METAMETHODS,
};

static const ty_class POSE = {
    .name = "pose",
    .size = sizeof(tree_object),
    .user_values = TY_LINK_VALUE,
    .fields = (const ty_field[]){{"skeleton", pose_skeleton, NULL}, {0}},
    .methods = POSE_METHODS,
    .metamethods = METAMETHODS,
};

static int tree_new(lua_State *L) {
    ty_check_type(L, 1, LUA_TTABLE);
    size_t count = lua_rawlen(L, 1), culprit;
    if (count > TY_HIERARCHY_LIMIT) ty_fail(L, "past the limit of %d nodes", (int)TY_HIERARCHY_LIMIT);
    ty_hierarchy *tree = &((tree_object *)ty_new_object(L, &TREE))->tree;
    ty_hierarchy_init(tree, ty_give_memory(L, ty_hierarchy_bytes(count)), count);
    for (int i = 1; i <= (int)count; i++, lua_pop(L, 1)) {
        int is_whole = 0;
        lua_Integer parent = lua_rawgeti(L, 1, i) == LUA_TNUMBER ? lua_tointegerx(L, -1, &is_whole) : 0;
        if (!is_whole || parent < 0 || parent > (lua_Integer)count)
            ty_fail(L, "the parent of node %d is %s; it must be 0 for none, or from 1 to %d", i,
                    ty_describe(L, -1), (int)count);
        tree->parents[i - 1] = (int32_t)parent - 1;
    }
    if (ty_hierarchy_link(tree, &culprit) != TY_OK)
        ty_fail(L, "the parents make a cycle: node %d is its own ancestor", (int)culprit + 1);
    return 1;
}

int ty_open_tree(lua_State *L) { return lua_pushcfunction(L, tree_new), 1; }
