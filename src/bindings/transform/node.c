#include "bindings/transform/transform.h"

/* Parents and children keep each other alive, so a family is collected together. The children are a table of
 * nodes by address. */
enum { PARENT = 1, CHILDREN };

static const ty_class NODE;

static ty_node *check_node(lua_State *L, int index) { return ty_check_object(L, index, &NODE); }
static ty_node *opt_node(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? NULL : check_node(L, index);
}

static int check_reached(lua_State *L, ty_status status) {
    if (status != TY_OK) ty_fail(L, "the space to go into is scaled to nothing, or the result is not finite");
    return 0;
}

/* With the parent, or nil, on top; pops it. */
static void list_child(lua_State *L, int child, bool listed) {
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        return;
    }
    if (lua_getiuservalue(L, -1, CHILDREN) == LUA_TNIL) {
        lua_newtable(L);
        if (lua_getiuservalue(L, -3, CHILDREN) != LUA_TNIL) lua_insert(L, -2); /* a finalizer was first */
        lua_pop(L, 1);
        lua_replace(L, -2);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, -3, CHILDREN);
    }
    listed ? lua_pushvalue(L, child) : lua_pushnil(L);
    lua_rawsetp(L, -2, lua_touserdata(L, child));
    lua_pop(L, 2);
}

/* All that can fail in Lua comes before the core links the two. */
static ty_status change_parent(lua_State *L, int child, int parent, ty_status (*link)(ty_node *, ty_node *)) {
    ty_node *node = check_node(L, child), *new_parent = opt_node(L, parent);
    if (new_parent == node->parent) return TY_OK;
    if (ty_node_lies_under(new_parent, node))
        ty_fail(L, "that would make a cycle: a node cannot be its own ancestor");
    lua_pushvalue(L, parent);
    list_child(L, child, true);
    if (new_parent == node->parent) return TY_OK; /* a finalizer has done it */
    ty_status status = link(node, new_parent);
    lua_pushvalue(L, parent);
    if (status == TY_OK) {
        lua_getiuservalue(L, child, PARENT);
        lua_insert(L, -2);
        lua_setiuservalue(L, child, PARENT);
    }
    list_child(L, child, false);
    return status;
}

static int get_position(lua_State *L) { return ty_push_vec3(L, check_node(L, 1)->local.position); }
static int get_rotation(lua_State *L) { return ty_push_quat(L, check_node(L, 1)->local.rotation); }
static int get_scale(lua_State *L) { return ty_push_vec3(L, check_node(L, 1)->local.scale); }
static int get_parent(lua_State *L) { return check_node(L, 1), lua_getiuservalue(L, 1, PARENT), 1; }
static int get_local_matrix(lua_State *L) {
    return ty_push_mat3x4(L, ty_trs_matrix(check_node(L, 1)->local));
}
static int get_world_matrix(lua_State *L) { return ty_push_mat3x4(L, ty_node_world(check_node(L, 1))); }
static int get_world_rotation(lua_State *L) {
    return ty_push_quat(L, ty_node_world_rotation(check_node(L, 1)));
}

static int get_world_position(lua_State *L) {
    return ty_push_vec3(L, ty_mat3x4_column(ty_node_world(check_node(L, 1)), 3));
}

static int get_children(lua_State *L) {
    const ty_node *node = check_node(L, 1);
    lua_newtable(L);
    lua_getiuservalue(L, 1, CHILDREN);
    lua_Integer count = 0;
    for (const ty_node *child = node->first_child; child; child = child->next) {
        lua_rawgetp(L, -1, child);
        lua_rawseti(L, -3, ++count);
    }
    return lua_pop(L, 1), 1;
}

static int set_channel(lua_State *L, ty_channel channel) {
    ty_node *node = check_node(L, 1);
    ty_keyframe value = ty_check_channel(L, 3, channel);
    return ty_node_set_channel(node, channel, value.parts), 0;
}

static int set_position(lua_State *L) { return set_channel(L, TY_POSITION); }
static int set_rotation(lua_State *L) { return set_channel(L, TY_ROTATION); }
static int set_scale(lua_State *L) { return set_channel(L, TY_SCALE); }
static int set_parent(lua_State *L) { return ty_check_status(L, change_parent(L, 1, 3, ty_node_set_parent)); }

static int set_local_matrix(lua_State *L) {
    ty_trs local = ty_mat3x4_decompose(ty_check_mat3x4(L, 3));
    if (ty_node_set(check_node(L, 1), local) != TY_OK) ty_arg_error(L, 3, "finite mat3x4");
    return 0;
}

static int set_world_position(lua_State *L) {
    return check_reached(L, ty_node_set_world_position(check_node(L, 1), ty_check_point(L, 3)));
}

static int node_attach(lua_State *L) {
    lua_settop(L, 2);
    return check_reached(L, change_parent(L, 1, 2, ty_node_attach));
}

static ty_mat3x4 check_exists(lua_State *L, ty_maybe_mat3x4 matrix) {
    check_reached(L, matrix.exists ? TY_OK : TY_INVALID);
    return matrix.value;
}

static int node_transform_to(lua_State *L) {
    return ty_push_mat3x4(L, check_exists(L, ty_node_transform_to(check_node(L, 1), check_node(L, 2))));
}

static int node_to_world(lua_State *L) {
    return ty_push_vec3(L, ty_mat3x4_transform_point(ty_node_world(check_node(L, 1)), ty_check_point(L, 2)));
}

static int node_to_local(lua_State *L) {
    ty_mat3x4 back = check_exists(L, ty_mat3x4_inverse(ty_node_world(check_node(L, 1))));
    return ty_push_vec3(L, ty_mat3x4_transform_point(back, ty_check_point(L, 2)));
}

static int node_look_at(lua_State *L) {
    ty_node *node = check_node(L, 1), *other = ty_test_object(L, 2, &NODE);
    ty_vec3 point = other ? ty_mat3x4_column(ty_node_world(other), 3) : ty_check_point(L, 2);
    if (ty_test_vec2(L, 2)) point.z = ty_node_world(node).m[2][3];
    ty_vec3 up = lua_isnoneornil(L, 3) ? ty_vec3_axis(2) : ty_check_point(L, 3);
    return check_reached(L, ty_node_look_at(node, point, up));
}

static const ty_field FIELDS[] = {
    {"position", get_position, set_position},
    {"rotation", get_rotation, set_rotation},
    {"scale", get_scale, set_scale},
    {"parent", get_parent, set_parent},
    {"children", get_children, NULL},
    {"local_matrix", get_local_matrix, set_local_matrix},
    {"world_matrix", get_world_matrix, NULL},
    {"world_position", get_world_position, set_world_position},
    {"world_rotation", get_world_rotation, NULL},
    {0},
};

static const luaL_Reg METHODS[] = {
    {"transform_to", node_transform_to}, {"look_at", node_look_at}, {"to_world", node_to_world},
    {"to_local", node_to_local},         {"attach", node_attach},   {0},
};

static const ty_class NODE = {
    .name = "node", .size = sizeof(ty_node), .user_values = 2, .fields = FIELDS, .methods = METHODS};

static int node_new(lua_State *L) {
    lua_settop(L, 1);
    ty_check_options(L, 1, "node", (const char *const[]){"position", "rotation", "scale", "parent", NULL});
    ty_trs local = ty_read_trs(L, 1, TY_TRS_IDENTITY);
    ty_node *node = ty_new_object(L, &NODE);
    *node = TY_NODE_AT_ORIGIN;
    ty_check_status(L, ty_node_set(node, local));
    if (ty_option(L, 1, "parent")) {
        check_node(L, TY_OPTION);
        ty_check_status(L, change_parent(L, 2, lua_gettop(L), ty_node_set_parent));
    }
    return lua_settop(L, 2), 1;
}

int ty_open_node(lua_State *L) { return lua_pushcfunction(L, node_new), 1; }
