/* tycho.physics, tycho.world, and the fields and methods of a world. */
#include "bindings/loop.h"
#include "bindings/modules.h"
#include "bindings/physics/view.h"

/* A body that has been removed may stay in a list to ignore. */
static ty_body_id check_ignored(lua_State *L, const ty_view *view) {
    const ty_body_handle *body = ty_test_object(L, -1, &TY_BODY_CLASS);
    if (!body) ty_fail(L, "'ignore' takes a body or a list of bodies, not %s", ty_describe(L, -1));
    if (body->view != view) ty_fail(L, "the body to ignore belongs to another world");
    return body->id;
}

typedef struct {
    ty_filter filter;
    ty_body_id few[2];
} filter_reader;

/* Reads the value on top, and leaves room for one more. */
static ty_body_id *read_ignored(lua_State *L, const ty_view *view, filter_reader *reader) {
    if (!lua_istable(L, -1))
        return reader->few[reader->filter.ignore_count++] = check_ignored(L, view), reader->few;
    ty_look_through(L, -1);
    size_t count = reader->filter.ignore_count = lua_rawlen(L, -1);
    ty_body_id *ids = lua_newuserdatauv(L, (count + 1) * sizeof *ids, 0);
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -2, (lua_Integer)i + 1);
        ids[i] = check_ignored(L, view);
    }
    return ids;
}

/* Asking for a tag finds sensors too, unless it says otherwise. `also` is one more body to ignore. */
static const ty_filter *check_filter(lua_State *L, int index, const ty_view *view, filter_reader *reader,
                                     const ty_body_id *also) {
    ty_filter *filter = &reader->filter;
    ty_body_id *ignored = reader->few;
    *filter = ty_filter_defaults();
    if (!lua_isnoneornil(L, index)) {
        ty_check_options(L, index, "filter", (const char *const[]){"ignore", "mask", "tag", "sensors", NULL});
        if (ty_option(L, index, "ignore")) ignored = read_ignored(L, view, reader);
        if (ty_option(L, index, "mask")) filter->mask = ty_check_layers(L, TY_OPTION);
        if (ty_option(L, index, "tag")) filter->tag = ty_check_string(L, TY_OPTION, NULL);
        filter->sensors =
            ty_option(L, index, "sensors") ? ty_check_boolean(L, TY_OPTION) : filter->tag != NULL;
    }
    if (also) ignored[filter->ignore_count++] = *also;
    filter->ignore = ignored;
    return filter;
}

static double check_distance(lua_State *L, int index) { return ty_check_range(L, index, 0, INFINITY); }

static int raycast(lua_State *L) {
    const ty_view *view = ty_check_view(L, 1);
    ty_vec3 origin = ty_check_point(L, 2), direction = ty_check_point(L, 3);
    if (ty_vec3_is_zero(direction)) ty_arg_error(L, 3, "direction that is not zero");
    double distance = lua_isnoneornil(L, 4) ? INFINITY : check_distance(L, 4);
    filter_reader reader;
    const ty_filter *filter = check_filter(L, 5, view, &reader, NULL);
    ty_hit hit;
    ty_check_limit(L, ty_world_raycast(ty_world_of(L, view), origin, direction, distance, filter, &hit),
                   TY_POSITION_LIMIT);
    return ty_push_hit(L, 1, &hit);
}

static int sweep(lua_State *L) {
    const ty_view *view = ty_check_view(L, 1);
    ty_body_id id = ty_check_body_in(L, 2, view);
    ty_vec3 delta = ty_check_point(L, 3);
    filter_reader reader;
    const ty_filter *filter = check_filter(L, 4, view, &reader, NULL);
    ty_hit hit;
    ty_check_limit(L, ty_world_sweep(ty_world_of(L, view), id, delta, filter, &hit), TY_POSITION_LIMIT);
    return ty_push_hit(L, 1, &hit);
}

/* Copies the ids first, as a finalizer could run another query meanwhile. */
static int push_found(lua_State *L, const ty_view *view, ty_status status) {
    ty_check_limit(L, status, TY_POSITION_LIMIT);
    enum { FEW = 64 };
    ty_body_id few[FEW], *ids = few;
    size_t count = view->found.count;
    if (count > FEW) ids = lua_newuserdatauv(L, count * sizeof *ids, 0);
    if (view->found.count < count) count = view->found.count;
    for (size_t i = 0; i < count; i++) ids[i] = view->found.items[i];
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) ty_push_body(L, 1, ids[i]), lua_rawseti(L, -2, (lua_Integer)i + 1);
    return 1;
}

static int find_region(lua_State *L, ty_rounded region, int filter_index) {
    ty_view *view = ty_check_view(L, 1);
    ty_vec3 centre = ty_check_point(L, 2);
    filter_reader reader;
    const ty_filter *filter = check_filter(L, filter_index, view, &reader, NULL);
    return push_found(L, view, ty_world_region(ty_world_of(L, view), centre, region, filter, &view->found));
}

static int at_point(lua_State *L) { return find_region(L, (ty_rounded){0}, 3); }
static int in_radius(lua_State *L) { return find_region(L, (ty_rounded){.radius = check_distance(L, 3)}, 4); }

static int in_box(lua_State *L) {
    ty_vec3 size = ty_check_point(L, 3);
    if (size.x < 0 || size.y < 0 || size.z < 0) ty_arg_error(L, 3, "size that is not negative");
    return find_region(L, ty_box_shape(size).rounded, 4);
}

/* (point or body, [distance], [filter]) */
static int nearest(lua_State *L) {
    const ty_view *view = ty_check_view(L, 1);
    bool from_body = ty_test_object(L, 2, &TY_BODY_CLASS), limited = lua_type(L, 3) == LUA_TNUMBER;
    ty_body_id self = from_body ? ty_check_body_in(L, 2, view) : (ty_body_id){0};
    ty_vec3 point = from_body ? ty_body_position(view->world, self) : ty_check_point(L, 2);
    double limit = limited ? check_distance(L, 3) : INFINITY;
    filter_reader reader;
    const ty_filter *filter = check_filter(L, limited || lua_isnil(L, 3) ? 4 : 3, view, &reader, &self);
    ty_hit hit;
    ty_check_limit(L, ty_world_nearest(ty_world_of(L, view), point, limit, filter, &hit), TY_POSITION_LIMIT);
    ty_push_body(L, 1, hit.body);
    return hit.body.serial ? 1 + ty_push_number(L, hit.distance) : 1;
}

static int with_tag(lua_State *L) {
    ty_view *view = ty_check_view(L, 1);
    ty_filter filter = {.mask = TY_ALL_LAYERS, .tag = ty_check_string(L, 2, NULL), .sensors = true};
    return push_found(L, view, ty_world_bodies(view->world, &filter, &view->found));
}

static int bodies(lua_State *L) {
    ty_view *view = ty_check_view(L, 1);
    filter_reader reader = {.filter = {.mask = TY_ALL_LAYERS, .sensors = true}};
    if (!lua_isnoneornil(L, 2)) check_filter(L, 2, view, &reader, NULL);
    return push_found(L, view, ty_world_bodies(ty_world_of(L, view), &reader.filter, &view->found));
}

static int clear(lua_State *L) {
    ty_view *view = ty_check_view(L, 1);
    ty_clear_and_retire(L, 1);
    return ty_charge_world(L, view), 0;
}

static int checksum(lua_State *L) {
    return ty_push_integer(L, (lua_Integer)(ty_world_checksum(ty_check_view(L, 1)->world) >> 1));
}

static int step_by(lua_State *L, int world, double seconds) {
    ty_view *view = ty_check_view(L, world);
    bool is_watched = view->is_main && view->context->on_step;
    if (is_watched) view->context->on_step(L, ty_world_count(view->world), false);
    ty_status status =
        ty_world_step_watched(view->world, seconds, is_watched ? view->context->is_step_overdue : NULL);
    if (is_watched) view->context->on_step(L, ty_world_count(view->world), true);
    ty_retire_after_step(L, world);
    ty_check_status(L, status);
    ty_charge_world(L, view);
    return ty_deliver_events(L, world), 0;
}

static int step(lua_State *L) {
    if (lua_isnoneornil(L, 2)) {
        lua_settop(L, 1);
        lua_pushnumber(L, ty_tick_seconds(L));
    }
    return step_by(L, 1, ty_check_range(L, 2, 0, TY_MAX_STEP_SECONDS));
}

static int get_gravity(lua_State *L) { return ty_push_vec3(L, ty_world_gravity(ty_check_view(L, 1)->world)); }
static int get_paused(lua_State *L) { return ty_push_boolean(L, ty_check_view(L, 1)->paused); }
static int get_count(lua_State *L) {
    return ty_push_integer(L, (lua_Integer)ty_world_count(ty_check_view(L, 1)->world));
}

static int get_awake_count(lua_State *L) {
    return ty_push_integer(L, (lua_Integer)ty_world_awake_count(ty_check_view(L, 1)->world));
}

static int apply_gravity(lua_State *L, const ty_view *view, int index) {
    ty_vec3 gravity = ty_check_point(L, index);
    return ty_check_limit(L, ty_world_set_gravity(ty_world_of(L, view), gravity),
                          "gravity must be within 1e9");
}

static int set_gravity(lua_State *L) { return apply_gravity(L, ty_check_view(L, 1), 3); }
static int set_paused(lua_State *L) { return ty_check_view(L, 1)->paused = ty_check_boolean(L, 3), 0; }

static int world_text(lua_State *L) {
    const ty_view *view = ty_check_object(L, 1, &TY_WORLD_CLASS);
    lua_Integer count = view->world ? (lua_Integer)ty_world_count(view->world) : 0;
    return lua_pushfstring(L, "world of %I %s", count, count == 1 ? "body" : "bodies"), 1;
}

const ty_class TY_WORLD_CLASS = {
    .name = "world",
    .size = sizeof(ty_view),
    .user_values = TY_RETIRED_BEFORE,
    .fields = (const ty_field[]){{"gravity", get_gravity, set_gravity},
                                 {"paused", get_paused, set_paused},
                                 {"count", get_count, NULL},
                                 {"awake_count", get_awake_count, NULL},
                                 {0}},
    .methods = (const luaL_Reg[]){{"add", ty_add_body},
                                  {"step", step},
                                  {"raycast", raycast},
                                  {"sweep", sweep},
                                  {"at_point", at_point},
                                  {"in_radius", in_radius},
                                  {"in_box", in_box},
                                  {"nearest", nearest},
                                  {"with_tag", with_tag},
                                  {"bodies", bodies},
                                  {"clear", clear},
                                  {"checksum", checksum},
                                  {"events", ty_list_events},
                                  {0}},
    .metamethods = (const luaL_Reg[]){{"__gc", ty_close_view}, {"__tostring", world_text}, {0}},
};

static int new_world(lua_State *L) {
    lua_settop(L, 1);
    ty_check_options(L, 1, "physics.world", (const char *const[]){"gravity", NULL});
    const ty_view *view = ty_push_new_world(L);
    if (ty_option(L, 1, "gravity")) apply_gravity(L, view, TY_OPTION);
    return lua_settop(L, 2), 1;
}

int ty_open_physics(lua_State *L) {
    lua_newtable(L);
    lua_pushcfunction(L, new_world), lua_setfield(L, -2, "world");
    ty_push_vec3(L, (ty_vec3){0, 0, -9.81}), lua_setfield(L, -2, "EARTH");
    return 1;
}

static int tick(lua_State *L) {
    lua_settop(L, 1);
    ty_require(L, "tycho.world");
    return ty_check_view(L, 2)->paused ? 0 : step_by(L, 2, ty_check_not_negative(L, 1));
}

int ty_open_world(lua_State *L) {
    ty_push_new_world(L)->is_main = true;
    ty_join_stage(L, "physics", tick, NULL);
    return 1;
}

ty_world *ty_main_world(lua_State *L) {
    if (!ty_push_if_loaded(L, "tycho.world")) return NULL;
    const ty_view *view = ty_test_object(L, -1, &TY_WORLD_CLASS);
    lua_pop(L, 1);
    return view ? view->world : NULL;
}
