/* A world as Lua sees it, and its handles to bodies: what the files of this folder share. */
#pragma once

#include "bindings/object.h"
#include "bindings/owner.h"
#include "bindings/physics/physics.h"
#include "bindings/values.h"

enum { TY_CLAIM_LISTS = 61 };

/* The userdata of a world. */
typedef struct {
    ty_world *world; /* NULL once it is closed */
    ty_context *context;
    ty_owned link;
    struct ty_claim *claims[TY_CLAIM_LISTS]; /* by a hash of the owner */
    TY_LIST(struct ty_claim *) counted;      /* by slot */
    uint32_t last_number;
    ty_body_list found;
    size_t charged;
    size_t retired;
    size_t unfiled; /* bodies that were added, and may not have their handles yet */
    bool had_retired, has_listeners, paused, is_main;
} ty_view;

/* The user values of a world. Handles of removed bodies are kept for two steps, as events may name them. */
enum { TY_HANDLES = 1, TY_DATA, TY_LISTENERS, TY_TRIANGLES, TY_RETIRED, TY_RETIRED_BEFORE };

/* The userdata of a body. Its user value is its world, or once it is retired a table of what remains. */
typedef struct {
    ty_view *view;
    ty_body_id id;
} ty_body_handle;

/* The world and the id of a checked handle, as the core's functions take them. */
#define TY_BODY(handle) (handle)->view->world, (handle)->id

/* False once the body is removed or its world is closed. */
static inline bool ty_is_live(const ty_body_handle *body) {
    return body->view->world && ty_body_exists(TY_BODY(body));
}

enum { TY_LAST_WORLD = 1, TY_LAST_POSITION, TY_LAST_TAG };

extern const ty_class TY_WORLD_CLASS, TY_BODY_CLASS;

/* view.c */
ty_view *ty_push_new_world(lua_State *L);
ty_view *ty_check_view(lua_State *L, int index);
int ty_close_view(lua_State *L);
ty_status ty_add_owned_body(lua_State *L, ty_view *view, ty_body_options *options, ty_body_id *out);
void ty_recount_body(ty_view *view, ty_body_id id);
void ty_uncount_body(ty_view *view, uint32_t slot);
void ty_charge_world(lua_State *L, ty_view *view);

/* Anything that allocates may run a finalizer that closes the view, so ask for its world afterwards. */
static inline ty_world *ty_world_of(lua_State *L, const ty_view *view) {
    if (!view->world) ty_fail(L, "the world has been closed");
    return view->world;
}

/* handles.c. `world` is an absolute stack index. */
void ty_push_body(lua_State *L, int world, ty_body_id id); /* nil for {0} */
ty_body_handle *ty_check_body(lua_State *L, int index);    /* of a body that is not removed */
ty_body_id ty_check_body_in(lua_State *L, int index, const ty_view *view);
int ty_push_world_of(lua_State *L, int body); /* returns the index of what it pushed */
void ty_remove_and_retire(lua_State *L, int world, ty_body_id id);
void ty_clear_and_retire(lua_State *L, int world);
void ty_retire_after_step(lua_State *L, int world);
int ty_push_remains(lua_State *L, int body, int what);

/* properties.c */
int ty_add_body(lua_State *L);
void ty_read_body(lua_State *L, int index, ty_body_options *out);
int ty_get_body_property(lua_State *L);
int ty_set_body_property(lua_State *L);
uint32_t ty_check_layers(lua_State *L, int index);

/* shapes.c. A shape with geometry lives in a value left on the stack, and any other in `simple`. A wall also
 * gives its middle. The others work on the body at 1. */
extern const char *const TY_SHAPE_NAMES[];
ty_shape *ty_check_shape(lua_State *L, int index, ty_shape_kind kind, ty_shape *simple, ty_vec3 *middle);
int ty_push_shape(lua_State *L, ty_shape_kind kind); /* nothing if it has another */
int ty_push_body_triangles(lua_State *L);
void ty_forget_triangles(lua_State *L);

/* hits.c */
typedef struct {
    double distance;
    ty_vec3 point, normal;
} ty_hit_place;

static inline ty_hit_place ty_place_of(const ty_hit *hit) {
    return (ty_hit_place){hit->distance, hit->point, hit->normal};
}

int ty_push_hit(lua_State *L, int world, const ty_hit *hit); /* nil for a miss */
void ty_wrap_hit(lua_State *L, ty_hit_place place);          /* in place of its body, which is on top */

/* moves.c: gives bodies their methods that move at once. */
void ty_open_moves(lua_State *L);

/* events.c */
int ty_list_events(lua_State *L);
int ty_listen(lua_State *L);
void ty_deliver_events(lua_State *L, int world);

/* body.c: as ty_check_status, naming the limit that was passed. */
int ty_check_limit(lua_State *L, ty_status status, const char *limit);

#define TY_POSITION_LIMIT "positions must be within 1e9 metres of the origin"
#define TY_SPEED_LIMIT "speeds must be within 1e9 metres a second"
