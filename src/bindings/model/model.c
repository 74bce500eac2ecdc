#include "bindings/model/model.h"

#include <string.h>

#include "bindings/gfx/gfx.h"
#include "bindings/gfx/handle.h"
#include "bindings/kernel/array.h"
#include "bindings/model/service.h"

/* User values, after the handle's own. Each Lua state that holds a model has its own copies of these. */
enum { SKELETON = 2, CLIPS };

static const ty_class MODEL;

ty_model *ty_check_model(lua_State *L, int index) {
    return ((ty_gfx_handle *)ty_check_handle(L, index, &MODEL))->resource;
}

ty_hierarchy *ty_check_model_pose(lua_State *L, int index, int model) {
    lua_getiuservalue(L, model, SKELETON);
    const ty_skeleton *skeleton = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return ty_check_pose(L, index, skeleton, "model");
}

/* False, with nothing pushed, for an empty one. */
static bool push_name(lua_State *L, int model, uint32_t name) {
    const char *text = ty_check_model(L, model)->data.bytes.items + name;
    return *text && lua_pushstring(L, text);
}

static void push_skeleton(lua_State *L, int model) {
    size_t count = ty_check_model(L, model)->data.bones.count, culprit;
    ty_skeleton *skeleton = ty_push_skeleton(L, count);
    for (size_t i = 0; i < count; i++) {
        ty_bone_data bone = ty_check_model(L, model)->data.bones.items[i];
        skeleton->rest.parents[i] = bone.parent;
        skeleton->offsets[i] = (ty_maybe_mat3x4){bone.offset, bone.has_offset != 0};
        ty_hierarchy_set(&skeleton->rest, i, bone.rest);
        if (push_name(L, model, bone.name)) ty_name_bone(L, lua_gettop(L) - 1, i);
    }
    ty_hierarchy_link(&skeleton->rest, &culprit);
    ty_skeleton_bind(skeleton);
}

static void push_clip(lua_State *L, int model, int skeleton, ty_clip_data from) {
    ty_clip *clip = ty_push_clip(L, skeleton, from.tracks.count, from.keys.count);
    if (push_name(L, model, from.name)) lua_setiuservalue(L, -2, TY_NAME_VALUE);
    const ty_model_data *data = &ty_check_model(L, model)->data;
    for (size_t i = 0; i < clip->track_count; i++)
        clip->tracks[i] = data->tracks.items[from.tracks.first + i];
    for (size_t i = 0; i < clip->key_count; i++) clip->keys[i] = data->keys.items[from.keys.first + i];
    ty_clip_finish(clip, data->bones.count, &(size_t){0});
}

/* With the table and then the clip on top; pops the clip. A name that two clips have means the first. */
static void list_clip(lua_State *L, lua_Integer position) {
    int clips = lua_gettop(L) - 1, clip = clips + 1;
    bool is_named = lua_getiuservalue(L, clip, TY_NAME_VALUE) != LUA_TNIL;
    lua_pushvalue(L, -1);
    if (is_named && lua_rawget(L, clips) == LUA_TNIL) {
        lua_copy(L, clip, -1);
        lua_rawset(L, clips);
    }
    lua_settop(L, clip);
    lua_rawseti(L, clips, position);
}

/* Gives the model on top its skeleton and clips. */
static void add_animation(lua_State *L) {
    int model = lua_gettop(L), skeleton = model + 1;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    push_skeleton(L, model);
    lua_newtable(L);
    for (size_t i = 0; i < ty_check_model(L, model)->data.clips.count; i++) {
        push_clip(L, model, skeleton, ty_check_model(L, model)->data.clips.items[i]);
        list_clip(L, (lua_Integer)i + 1);
    }
    lua_setiuservalue(L, model, CLIPS);
    lua_setiuservalue(L, model, SKELETON);
}

static void share(lua_State *L, const ty_class *class, const void *object) {
    ty_share_handle(L, class, object);
    if (((ty_gfx_handle *)lua_touserdata(L, -1))->resource) add_animation(L);
}

static int push_kept(lua_State *L, int value) {
    return ty_check_object(L, 1, &MODEL), lua_getiuservalue(L, 1, value), 1;
}

static int model_skeleton(lua_State *L) { return push_kept(L, SKELETON); }
static int model_clips(lua_State *L) { return push_kept(L, CLIPS); }
static int model_min(lua_State *L) { return ty_push_vec3(L, ty_check_model(L, 1)->low); }
static int model_max(lua_State *L) { return ty_push_vec3(L, ty_check_model(L, 1)->high); }
static int model_release(lua_State *L) { return ty_release_handle(ty_check_object(L, 1, &MODEL)), 0; }

/* Over all the parts, so a mesh counts once for each place where it stands. */
static ty_mesh totals_of(const ty_model *model) {
    ty_mesh totals = {0};
    for (size_t i = 0; i < model->data.parts.count; i++) {
        const ty_mesh *mesh = model->surfaces[model->data.parts.items[i].surface].mesh;
        totals.vertex_count += mesh->vertex_count;
        totals.index_count += mesh->index_count;
    }
    return totals;
}

static int model_vertex_count(lua_State *L) {
    return ty_push_integer(L, (lua_Integer)totals_of(ty_check_model(L, 1)).vertex_count);
}
static int model_triangle_count(lua_State *L) {
    return ty_push_integer(L, (lua_Integer)totals_of(ty_check_model(L, 1)).index_count / 3);
}

static int model_triangles(lua_State *L) {
    ty_mesh totals = totals_of(ty_check_model(L, 1));
    if (totals.index_count > TY_MESH_LIMIT)
        ty_fail(L, "past the limit of %I indices", (lua_Integer)TY_MESH_LIMIT);
    ty_hierarchy *pose = lua_isnoneornil(L, 2) ? NULL : ty_check_model_pose(L, 2, 1);
    ty_array *vertices = ty_push_array(L, TY_ARRAY_VEC3, totals.vertex_count);
    lua_createtable(L, (int)totals.index_count, 0);
    ty_model *model = ty_check_model(L, 1);
    ty_check_status(L, ty_model_vertices(model, pose, vertices));
    lua_Integer first = 1, listed = 0;
    for (size_t i = 0; i < model->data.parts.count; i++) {
        const ty_mesh *mesh = model->surfaces[model->data.parts.items[i].surface].mesh;
        for (size_t k = 0; k < mesh->index_count; k++)
            lua_pushinteger(L, first + mesh->indices[k]), lua_rawseti(L, -2, ++listed);
        first += (lua_Integer)mesh->vertex_count;
    }
    return 2;
}

static const ty_field FIELDS[] = {
    {"skeleton", model_skeleton, NULL},
    {"clips", model_clips, NULL},
    {"min", model_min, NULL},
    {"max", model_max, NULL},
    {"vertex_count", model_vertex_count, NULL},
    {"triangle_count", model_triangle_count, NULL},
    {0},
};

static const ty_class MODEL = {
    .name = "model",
    .size = sizeof(ty_gfx_handle),
    .user_values = CLIPS,
    .fields = FIELDS,
    .methods = (const luaL_Reg[]){{"triangles", model_triangles}, {"release", model_release}, {0}},
    .metamethods = (const luaL_Reg[]){{"__gc", model_release}, {0}},
    .share = share,
};

/* For the model on top, which is charged `held` bytes so far. Returns NULL, or why it failed. */
static const char *decode_pictures(lua_State *L, size_t held) {
    int index = lua_gettop(L);
    for (size_t i = 0; i < ty_check_model(L, index)->data.pictures.count; i++) {
        const ty_gfx_service *gfx = ty_check_gfx(L);
        ty_model *model = ty_check_model(L, index);
        const ty_picture_data picture = model->data.pictures.items[i];
        const char *bytes = model->data.bytes.items;
        int width, height;
        ty_image *image = NULL;
        const char *reason =
            gfx->measure_image(bytes + picture.bytes.first, picture.bytes.count, &width, &height);
        if (!reason) {
            held += (size_t)width * (size_t)height * sizeof(ty_color);
            ty_recharge_handle(L, lua_touserdata(L, index), held);
            ty_check_model(L, index);
            reason = gfx->decode_image(bytes + picture.bytes.first, picture.bytes.count, &image);
        }
        if (reason)
            return lua_pushfstring(L, "its texture '%s' will not load: %s", bytes + picture.name, reason);
        ty_model_set_picture(model, i, image);
    }
    return NULL;
}

static const char *push_model(lua_State *L, const ty_model_service *service,
                              const ty_model_request *request) {
    ty_gfx_handle *handle = ty_new_handle(L, &MODEL, 0);
    ty_model *model = handle->resource = ty_model_create();
    if (!model) return "there is not enough memory";
    const char *reason = service->import(request, &model->data);
    if (reason) return reason;
    size_t held = ty_model_data_bytes(&model->data) + ty_hierarchy_bytes(model->data.bones.count);
    ty_recharge_handle(L, handle, held);
    reason = ty_model_build(ty_check_model(L, lua_gettop(L)));
    if (!reason) reason = decode_pictures(L, held);
    if (!reason) add_animation(L);
    return reason;
}

static int model_load(lua_State *L) {
    const ty_services *services = &ty_context_of(L)->services;
    ty_model_request request = {.files = services->files, .path = ty_check_path(L, 1)};
    ty_check_options(L, 2, "model.load", (const char *const[]){"materials", NULL});
    request.wants_materials = !ty_option(L, 2, "materials") || ty_check_boolean(L, TY_OPTION);
    ty_need_service(L, services->files, "loading a model");
    lua_settop(L, 2);
    const char *reason = push_model(L, ty_need_service(L, services->model, "loading a model"), &request);
    if (!reason) return 1;
    ty_release_handle(lua_touserdata(L, 3));
    ty_error(L, "cannot load the model '%s': %s", request.path.text, reason);
}

int ty_open_model(lua_State *L) {
    lua_newtable(L);
    luaL_setfuncs(L, (const luaL_Reg[]){{"load", model_load}, {0}}, 0);
    return 1;
}
