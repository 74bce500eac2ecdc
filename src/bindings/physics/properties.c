/* The keys of world:add, which are also the fields of a body. */
#include <string.h>

#include "bindings/physics/view.h"

static const char *const KINDS[] = {"dynamic", "kinematic", "fixed", "sensor", NULL};
static const char *const LOCKS[] = {"", "x", "y", "xy", "z", "xz", "yz", "xyz", NULL}; /* by their bits */

typedef enum { NUMBER, POINT, LAYERS, KIND, TAG, LOCK, ONE_WAY, SHAPE, DATA } property_type;

typedef struct {
    const char *name;
    property_type type;
    size_t offset; /* in the options; for a shape, its kind */
    double low, high;
} property;

#define FIELD(name, type, low, high)                                                                         \
    { #name, type, offsetof(ty_body_options, name), low, high }

static const property PROPERTIES[] = {
    FIELD(position, POINT, 0, 0),
    FIELD(velocity, POINT, 0, 0),
    FIELD(kind, KIND, 0, 0),
    FIELD(tag, TAG, 0, 0),
    {"sphere", SHAPE, TY_SPHERE, 0, 0},
    {"box", SHAPE, TY_BOX, 0, 0},
    {"capsule", SHAPE, TY_CAPSULE, 0, 0},
    {"convex", SHAPE, TY_CONVEX, 0, 0},
    {"wall", SHAPE, TY_WALL, 0, 0},
    {"mesh", SHAPE, TY_MESH, 0, 0},
    {"data", DATA, 0, 0, 0},
    FIELD(facing, NUMBER, -INFINITY, INFINITY),
    FIELD(pitch, NUMBER, -INFINITY, INFINITY),
    FIELD(mass, NUMBER, 1e-12, 1e30),
    FIELD(bounciness, NUMBER, 0, 1),
    FIELD(ground_drag, NUMBER, 0, 1e9),
    FIELD(damping, NUMBER, 0, 1e9),
    FIELD(gravity_scale, NUMBER, -1e9, 1e9),
    FIELD(max_speed, NUMBER, 0, INFINITY),
    FIELD(max_slope, NUMBER, 0, 90),
    FIELD(step_height, NUMBER, 0, TY_MAX_COORDINATE),
    FIELD(layer, LAYERS, 0, 0),
    FIELD(mask, LAYERS, 0, 0),
    FIELD(lock, LOCK, 0, 0),
    FIELD(one_way, ONE_WAY, 0, 0),
};

static const property *check_property(lua_State *L, int key) {
    size_t size = 0;
    const char *name = lua_type(L, key) == LUA_TSTRING ? lua_tolstring(L, key, &size) : "";
    for (const property *p = PROPERTIES; p < PROPERTIES + TY_COUNT(PROPERTIES); p++)
        if (p->name[0] == name[0] && strcmp(p->name, name) == 0 && strlen(name) == size) return p;
    key = lua_absindex(L, key);
    lua_newtable(L);
    for (size_t i = 0; i < TY_COUNT(PROPERTIES); i++)
        lua_pushboolean(L, true), lua_setfield(L, -2, PROPERTIES[i].name);
    ty_unknown_error(L, "world:add option", key, -1);
}

/* A negative number, such as ~2, stands for its low 32 bits. */
uint32_t ty_check_layers(lua_State *L, int index) {
    return (uint32_t)ty_check_integer(L, index, -(lua_Integer)UINT32_MAX - 1, UINT32_MAX);
}

static double check_number(lua_State *L, int index, const property *p) {
    if (p->low == -INFINITY) return ty_check_finite(L, index);
    return p->high == INFINITY && lua_isnil(L, index) ? INFINITY : ty_check_range(L, index, p->low, p->high);
}

/* A tag stays Lua's, and lasts as long as its table or its place on the stack. */
static void read_property(lua_State *L, int index, const property *p, ty_body_options *options) {
    void *field = (char *)options + p->offset;
    switch (p->type) {
    case NUMBER: *(double *)field = check_number(L, index, p); break;
    case POINT: *(ty_vec3 *)field = ty_check_point(L, index); break;
    case LAYERS: *(uint32_t *)field = ty_check_layers(L, index); break;
    case KIND: options->kind = (ty_body_kind)ty_check_choice(L, index, KINDS); break;
    case TAG: options->tag = lua_isnil(L, index) ? NULL : ty_check_string(L, index, NULL); break;
    case LOCK:
        options->lock = lua_toboolean(L, index) ? (unsigned)ty_check_choice(L, index, LOCKS) : 0;
        break;
    case ONE_WAY: options->one_way = ty_check_boolean(L, index); break;
    default: break;
    }
}

void ty_read_body(lua_State *L, int index, ty_body_options *out) {
    const ty_body_handle *handle = ty_check_body(L, index);
    ty_body_read(handle->view->world, handle->id, out);
}

int ty_get_body_property(lua_State *L) {
    const property *p = check_property(L, 2);
    if (p->type == SHAPE) return ty_push_shape(L, (ty_shape_kind)p->offset);
    ty_body_options options;
    ty_read_body(L, 1, &options);
    const void *field = (const char *)&options + p->offset;
    switch (p->type) {
    case NUMBER: return ty_push_number(L, *(const double *)field);
    case LAYERS: return ty_push_integer(L, *(const uint32_t *)field);
    case KIND: return ty_push_string(L, KINDS[options.kind]);
    case LOCK: return ty_push_string(L, options.lock ? LOCKS[options.lock] : NULL);
    case ONE_WAY: return ty_push_boolean(L, options.one_way);
    default: return 0;
    }
}

static void check_whole(lua_State *L, const ty_body_options *options) {
    const char *fault = ty_body_fault(options);
    if (fault) ty_fail(L, "%s", fault);
}

int ty_set_body_property(lua_State *L) {
    const property *p = check_property(L, 2);
    const ty_body_handle *handle = ty_check_body(L, 1);
    ty_body_options options;
    ty_shape simple, *shape = NULL;
    ty_vec3 middle = {0};
    if (p->type == SHAPE) shape = ty_check_shape(L, 3, (ty_shape_kind)p->offset, &simple, &middle);
    ty_read_body(L, 1, &options);
    read_property(L, 3, p, &options);
    if (shape) options.shape = *shape;
    if (shape && shape->kind == TY_WALL) options.position = middle;
    if (p->type == KIND && options.kind == TY_FIXED) options.velocity = ty_vec3_splat(0);
    check_whole(L, &options);
    ty_check_status(L, ty_body_configure(handle->view->world, handle->id, &options));
    ty_recount_body(handle->view, handle->id);
    if (shape) ty_shape_release(shape), ty_forget_triangles(L);
    ty_charge_world(L, handle->view);
    return 0;
}

enum { WORLD = 1, OPTIONS, HELD_TAG, HELD_DATA }; /* the stack of world:add */

/* Reads all but the shape, and returns which key has that. */
static const property *read_options(lua_State *L, ty_body_options *options) {
    const property *shape = NULL;
    for (lua_pushnil(L); lua_next(L, OPTIONS); lua_pop(L, 1)) {
        const property *p = check_property(L, -2);
        if (p->type == SHAPE && shape)
            ty_fail(L, "a body has one shape, not both %s and %s", shape->name, p->name);
        if (p->type == SHAPE) shape = p;
        if (p->type == TAG || p->type == DATA) lua_copy(L, -1, p->type == TAG ? HELD_TAG : HELD_DATA);
        read_property(L, TY_OPTION, p, options);
    }
    if (!shape) ty_fail(L, "a body needs a shape: sphere, box, capsule, convex, wall or mesh");
    return shape;
}

int ty_add_body(lua_State *L) {
    ty_view *view = ty_check_view(L, WORLD);
    if (!lua_istable(L, OPTIONS)) ty_arg_error(L, OPTIONS, "table of options");
    ty_look_through(L, OPTIONS);
    lua_settop(L, OPTIONS);
    lua_settop(L, HELD_DATA);
    ty_body_options options = ty_body_defaults();
    const property *key = read_options(L, &options);
    ty_option(L, OPTIONS, key->name);
    ty_shape simple, *shape;
    ty_vec3 middle = {0};
    shape = ty_check_shape(L, TY_OPTION, (ty_shape_kind)key->offset, &simple, &middle);
    options.shape = *shape;
    options.position = ty_vec3_add(options.position, middle);
    check_whole(L, &options);
    ty_body_id id;
    ty_check_limit(L, ty_add_owned_body(L, view, &options, &id), "a world holds at most 1,000,000 bodies");
    view->unfiled++;
    ty_shape_release(shape);
    lua_settop(L, HELD_DATA);
    ty_charge_world(L, view);
    ty_push_body(L, WORLD, id);
    view->unfiled--;
    if (lua_isnil(L, HELD_DATA)) return 1;
    lua_pushvalue(L, HELD_DATA);
    lua_setfield(L, -2, "data");
    return 1;
}
