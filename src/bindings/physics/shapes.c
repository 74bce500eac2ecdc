/* Shapes to and from Lua. */
#include "bindings/gfx/indices.h"
#include "bindings/physics/view.h"

const char *const TY_SHAPE_NAMES[] = {"sphere", "box", "capsule", "convex", "wall", "mesh", NULL};

static int release_shape(lua_State *L);

static const ty_class SHAPE = {
    .name = "shape",
    .size = sizeof(ty_shape),
    .metamethods = (const luaL_Reg[]){{"__gc", release_shape}, {0}},
};

static int release_shape(lua_State *L) { return ty_shape_release(ty_check_object(L, 1, &SHAPE)), 0; }

/* The parts of a shape come in order or by name. Raises for any other key. */
static void check_parts(lua_State *L, int table, const char *shape, const char *const parts[]) {
    int count = 0;
    ty_look_through(L, table);
    lua_newtable(L);
    for (; parts[count]; count++) lua_pushboolean(L, true), lua_setfield(L, -2, parts[count]);
    int known = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, known + 1)) {
        lua_pushvalue(L, -2);
        bool in_order = lua_isinteger(L, -1) && lua_tointeger(L, -1) >= 1 && lua_tointeger(L, -1) <= count;
        if (!in_order && lua_rawget(L, known) == LUA_TNIL)
            ty_unknown_error(L, lua_pushfstring(L, "part of a %s", shape), known + 1, known);
    }
    lua_pop(L, 1);
}

/* Pushes a part's name and value, as ty_option does. */
static bool push_part(lua_State *L, int table, const char *const parts[], int number) {
    if (ty_option(L, table, parts[number])) return true;
    lua_pushstring(L, parts[number]);
    return lua_rawgeti(L, table, number + 1) != LUA_TNIL;
}

static double check_length(lua_State *L, int index) {
    return ty_check_range(L, index, TY_MIN_SIZE, TY_MAX_COORDINATE);
}

static ty_shape check_box(lua_State *L, int index) {
    const ty_vec3 *given = ty_test_vec3(L, index);
    ty_vec3 size =
        given ? *given : ty_vec3_splat(lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : 0);
    if (!ty_within(size, 2 * TY_MAX_COORDINATE) || ty_min(size.x, ty_min(size.y, size.z)) < TY_MIN_SIZE)
        ty_arg_error(L, index, "vec3 of sizes from 0.0001 to 2e9");
    return ty_box_shape(size);
}

static ty_shape check_capsule(lua_State *L, int table) {
    static const char *const parts[] = {"radius", "height", NULL};
    check_parts(L, table, "capsule", parts);
    push_part(L, table, parts, 0);
    double radius = check_length(L, TY_OPTION);
    push_part(L, table, parts, 1);
    double height = check_length(L, TY_OPTION);
    if (height < 2 * radius)
        ty_fail(L, "a capsule of radius %f must be at least %f high, not %f", radius, 2 * radius, height);
    return ty_capsule_shape(radius, height);
}

/* Of the list or array on top. */
static size_t check_count(lua_State *L, size_t most, const char *what) {
    int top = lua_gettop(L);
    if (!lua_istable(L, -1) && luaL_getmetafield(L, top, "__len") == LUA_TNIL)
        ty_arg_error(L, TY_OPTION, "list");
    lua_settop(L, top);
    lua_Integer count = luaL_len(L, -1);
    if (count < 0 || (size_t)count > most)
        ty_fail(L, "a shape has at most %I %s, not %I", (lua_Integer)most, what, count);
    return (size_t)count;
}

/* Reads the list on top into a buffer that it pushes. */
static ty_vec3 *check_points(lua_State *L, size_t count) {
    ty_vec3 *points = lua_newuserdatauv(L, count * sizeof *points, 0);
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_geti(L, -2, (lua_Integer)i + 1);
        if (!ty_to_point(L, -1, &points[i]) || !ty_within(points[i], TY_MAX_COORDINATE))
            ty_fail(L, "point %I must be a vector within 1e9 metres, not %s", (lua_Integer)i + 1,
                    ty_describe(L, -1));
    }
    return points;
}

static void check_convex(lua_State *L, int table, ty_shape *out) {
    static const char *const parts[] = {"points", NULL};
    if (!push_part(L, table, parts, 0) || ty_kind_of(L, -1)) lua_pushvalue(L, table);
    size_t count = check_count(L, TY_MAX_CONVEX_POINTS, "points");
    ty_status status = ty_convex_shape(check_points(L, count), count, out);
    if (status == TY_INVALID)
        ty_fail(L, "the convex shape is flat: it needs at least 4 points that are not in one plane");
    ty_check_status(L, status);
}

static ty_vec3 check_wall(lua_State *L, int table, ty_shape *out) {
    static const char *const parts[] = {"from", "to", "thickness", "height", NULL};
    check_parts(L, table, "wall", parts);
    push_part(L, table, parts, 0);
    ty_vec3 from = ty_check_point(L, TY_OPTION);
    push_part(L, table, parts, 1);
    ty_vec3 to = ty_check_point(L, TY_OPTION);
    double thickness = push_part(L, table, parts, 2) ? check_length(L, TY_OPTION) : 0.2;
    double height = push_part(L, table, parts, 3) ? check_length(L, TY_OPTION) : 3;
    ty_status status = ty_wall_shape(ty_vec3_sub(to, from), thickness, height, out);
    if (status == TY_INVALID) ty_fail(L, "the wall has no length: its ends must lie apart, seen from above");
    ty_check_limit(L, status, TY_POSITION_LIMIT);
    return ty_vec3_lerp(from, to, 0.5);
}

/* Without indices, each three vertices are a triangle. */
static void check_mesh(lua_State *L, int table, ty_shape *out) {
    static const char *const parts[] = {"vertices", "indices", NULL};
    const size_t most = 3 * (size_t)TY_MAX_TRIANGLES;
    check_parts(L, table, "mesh", parts);
    push_part(L, table, parts, 0);
    size_t vertex_count = check_count(L, most, "vertices");
    const ty_vec3 *vertices = check_points(L, vertex_count);
    bool indexed = push_part(L, table, parts, 1);
    size_t count = indexed ? check_count(L, most, "indices") : vertex_count;
    uint32_t *indices = lua_newuserdatauv(L, count * sizeof *indices, 0);
    for (size_t i = 0; i < count; i++) indices[i] = (uint32_t)i;
    if (indexed) lua_insert(L, -2), ty_check_mesh_indices(L, vertex_count, indices, count);
    if (count == 0 || count % 3 != 0)
        ty_fail(L, "a mesh needs three indices to a triangle, and has %I", (lua_Integer)count);
    ty_status status = ty_mesh_shape(vertices, vertex_count, indices, count, out);
    if (status == TY_INVALID) ty_fail(L, "the mesh has no triangle with any area");
    ty_check_status(L, status);
}

ty_shape *ty_check_shape(lua_State *L, int index, ty_shape_kind kind, ty_shape *simple, ty_vec3 *middle) {
    if (kind == TY_SPHERE) return *simple = ty_sphere_shape(check_length(L, index)), simple;
    if (kind == TY_BOX) return *simple = check_box(L, index), simple;
    ty_check_type(L, index, LUA_TTABLE);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    int table = lua_absindex(L, index);
    if (kind == TY_CAPSULE) return *simple = check_capsule(L, table), simple;
    ty_shape *shape = ty_new_object(L, &SHAPE);
    if (kind == TY_CONVEX) check_convex(L, table, shape);
    if (kind == TY_WALL) *middle = check_wall(L, table, shape);
    if (kind == TY_MESH) check_mesh(L, table, shape);
    return shape;
}

/* Pops a part into the table below it, both in order and by name. */
static void set_part(lua_State *L, int number, const char *name) {
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, number);
    lua_setfield(L, -2, name);
}

static void push_vertices(lua_State *L, const ty_outline *outline) {
    lua_createtable(L, (int)outline->vertex_count, 0);
    for (size_t i = 0; i < outline->vertex_count; i++)
        ty_push_vec3(L, outline->vertices[i]), lua_rawseti(L, -2, (lua_Integer)i + 1);
}

static void push_indices(lua_State *L, const ty_outline *outline) {
    lua_createtable(L, (int)outline->index_count, 0);
    for (size_t i = 0; i < outline->index_count; i++)
        lua_pushinteger(L, outline->indices[i] + 1), lua_rawseti(L, -2, (lua_Integer)i + 1);
}

static int push_triangles(lua_State *L, const ty_outline *outline) {
    lua_newtable(L);
    push_vertices(L, outline), set_part(L, 1, "vertices");
    push_indices(L, outline), set_part(L, 2, "indices");
    return 1;
}

static int push_wall(lua_State *L, const ty_outline *wall, ty_vec3 middle) {
    lua_newtable(L);
    ty_push_vec3(L, ty_vec3_add_scaled(middle, wall->span, -0.5)), set_part(L, 1, "from");
    ty_push_vec3(L, ty_vec3_add_scaled(middle, wall->span, 0.5)), set_part(L, 2, "to");
    ty_push_number(L, wall->thickness), set_part(L, 3, "thickness");
    ty_push_number(L, wall->height), set_part(L, 4, "height");
    return 1;
}

/* Pushes a value that keeps the geometry of the body at 1, since any allocation may remove the body. */
static const ty_outline *push_outline(lua_State *L, ty_body_options *body) {
    ty_shape *held = ty_new_object(L, &SHAPE);
    ty_read_body(L, 1, body);
    *held = ty_shape_share(&body->shape);
    return held->geometry ? ty_geometry_outline(held->geometry) : NULL;
}

int ty_push_shape(lua_State *L, ty_shape_kind kind) {
    ty_body_options body;
    ty_read_body(L, 1, &body);
    const ty_outline *outline = body.shape.kind == kind && kind >= TY_CONVEX ? push_outline(L, &body) : NULL;
    ty_rounded rounded = body.shape.rounded;
    if (body.shape.kind != kind || (kind >= TY_CONVEX && !outline)) return 0;
    switch (kind) {
    case TY_SPHERE: return ty_push_number(L, rounded.radius);
    case TY_BOX: return ty_push_vec3(L, ty_vec3_scale(rounded.half, 2));
    case TY_CONVEX: return push_vertices(L, outline), 1;
    case TY_WALL: return push_wall(L, outline, body.position);
    case TY_MESH: return push_triangles(L, outline);
    default:
        lua_newtable(L);
        ty_push_number(L, rounded.radius), set_part(L, 1, "radius");
        ty_push_number(L, 2 * (rounded.half.z + rounded.radius)), set_part(L, 2, "height");
        return 1;
    }
}

int ty_push_body_triangles(lua_State *L) {
    ty_body_options body;
    const ty_outline *outline = push_outline(L, &body);
    if (!outline) return 0;
    lua_getiuservalue(L, ty_push_world_of(L, 1), TY_TRIANGLES);
    int known = lua_gettop(L);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, known) != LUA_TNIL) return 1;
    lua_newtable(L);
    push_vertices(L, outline), lua_setfield(L, -2, "vertices");
    push_indices(L, outline), lua_setfield(L, -2, "indices");
    lua_pushvalue(L, 1), lua_pushvalue(L, -2), lua_rawset(L, known);
    return 1;
}

void ty_forget_triangles(lua_State *L) {
    lua_getiuservalue(L, ty_push_world_of(L, 1), TY_TRIANGLES);
    lua_pushvalue(L, 1), lua_pushnil(L), lua_rawset(L, -3);
}
