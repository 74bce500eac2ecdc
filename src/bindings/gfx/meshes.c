#include "bindings/gfx/meshes.h"

#include "bindings/gfx/indices.h"
#include "bindings/gfx/readers.h"

static const ty_class MESH;

ty_mesh *ty_check_mesh(lua_State *L, int index) {
    return ((ty_gfx_handle *)ty_check_handle(L, index, &MESH))->resource;
}

static int mesh_vertex_count(lua_State *L) {
    return ty_push_integer(L, (lua_Integer)ty_check_mesh(L, 1)->vertex_count);
}

static int mesh_triangle_count(lua_State *L) {
    return ty_push_integer(L, (lua_Integer)ty_check_mesh(L, 1)->index_count / 3);
}

static int mesh_release(lua_State *L) { return ty_release_handle(ty_check_object(L, 1, &MESH)), 0; }

static const ty_class MESH = {
    .name = "mesh",
    .size = sizeof(ty_gfx_handle),
    .fields = (const ty_field[]){{"vertex_count", mesh_vertex_count, NULL},
                                 {"triangle_count", mesh_triangle_count, NULL},
                                 {0}},
    .methods = (const luaL_Reg[]){{"release", mesh_release}, {0}},
    .metamethods = (const luaL_Reg[]){{"__gc", mesh_release}, {0}},
    .share = ty_share_handle,
};

typedef enum { VERTICES, NORMALS, UVS, COLORS, INDICES, SMOOTH } part;
static const char *const KEYS[] = {"vertices", "normals", "uvs", "colors", "indices", "smooth", NULL};

/* Of the list or array that is the option on top. */
static size_t length_of(lua_State *L) {
    if (lua_istable(L, TY_OPTION)) return ty_look_through(L, TY_OPTION), lua_rawlen(L, TY_OPTION);
    const ty_array *array = ty_test_array(L, TY_OPTION);
    if (!array) ty_arg_error(L, TY_OPTION, "list or array");
    return array->count;
}

static void store(ty_mesh_vertex *vertex, part which, ty_vec3 value) {
    float *to = which == VERTICES ? vertex->position : which == NORMALS ? vertex->normal : vertex->uv;
    for (int i = 0; i < (which == UVS ? 2 : 3); i++) to[i] = (float)ty_vec3_at(value, i);
}

static void copy_list(lua_State *L, ty_mesh *mesh, part which) {
    for (size_t i = 0; i < mesh->vertex_count; i++, lua_pop(L, 1)) {
        ty_vec3 value;
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        if (which == COLORS)
            mesh->vertices[i].color = ty_check_color(L, -1);
        else if (ty_to_view_point(L, -1, TY_VIEW_TOP, &value))
            store(&mesh->vertices[i], which, value);
        else
            ty_fail(L, "%s[%I] is %s, where a finite vector was expected", KEYS[which], (lua_Integer)i + 1,
                    ty_describe(L, -1));
    }
}

static void copy_part(lua_State *L, ty_mesh *mesh, part which) {
    size_t length = length_of(L);
    if (length != mesh->vertex_count)
        ty_fail(L, "there are %I %s for %I vertices", (lua_Integer)length, KEYS[which],
                (lua_Integer)mesh->vertex_count);
    ty_lanes lanes;
    int kinds = which == COLORS ? TY_OF_VEC3 | TY_OF_VEC4 : TY_OF_VEC2 | TY_OF_VEC3;
    if (!ty_to_lanes_of(L, TY_OPTION, kinds, length, &lanes)) {
        copy_list(L, mesh, which);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        if (which == COLORS)
            mesh->vertices[i].color = ty_lanes_color(&lanes, i);
        else
            store(&mesh->vertices[i], which, ty_lanes_vec3(&lanes, i));
    }
}

static ty_mesh *push_plain_mesh(lua_State *L, size_t vertex_count, size_t index_count) {
    if (vertex_count > TY_MESH_LIMIT || index_count > TY_MESH_LIMIT)
        ty_fail(L, "past the limit of %I vertices or indices", (lua_Integer)TY_MESH_LIMIT);
    ty_mesh sizes = {.vertex_count = vertex_count, .index_count = index_count}, *mesh;
    ty_gfx_handle *handle = ty_new_handle(L, &MESH, ty_mesh_bytes(&sizes));
    ty_check_status(L, ty_mesh_create(vertex_count, index_count, &mesh));
    handle->resource = mesh;
    for (size_t i = 0; i < vertex_count; i++) mesh->vertices[i] = (ty_mesh_vertex){.color = TY_WHITE};
    for (size_t i = 0; i < index_count; i++) mesh->indices[i] = (uint32_t)i;
    return mesh;
}

/* Pushes a part's name and value again, as an option. False if it was not given. */
static bool recall(lua_State *L, const int found[], part which) {
    if (!found[which]) return false;
    lua_pushvalue(L, found[which] - 1);
    lua_pushvalue(L, found[which]);
    return true;
}

int ty_push_mesh_from_table(lua_State *L) {
    ty_check_options(L, 1, "gfx.mesh", KEYS);
    int found[SMOOTH + 1];
    for (part which = VERTICES; which <= SMOOTH; which++)
        found[which] = ty_option(L, 1, KEYS[which]) ? lua_gettop(L) : 0;
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    if (!recall(L, found, VERTICES)) ty_fail(L, "it needs vertices");
    size_t vertex_count = length_of(L), index_count = recall(L, found, INDICES) ? length_of(L) : vertex_count;
    if (index_count % 3 != 0)
        ty_fail(L, "%I %s do not make whole triangles", (lua_Integer)index_count,
                KEYS[found[INDICES] ? INDICES : VERTICES]);
    ty_mesh *mesh = push_plain_mesh(L, vertex_count, index_count);
    int result = lua_gettop(L);
    for (part which = VERTICES; which <= COLORS; which++)
        if (recall(L, found, which)) copy_part(L, mesh, which);
    if (recall(L, found, INDICES)) ty_check_mesh_indices(L, vertex_count, mesh->indices, index_count);
    if (recall(L, found, SMOOTH) && ty_check_boolean(L, TY_OPTION) && !found[NORMALS]) ty_mesh_smooth(mesh);
    lua_settop(L, result);
    return 1;
}
