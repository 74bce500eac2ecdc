#include "core/draw/text.h"

#include "bindings/files/files.h"
#include "bindings/gfx/gfx.h"
#include "bindings/gfx/images.h"
#include "bindings/gfx/readers.h"

typedef struct {
    ty_gfx_handle handle;
    double size;
    bool crisp;
} font_object;

static const ty_class FONT;

static ty_font check_font(lua_State *L, int index) {
    const font_object *font = ty_check_handle(L, index, &FONT);
    return (ty_font){font->handle.resource, font->size, font->crisp};
}

static double check_size(lua_State *L, int index) { return ty_check_range(L, index, 0, TY_FONT_SIZE_LIMIT); }

static int font_size(lua_State *L) { return ty_push_number(L, check_font(L, 1).size); }

static int font_line_height(lua_State *L) { return ty_push_number(L, ty_font_line_height(check_font(L, 1))); }

static int font_release(lua_State *L) { return ty_release_handle(ty_check_object(L, 1, &FONT)), 0; }

static const ty_class FONT = {
    .name = "font",
    .size = sizeof(font_object),
    .user_values = 1,
    .fields = (const ty_field[]){{"size", font_size, NULL}, {"line_height", font_line_height, NULL}, {0}},
    .methods = (const luaL_Reg[]){{"release", font_release}, {0}},
    .metamethods = (const luaL_Reg[]){{"__gc", font_release}, {0}},
    .share = ty_share_handle,
};

static font_object *load_font(lua_State *L, const char *path) {
    ty_gfx_service *gfx = ty_check_gfx(L);
    size_t size;
    const char *bytes = ty_push_file(L, path, &size);
    font_object *font = ty_new_handle(L, &FONT, size);
    ty_face *face;
    const char *reason = gfx->open_face(gfx->self, bytes, size, &face);
    if (reason) ty_error(L, "cannot load the font '%s': %s", path, reason);
    font->handle.resource = face;
    return font;
}

static font_object *push_face(lua_State *L, bool from_file) {
    if (!from_file) {
        font_object *font = ty_new_handle(L, &FONT, 0);
        font->handle.resource = ty_retain(ty_check_gfx(L)->default_face);
        return font;
    }
    ty_path path = ty_check_path(L, 1);
    font_object *font = ty_share_source(L, &FONT, path.text);
    if (font) return font;
    font = load_font(L, path.text);
    ty_remember_source(L, path.text);
    return font;
}

static int gfx_font(lua_State *L) {
    static const char *const keys[] = {"filter", NULL};
    ty_painter *painter = ty_check_gfx(L)->painter;
    lua_settop(L, 3);
    if (lua_isuserdata(L, 1))
        return ty_painter_set_font(ty_check_style_painter(L), check_font(L, 1)), lua_settop(L, 1), 1;
    int size_index = lua_type(L, 1) == LUA_TNUMBER ? 1 : 2;
    double size = lua_isnil(L, size_index) ? TY_FONT_DEFAULT_SIZE : check_size(L, size_index);
    bool crisp = false;
    for (ty_options at = ty_options_at(L, size_index + 1, "gfx.font", keys); ty_next_option(L, &at);)
        crisp = ty_check_filter(L, TY_OPTION) == TY_SAMPLE_NEAREST;
    font_object *font = push_face(L, size_index == 2 && !lua_isnil(L, 1));
    font->size = size;
    font->crisp = crisp;
    if (ty_painter_is_drawing(painter)) ty_painter_set_font(painter, check_font(L, -1));
    return 1;
}

static int reload_font(lua_State *L) {
    const char *path = ty_check_string(L, 1, NULL);
    int count = ty_list_handles(L, &FONT, path), list = lua_gettop(L);
    if (count == 0) return ty_push_boolean(L, false);
    ty_face *face = load_font(L, path)->handle.resource;
    ty_painter *painter = ty_check_gfx(L)->painter;
    for (int i = 1; i <= count; i++) {
        ty_gfx_handle *handle = ty_listed_handle(L, list, i);
        if (!handle) continue;
        ty_font current = painter->state->style.font;
        if (current.face == handle->resource)
            ty_painter_set_font(painter, (ty_font){face, current.size, current.crisp});
        ty_release(handle->resource);
        handle->resource = ty_retain(face);
    }
    return ty_push_boolean(L, true);
}

/* Numbers and math values show as they print. */
static const char *check_words(lua_State *L, size_t *length) {
    int type = lua_type(L, 1);
    if (type != LUA_TSTRING) {
        if (type != LUA_TNUMBER && type != LUA_TBOOLEAN && !ty_kind_of(L, 1)) ty_arg_error(L, 1, "string");
        luaL_tolstring(L, 1, NULL);
        lua_replace(L, 1);
    }
    return lua_tolstring(L, 1, length);
}

static void read_text_options(lua_State *L, int index, const char *function, ty_text *text) {
    enum { ALIGN, COLOR, SIZE, FONT_KEY, WRAP, VALIGN, LINE_HEIGHT };
    static const char *const keys[] = {"align", "color",  "size",        "font",
                                       "wrap",  "valign", "line_height", NULL};
    static const char *const aligns[] = {"left", "center", "right", NULL};
    static const char *const valigns[] = {"top", "middle", "bottom", "baseline", NULL};
    double size = -1;
    for (ty_options at = ty_options_at(L, index, function, keys); ty_next_option(L, &at);) {
        switch (at.key) {
        case ALIGN: text->align = (ty_align)ty_check_choice(L, TY_OPTION, aligns); break;
        case COLOR: text->color = ty_check_color(L, TY_OPTION); break;
        case SIZE: size = check_size(L, TY_OPTION); break;
        case FONT_KEY: text->font = check_font(L, TY_OPTION); break;
        case WRAP: text->wrap = ty_check_positive(L, TY_OPTION); break;
        case VALIGN: text->valign = (ty_valign)ty_check_choice(L, TY_OPTION, valigns); break;
        default: text->spacing = ty_check_not_negative(L, TY_OPTION);
        }
    }
    if (size >= 0) text->font.size = size;
}

static int gfx_text(lua_State *L) {
    size_t length;
    const char *words = check_words(L, &length);
    ty_painter *painter = ty_own_painter(L);
    ty_text text = ty_text_defaults(painter, words, length);
    int index = 2;
    ty_vec3 at = ty_read_point(L, &index, painter->state->view);
    read_text_options(L, index, "gfx.text", &text);
    return ty_check_drawn(L, ty_draw_text(painter, &text, at));
}

static int gfx_text_size(lua_State *L) {
    size_t length;
    const char *words = check_words(L, &length);
    ty_text text = ty_text_defaults(ty_check_gfx(L)->painter, words, length);
    read_text_options(L, 2, "gfx.text_size", &text);
    ty_text_size size = ty_text_measure(&text);
    return ty_push_number(L, size.width) + ty_push_number(L, size.height) +
           ty_push_integer(L, (lua_Integer)size.lines);
}

void ty_open_gfx_text(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"font", gfx_font}, {"text", gfx_text}, {"text_size", gfx_text_size}, {0}};
    ty_add_gfx_functions(L, functions);
    ty_on_file_change(L, reload_font);
}
