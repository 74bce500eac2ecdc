#include "bindings/gfx/images.h"

#include "bindings/files/files.h"
#include "bindings/gfx/gfx.h"
#include "bindings/gfx/readers.h"
#include "core/draw/sprites.h"

static const ty_class IMAGE, CANVAS;

ty_image_object *ty_test_image(lua_State *L, int index) {
    ty_image_object *object = ty_test_object(L, index, &IMAGE);
    return object ? object : ty_test_object(L, index, &CANVAS);
}

ty_image_object *ty_check_image(lua_State *L, int index) {
    ty_image_object *object = ty_test_image(L, index);
    if (object && object->handle.resource) return object;
    return ty_check_handle(L, index, ty_test_object(L, index, &CANVAS) ? &CANVAS : &IMAGE);
}

ty_image_object *ty_check_image_to_draw(lua_State *L, int index, const ty_image *target) {
    ty_image_object *object = ty_check_image(L, index);
    if (object->handle.resource == target) ty_fail(L, "a canvas cannot be drawn on itself");
    return object;
}

int ty_check_filter(lua_State *L, int index) {
    return ty_check_choice(L, index, (const char *const[]){"linear", "nearest", NULL}) ? TY_SAMPLE_NEAREST
                                                                                       : 0;
}

static size_t bytes_of(int width, int height) { return (size_t)width * (size_t)height * sizeof(ty_color); }

static ty_image *check_pixels(lua_State *L) { return ty_check_image(L, 1)->handle.resource; }

static int image_width(lua_State *L) { return ty_push_integer(L, check_pixels(L)->width); }

static int image_height(lua_State *L) { return ty_push_integer(L, check_pixels(L)->height); }

static int image_size(lua_State *L) {
    const ty_image *image = check_pixels(L);
    return ty_push_vec2(L, (ty_vec2){image->width, image->height});
}

static int image_frames(lua_State *L) {
    const ty_image_object *object = ty_check_image(L, 1);
    return ty_push_integer(
        L, object->frame_size.x ? ty_sheet_frames(object->handle.resource, object->frame_size) : 1);
}

static ty_vec2 read_pixel(lua_State *L, int *index, const ty_image *image) {
    ty_vec2 at = ty_vec2_floor(ty_read_pair(L, index, TY_VIEW_TOP));
    if (at.x < 0 || at.y < 0 || at.x >= image->width || at.y >= image->height)
        ty_fail(L, "pixel (%f, %f) is outside the picture, which goes from (0, 0) to (%d, %d)", at.x, at.y,
                image->width - 1, image->height - 1);
    return at;
}

static int image_get_pixel(lua_State *L) {
    ty_image *image = check_pixels(L);
    ty_vec2 at = read_pixel(L, &(int){2}, image);
    ty_color color;
    if (ty_image_is_canvas(image)) {
        ty_gfx_service *gfx = ty_check_gfx(L);
        const char *reason = gfx->read_canvas(gfx->self, image, (int)at.x, (int)at.y, &color);
        if (reason) ty_fail(L, "%s", reason);
    } else {
        color = ty_image_pixel(image, (int)at.x, (int)at.y);
    }
    return ty_push_number(L, color.r / 255.0) + ty_push_number(L, color.g / 255.0) +
           ty_push_number(L, color.b / 255.0) + ty_push_number(L, color.a / 255.0);
}

static int image_set_pixel(lua_State *L) {
    ty_image_object *object = ty_check_handle(L, 1, &IMAGE);
    ty_image *image = object->handle.resource;
    if (!object->edited ||
        !object->handle.charged) { /* from now on its pixels are its own, and not its file's */
        ty_forget_source(L, 1);
        ty_recharge_handle(L, &object->handle, bytes_of(image->width, image->height));
        object->edited = true;
        image = check_pixels(L);
    }
    int index = 2;
    ty_vec2 at = read_pixel(L, &index, image);
    ty_color color = ty_check_color_arguments(L, index);
    /* Its shaders let go meanwhile, so that they see the change and are no reason for a copy. */
    bool is_shared = image->resource.references > 1;
    if (is_shared) ty_swap_shader_image(L, 1, image, NULL);
    ty_status status = ty_image_set_pixel(&image, (int)at.x, (int)at.y, color);
    if (is_shared) ty_swap_shader_image(L, 1, NULL, image);
    if (image != object->handle.resource) ty_forget_repeated_sprite(&object->handle);
    object->handle.resource = image;
    return ty_check_status(L, status);
}

static int image_save(lua_State *L) {
    ty_gfx_service *gfx = ty_check_gfx(L);
    const char *path = ty_check_string(L, 2, NULL);
    if (ty_context_of(L)->account) ty_fail(L, "a mod may not write files");
    const char *reason = gfx->save_image(gfx->self, check_pixels(L), path);
    if (reason) ty_fail(L, "cannot write %s: %s", path, reason);
    return 0;
}

static int image_release(lua_State *L) {
    ty_image_object *object = ty_test_image(L, 1);
    if (!object) ty_arg_error(L, 1, "image");
    ty_release_handle(&object->handle);
    return 0;
}

static int canvas_draw(lua_State *L) {
    ty_gfx_service *gfx = ty_check_gfx(L);
    ty_check_type(L, 2, LUA_TFUNCTION);
    ty_open_paint_scope(L, gfx->painter);
    ty_image *canvas = ((ty_gfx_handle *)ty_check_handle(L, 1, &CANVAS))->resource;
    ty_style style = gfx->painter->stack[0].style;
    style.shader = NULL;
    ty_painter_set_style(gfx->painter, style);
    ty_painter_set_target(gfx->painter, canvas, canvas->width, canvas->height, 1);
    ty_call_in_paint_scope(L, gfx->painter);
    const char *reason = ty_painter_is_drawing(gfx->painter) ? NULL : gfx->flush(gfx->self);
    if (reason) ty_fail(L, "%s", reason);
    return 0;
}

static const ty_field FIELDS[] = {{"width", image_width, NULL},
                                  {"height", image_height, NULL},
                                  {"size", image_size, NULL},
                                  {"frames", image_frames, NULL},
                                  {0}};
static const luaL_Reg METAMETHODS[] = {{"__gc", image_release}, {0}};

static const ty_class IMAGE = {
    .name = "image",
    .size = sizeof(ty_image_object),
    .user_values = TY_IMAGE_SHADERS,
    .fields = FIELDS,
    .methods = (const luaL_Reg[]){{"get_pixel", image_get_pixel},
                                  {"set_pixel", image_set_pixel},
                                  {"save", image_save},
                                  {"release", image_release},
                                  {0}},
    .metamethods = METAMETHODS,
    .share = ty_share_handle,
};

static const ty_class CANVAS = {
    .name = "canvas",
    .size = sizeof(ty_image_object),
    .user_values = TY_IMAGE_SHADERS,
    .fields = FIELDS,
    .methods = (const luaL_Reg[]){{"get_pixel", image_get_pixel},
                                  {"draw", canvas_draw},
                                  {"save", image_save},
                                  {"release", image_release},
                                  {0}},
    .metamethods = METAMETHODS,
    .share = ty_share_handle,
};

typedef struct {
    int sampling;
    ty_vec2 frame_size;
    bool antialias;
} image_options;

static ty_vec2 check_frame_size(lua_State *L) {
    ty_vec2 size = ty_check_pair_or_number(L, TY_OPTION);
    if (size.x < 1 || size.y < 1) ty_arg_error(L, TY_OPTION, "size of 1 pixel or more");
    return size;
}

static image_options check_image_options(lua_State *L, int index, bool canvas) {
    enum { ANTIALIAS, FILTER, FRAME_SIZE, MIPMAPS };
    static const char *const keys[] = {"antialias", "filter", "frame_size", "mipmaps", NULL};
    image_options options = {0};
    ty_options at = ty_options_at(L, index, canvas ? "gfx.canvas" : "gfx.image", keys + !canvas);
    while (ty_next_option(L, &at)) {
        switch (at.key + !canvas) {
        case ANTIALIAS: options.antialias = ty_check_boolean(L, TY_OPTION); break;
        case FILTER: options.sampling |= ty_check_filter(L, TY_OPTION); break;
        case FRAME_SIZE: options.frame_size = check_frame_size(L); break;
        default: options.sampling |= ty_check_boolean(L, TY_OPTION) ? TY_SAMPLE_MIPMAPS : 0;
        }
    }
    return options;
}

static int finish(lua_State *L, ty_image_object *object, image_options options) {
    const ty_image *image = object->handle.resource;
    if (options.frame_size.x > image->width || options.frame_size.y > image->height)
        ty_fail(L, "frame_size is larger than the picture, which is %d by %d", image->width, image->height);
    object->sampling = options.sampling;
    object->frame_size = options.frame_size;
    return 1;
}

static ty_image_object *load_image(lua_State *L, const char *path) {
    ty_gfx_service *gfx = ty_check_gfx(L);
    size_t size;
    const char *bytes = ty_push_file(L, path, &size);
    int width, height;
    ty_image *image;
    const char *reason = gfx->measure_image(bytes, size, &width, &height);
    ty_image_object *object = reason ? NULL : ty_new_handle(L, &IMAGE, bytes_of(width, height));
    if (object) reason = gfx->decode_image(bytes, size, &image);
    if (!object || reason) ty_error(L, "cannot load the picture '%s': %s", path, reason);
    object->handle.resource = image;
    return object;
}

static ty_image_object *push_blank(lua_State *L, ty_image_kind kind, ty_vec2 size) {
    size = ty_vec2_ceil(size);
    if (size.x < 1 || size.y < 1 || size.x > TY_IMAGE_SIDE_LIMIT || size.y > TY_IMAGE_SIDE_LIMIT)
        ty_fail(L, "each side must be from 1 to the limit of %d pixels, got %f by %f", TY_IMAGE_SIDE_LIMIT,
                size.x, size.y);
    size_t layers = kind == TY_IMAGE_SMOOTH_CANVAS ? 9 : 1; /* four samples each of colour and depth */
    ty_image_object *object = ty_new_handle(L, kind == TY_IMAGE_COLOR ? &IMAGE : &CANVAS,
                                            layers * bytes_of((int)size.x, (int)size.y));
    ty_image *image;
    ty_check_status(L, ty_image_create(kind, (int)size.x, (int)size.y, &image));
    object->handle.resource = image;
    object->edited = true;
    return object;
}

static int gfx_image(lua_State *L) {
    if (lua_type(L, 1) == LUA_TNUMBER || ty_kind_of(L, 1)) {
        int index = 1;
        ty_vec2 size = ty_read_pair(L, &index, TY_VIEW_TOP);
        image_options options = check_image_options(L, index, false);
        return finish(L, push_blank(L, TY_IMAGE_COLOR, size), options);
    }
    ty_path path = ty_check_path(L, 1);
    image_options options = check_image_options(L, 2, false);
    ty_image_object *object = ty_share_source(L, &IMAGE, path.text);
    if (!object) {
        object = load_image(L, path.text);
        ty_remember_source(L, path.text);
    }
    return finish(L, object, options);
}

static int gfx_canvas(lua_State *L) {
    ty_gfx_service *gfx = ty_check_gfx(L);
    const ty_paint_state *screen = gfx->painter->stack;
    int index = 1;
    bool sized = !lua_isnoneornil(L, 1) && !lua_istable(L, 1);
    ty_vec2 size = sized ? ty_read_pair(L, &index, TY_VIEW_TOP) : (ty_vec2){screen->width, screen->height};
    image_options options = check_image_options(L, sized || lua_istable(L, 1) ? index : 3, true);
    ty_image_object *object =
        push_blank(L, options.antialias ? TY_IMAGE_SMOOTH_CANVAS : TY_IMAGE_CANVAS, size);
    ty_count(ty_current_owner(L), &object->handle.owned, TY_USE_CANVASES, 0);
    const char *reason = gfx->prepare_canvas(gfx->self, object->handle.resource);
    if (reason) ty_fail(L, "%s", reason);
    return finish(L, object, options);
}

static int reload_image(lua_State *L) {
    const char *path = ty_check_string(L, 1, NULL);
    int count = ty_list_handles(L, &IMAGE, path), list = lua_gettop(L);
    if (count == 0) return ty_push_boolean(L, false);
    ty_image *image = load_image(L, path)->handle.resource;
    for (int i = 1; i <= count; i++) {
        ty_image_object *object = ty_listed_handle(L, list, i);
        if (!object) continue;
        ty_image *old = object->handle.resource;
        object->handle.resource = ty_retain(image);
        object->frame_size = ty_vec2_min(object->frame_size, (ty_vec2){image->width, image->height});
        lua_rawgeti(L, list, i);
        ty_swap_shader_image(L, -1, old, image);
        lua_pop(L, 1);
        ty_release(old);
    }
    return ty_push_boolean(L, true);
}

void ty_open_gfx_images(lua_State *L) {
    ty_add_gfx_functions(L, (const luaL_Reg[]){{"image", gfx_image}, {"canvas", gfx_canvas}, {0}});
    ty_on_file_change(L, reload_image);
}
