#include <ctype.h>
#include <string.h>

#include "bindings/files/files.h"
#include "bindings/gfx/gfx.h"
#include "bindings/gfx/images.h"
#include "bindings/gfx/readers.h"

enum { SOURCE_LIMIT = 1 << 20, COMPILED_BYTES = 1 << 18 };

enum { IMAGES = 1 }; /* the user value: a table of the images that it was given, by uniform */

static const ty_class SHADER;

static ty_shader *check_shader(lua_State *L, int index) {
    return ((ty_gfx_handle *)ty_check_handle(L, index, &SHADER))->resource;
}

static bool is_name_character(char c) { return isalnum((unsigned char)c) || c == '_'; }

/* A compiler drops uniforms that change nothing, as many do while a shader is being written. */
static bool source_mentions(const char *source, const char *name) {
    for (const char *at = source; *name && (at = strstr(at, name)); at++)
        if ((at == source || !is_name_character(at[-1])) && !is_name_character(at[strlen(name)])) return true;
    return false;
}

static _Noreturn void unknown_uniform(lua_State *L, const ty_shader *shader) {
    lua_newtable(L);
    for (int i = 0; i < shader->uniform_count; i++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, shader->uniforms[i].name);
    }
    ty_unknown_error(L, "uniform", 2, -1);
}

static const char *type_of(const ty_uniform *uniform) {
    static const char *const reals[] = {"number", "vec2", "vec3 or colour", "vec4 or colour"};
    static const char *const wholes[] = {"whole number", "ivec2", "ivec3"};
    switch (uniform->kind) {
    case TY_UNIFORM_FLOAT: return reals[uniform->words - 1];
    case TY_UNIFORM_INT: return wholes[uniform->words - 1];
    case TY_UNIFORM_BOOL: return "boolean";
    default: return uniform->words == 9 ? "mat3" : "mat4";
    }
}

static bool to_reals(lua_State *L, int index, int count, ty_uniform_word *words) {
    static const ty_kind kinds[] = {[2] = TY_VEC2, [3] = TY_VEC3, [4] = TY_VEC4};
    double parts[4] = {lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : 0};
    const void *vector = count > 1 ? ty_test_value(L, index, kinds[count], 0) : NULL;
    if (vector) {
        memcpy(parts, vector, (size_t)count * sizeof *parts);
    } else if (count > 2 && lua_type(L, index) == LUA_TSTRING) {
        ty_color color = ty_check_color(L, index);
        memcpy(parts, (double[]){color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0},
               sizeof parts);
    } else if (count > 1 || lua_type(L, index) != LUA_TNUMBER) {
        return false;
    }
    for (int i = 0; i < count; i++) words[i].real = (float)parts[i];
    return true;
}

static bool to_wholes(lua_State *L, int index, int count, ty_uniform_word *words) {
    ty_vec3 parts = {lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : 0.5, 0, 0};
    bool vector = ty_kind_of(L, index) == (count == 2 ? TY_IVEC2 : TY_IVEC3);
    if (count > 1 ? !vector || !ty_to_view_point(L, index, TY_VIEW_TOP, &parts) : parts.x != floor(parts.x))
        return false;
    for (int i = 0; i < count; i++)
        words[i].whole = (int32_t)ty_clamp(ty_vec3_at(parts, i), INT32_MIN, INT32_MAX);
    return true;
}

static bool to_matrix(lua_State *L, int index, int side, ty_uniform_word *words) {
    const ty_mat3 *small = side == 3 ? ty_test_mat3(L, index) : NULL;
    const ty_mat4 *large = side == 4 ? ty_test_mat4(L, index) : NULL;
    if (!small && !large) return false;
    ty_mat4 matrix = large ? *large : ty_mat3_to_mat4(*small);
    for (int i = 0; i < side * side; i++) words[i].real = (float)matrix.m[i % side][i / side];
    return true;
}

static void set_element(lua_State *L, int index, ty_shader *shader, const ty_uniform *uniform, int element) {
    ty_uniform_word words[16] = {{.whole = lua_toboolean(L, index)}};
    bool fits = uniform->kind == TY_UNIFORM_FLOAT    ? to_reals(L, index, uniform->words, words)
                : uniform->kind == TY_UNIFORM_INT    ? to_wholes(L, index, uniform->words, words)
                : uniform->kind == TY_UNIFORM_MATRIX ? to_matrix(L, index, uniform->words == 9 ? 3 : 4, words)
                                                     : lua_isboolean(L, index);
    if (!fits) {
        const char *name = lua_tostring(L, 2), *type = type_of(uniform);
        ty_fail(L, "uniform '%s' takes a %s, got %s", name, type, ty_describe(L, index));
    }
    ty_check_status(L, ty_shader_set(shader, uniform, element, words));
}

static void push_kept_table(lua_State *L, int object, int value, const char *weakness) {
    if (lua_getiuservalue(L, object, value) == LUA_TTABLE) return;
    lua_pop(L, 1);
    ty_push_weak_table(L, weakness);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, object, value);
}

/* The shader at 1 and the image at 3 note each other, for ty_swap_shader_image. */
static void note_image(lua_State *L) {
    push_kept_table(L, 1, IMAGES, "");
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 3);
    lua_rawset(L, -3);
    push_kept_table(L, 3, TY_IMAGE_SHADERS, "k");
    lua_pushvalue(L, 1);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 2);
}

/* For the shader on top. */
static void swap_image(lua_State *L, int index, const ty_image *old, ty_image *image) {
    ty_shader *shader = ((ty_gfx_handle *)lua_touserdata(L, -1))->resource;
    lua_getiuservalue(L, -1, IMAGES);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const ty_uniform *uniform =
            shader && lua_rawequal(L, -1, index) ? ty_shader_find(shader, lua_tostring(L, -2)) : NULL;
        if (uniform && uniform->kind == TY_UNIFORM_IMAGE && shader->values->images[uniform->offset] == old)
            ty_shader_set_image(shader, uniform, image, shader->values->sampling[uniform->offset]);
    }
    lua_pop(L, 1);
}

void ty_swap_shader_image(lua_State *L, int index, const ty_image *old, ty_image *image) {
    index = lua_absindex(L, index);
    if (lua_getiuservalue(L, index, TY_IMAGE_SHADERS) == LUA_TTABLE) {
        ty_forget_repeated_sprite(lua_touserdata(L, index));
        for (lua_pushnil(L); lua_next(L, -2);) {
            lua_pop(L, 1);
            swap_image(L, index, old, image);
        }
    }
    lua_pop(L, 1);
}

static int shader_set(lua_State *L) {
    check_shader(L, 1);
    const char *name = ty_check_string(L, 2, NULL);
    if (ty_test_image(L, 3)) note_image(L);
    ty_shader *shader = check_shader(L, 1); /* a finalizer may have released it */
    const ty_uniform *uniform = ty_shader_find(shader, name);
    lua_settop(L, 3);
    if (!uniform && source_mentions(shader->source, name)) return 0;
    if (!uniform) unknown_uniform(L, shader);
    ty_painter_change(ty_check_gfx(L)->painter);
    if (uniform->kind == TY_UNIFORM_IMAGE) {
        const ty_image_object *image = ty_check_image(L, 3);
        return ty_check_status(L,
                               ty_shader_set_image(shader, uniform, image->handle.resource, image->sampling));
    }
    if (!lua_istable(L, 3)) return set_element(L, 3, shader, uniform, 0), 0;
    ty_look_through(L, 3);
    /* A longer list is no mistake: the compiler drops unused elements from an array's end. */
    for (int i = 0; i < uniform->length && lua_rawgeti(L, 3, i + 1) != LUA_TNIL; i++, lua_pop(L, 1))
        set_element(L, 4, shader, uniform, i);
    return 0;
}

static int shader_draw(lua_State *L) {
    ty_painter *painter = ty_check_painter(L);
    ty_check_type(L, 2, LUA_TFUNCTION);
    ty_open_paint_scope(L, painter);
    ty_painter_set_shader(painter, check_shader(L, 1));
    ty_call_in_paint_scope(L, painter);
    return 0;
}

static int shader_release(lua_State *L) { return ty_release_handle(ty_check_object(L, 1, &SHADER)), 0; }

static const ty_class SHADER = {
    .name = "shader",
    .size = sizeof(ty_gfx_handle),
    .user_values = IMAGES,

    .methods =
        (const luaL_Reg[]){{"set", shader_set}, {"draw", shader_draw}, {"release", shader_release}, {0}},
    .metamethods = (const luaL_Reg[]){{"__gc", shader_release}, {0}},
    .share = ty_share_handle,
};

/* Pushes a shader made from the string on top. */
static ty_gfx_handle *compile(lua_State *L, const char *name) {
    ty_gfx_service *gfx = ty_check_gfx(L);
    size_t size;
    const char *source = lua_tolstring(L, -1, &size);
    if (size > SOURCE_LIMIT) ty_error(L, "cannot compile %s: it is past the limit of 1 MiB", name);
    if (strlen(source) != size)
        ty_error(L, "cannot compile %s: it is not UTF-8 text; save it as UTF-8", name);
    ty_gfx_handle *handle = ty_new_handle(L, &SHADER, COMPILED_BYTES);
    ty_count(ty_current_owner(L), &handle->owned, TY_USE_SHADERS, 0);
    ty_shader *shader;
    const char *reason = gfx->compile_shader(gfx->self, name, source, &shader);
    if (reason) ty_error(L, "cannot compile the shader:\n%s", reason);
    handle->resource = shader;
    return handle;
}

static void push_new_shader(lua_State *L) {
    if (strpbrk(ty_check_string(L, 1, NULL), "{;\n")) {
        compile(L, "shader");
        return;
    }
    ty_path path = ty_check_path(L, 1);
    ty_push_file(L, path.text, NULL);
    compile(L, path.text);
    ty_remember_source(L, path.text);
}

static int gfx_shader(lua_State *L) {
    lua_settop(L, 1);
    if (lua_type(L, 1) == LUA_TSTRING)
        push_new_shader(L);
    else
        ty_painter_set_shader(ty_check_style_painter(L), lua_isnil(L, 1) ? NULL : check_shader(L, 1));
    return 1;
}

static int reload_shader(lua_State *L) {
    const char *path = ty_check_string(L, 1, NULL);
    int count = ty_list_handles(L, &SHADER, path), list = lua_gettop(L);
    for (int i = 1; i <= count; i++, lua_settop(L, list)) {
        ty_push_file(L, path, NULL);
        ty_gfx_handle *fresh = compile(L, path), *handle = ty_listed_handle(L, list, i);
        if (!handle) continue;
        ty_shader *old = handle->resource;
        ty_painter *painter = ty_check_gfx(L)->painter;
        ty_shader_inherit(fresh->resource, old);
        if (painter->state->style.shader == old) ty_painter_set_shader(painter, fresh->resource);
        handle->resource = fresh->resource;
        fresh->resource = old;
        ty_release_handle(fresh);
    }
    return ty_push_boolean(L, count > 0);
}

void ty_open_gfx_shaders(lua_State *L) {
    ty_add_gfx_functions(L, (const luaL_Reg[]){{"shader", gfx_shader}, {0}});
    ty_on_file_change(L, reload_shader);
}
