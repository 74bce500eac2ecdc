#include "core/draw/sprites.h"

#include "bindings/gfx/gfx.h"
#include "bindings/gfx/images.h"
#include "bindings/gfx/readers.h"

enum { FRAME, ROTATION, ORIGIN, SIZE, SCALE, COLOR, FLIP_X, FLIP_Y, REGION };
static const char *const KEYS[] = {"frame", "rotation", "origin", "size",   "scale",
                                   "color", "flip_x",   "flip_y", "region", NULL};

/* Options whose meaning hangs on the region, which may come after them. */
typedef struct {
    ty_vec2 anchor; /* the origin, as a fraction of the region */
    bool only_width, has_frame, has_region;
} pending;

static ty_vec2 frame_size_of(lua_State *L, const ty_image_object *object) {
    if (object->frame_size.x == 0) ty_fail(L, "the image has no frames; load it with a frame_size");
    return object->frame_size;
}

static ty_rect check_frame(lua_State *L, const ty_image_object *object) {
    ty_vec2 size = frame_size_of(L, object);
    lua_Integer frame = ty_check_integer(L, TY_OPTION, 1, ty_sheet_frames(object->handle.resource, size));
    return ty_sheet_frame(object->handle.resource, size, (int)frame - 1);
}

static ty_rect check_region(lua_State *L, const ty_image *image) {
    ty_rect region = ty_check_rect(L, TY_OPTION);
    if (region.x < 0 || region.y < 0 || region.x + region.width > image->width + 1e-6 ||
        region.y + region.height > image->height + 1e-6)
        ty_fail(L, "the region reaches outside the picture, which is %d by %d", image->width, image->height);
    return region;
}

static void read_origin(lua_State *L, ty_sprite *sprite, pending *later) {
    static const char *const names[] = {"center", "bottom", NULL};
    if (lua_type(L, TY_OPTION) == LUA_TSTRING)
        later->anchor = (ty_vec2){0.5, ty_check_choice(L, TY_OPTION, names) ? 1 : 0.5};
    else
        sprite->origin = ty_check_pair(L, TY_OPTION);
}

static void read_option(lua_State *L, int key, const ty_image_object *object, ty_sprite *sprite,
                        pending *later) {
    switch (key) {
    case FRAME: sprite->region = check_frame(L, object), later->has_frame = true; break;
    case REGION: sprite->region = check_region(L, sprite->image), later->has_region = true; break;
    case ROTATION: sprite->rotation = ty_check_finite(L, TY_OPTION); break;
    case ORIGIN: read_origin(L, sprite, later); break;
    case SCALE: sprite->scale = ty_check_pair_or_number(L, TY_OPTION); break;
    case COLOR: sprite->color = ty_check_color(L, TY_OPTION); break;
    case FLIP_X: sprite->flip_x = ty_check_boolean(L, TY_OPTION); break;
    case FLIP_Y: sprite->flip_y = ty_check_boolean(L, TY_OPTION); break;
    default:
        sprite->size = ty_check_pair_or_number(L, TY_OPTION);
        sprite->sized = true;
        later->only_width = lua_type(L, TY_OPTION) == LUA_TNUMBER;
    }
}

static bool read_array_option(lua_State *L, int key, ty_sprite_crowd *crowd, pending *later) {
    size_t count = crowd->count;
    switch (key) {
    case FRAME: return later->has_frame = ty_to_lanes_of(L, TY_OPTION, TY_OF_NUMBER, count, &crowd->frames);
    case ROTATION: return ty_to_lanes_of(L, TY_OPTION, TY_OF_NUMBER, count, &crowd->rotations);
    case SIZE: return ty_to_lanes_of(L, TY_OPTION, TY_OF_NUMBER | TY_OF_VEC2, count, &crowd->sizes);
    case SCALE: return ty_to_lanes_of(L, TY_OPTION, TY_OF_NUMBER | TY_OF_VEC2, count, &crowd->scales);
    case COLOR: return ty_to_lanes_of(L, TY_OPTION, TY_OF_VEC3 | TY_OF_VEC4, count, &crowd->colors);
    default: return false;
    }
}

/* `crowd` is NULL for a single sprite. */
static inline void read_sprite(lua_State *L, const ty_painter *painter, const ty_image_object *object,
                               ty_options at, ty_sprite *sprite, ty_sprite_crowd *crowd) {

    ty_sprite_init(sprite, painter, object->handle.resource, object->sampling);
    if (object->frame_size.x) sprite->region = (ty_rect){0, 0, object->frame_size.x, object->frame_size.y};
    pending later = {0};
    while (ty_next_option(L, &at))
        if (!crowd || !read_array_option(L, at.key, crowd, &later))
            read_option(L, at.key, object, sprite, &later);
    if (later.has_frame && later.has_region) ty_fail(L, "give a frame or a region, not both");
    if (later.has_frame) frame_size_of(L, object);
    ty_vec2 pixels = {sprite->region.width, sprite->region.height};
    if (later.anchor.x) sprite->origin = ty_vec2_mul(later.anchor, pixels);
    if (later.only_width) sprite->size.y *= pixels.y / pixels.x;
}

static int draw_sprite(lua_State *L, ty_painter *painter, const ty_image_object *object, const ty_vec3 *at,
                       int index) {
    ty_sprite sprite;
    ty_options options = ty_options_at(L, index, "gfx.sprite", KEYS);
    read_sprite(L, painter, object, options, &sprite, NULL);
    ty_check_drawn(L, ty_draw_sprite(painter, &sprite, *at, object));
    painter->repeated_is_plain = !options.table;
    return 0;
}

static int gfx_sprite(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    const void *name = lua_touserdata(L, 1);
    if (!name) ty_arg_error(L, 1, "image");
    int index = 2;
    ty_vec3 at = ty_read_point(L, &index, painter->state->view);
    bool plain = lua_gettop(L) < index;
    bool repeated = name == painter->repeated_sprite;
    if (repeated && plain && painter->repeated_is_plain)
        return ty_check_drawn(L, ty_repeat_sprite(painter, at));
    return draw_sprite(L, painter, repeated ? name : ty_check_image_to_draw(L, 1, painter->state->target),
                       &at, index);
}

static int gfx_sprites(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    ty_sprite sprite;
    ty_sprite_crowd crowd = {0};
    const ty_image_object *object = ty_check_image_to_draw(L, 1, painter->state->target);
    crowd.count = ty_check_positions(L, 2, &crowd.positions);
    read_sprite(L, painter, object, ty_options_at(L, 3, "gfx.sprites", KEYS), &sprite, &crowd);
    return ty_check_drawn(L, ty_draw_sprites(painter, &sprite, &crowd));
}

void ty_open_gfx_sprites(lua_State *L) {
    ty_add_gfx_functions(L, (const luaL_Reg[]){{"sprite", gfx_sprite}, {"sprites", gfx_sprites}, {0}});
}
