#include "core/transform/skin.h"

#include "bindings/kernel/array.h"
#include "bindings/transform/transform.h"

typedef struct {
    ty_skin skin;
    const ty_skeleton *skeleton;
    bool has_normals;
} skin_object;

static const ty_class SKIN;

static int skin_length(lua_State *L) {
    return ty_push_integer(L, (lua_Integer)((skin_object *)ty_check_object(L, 1, &SKIN))->skin.vertex_count);
}

static int skin_apply(lua_State *L) {
    skin_object *object = ty_check_object(L, 1, &SKIN);
    size_t count = object->skin.vertex_count;
    lua_settop(L, 4);
    ty_hierarchy *pose = ty_check_pose(L, 2, object->skeleton, "skin");
    if (!object->has_normals && !lua_isnil(L, 4)) ty_fail(L, "the skin was made without normals");
    const ty_array *positions = ty_prepare_output(L, 3, count);
    const ty_array *normals = object->has_normals ? ty_prepare_output(L, 4, count) : NULL;
    if (positions == normals || positions->count != count)
        ty_fail(L, "positions and normals need an array each");
    ty_skin_pose(&object->skin, pose);
    ty_skin_deform(&object->skin, 0, positions, normals);
    return lua_settop(L, normals ? 4 : 3), normals ? 2 : 1;
}

static const ty_class SKIN = {
    .name = "skin",
    .size = sizeof(skin_object),
    .user_values = TY_LINK_VALUE,
    .methods = (const luaL_Reg[]){{"apply", skin_apply}, {0}},
    .metamethods = (const luaL_Reg[]){{"__len", skin_length}, {0}},
};

enum { POSITIONS, NORMALS, BONES, WEIGHTS, PARTS };
static const char *const KEYS[] = {"positions", "normals", "bones", "weights", NULL};

/* NULL if it is not given. A list becomes an array of the kind of its first item. */
static const ty_array *read_part(lua_State *L, int part) {
    if (!ty_option(L, 2, KEYS[part])) return NULL;
    if (lua_istable(L, TY_OPTION)) {
        ty_open_array(L);
        lua_geti(L, -2, 1);
        lua_pushstring(L, lua_isnil(L, -1) ? "vec3" : ty_type_name(L, -1));
        lua_replace(L, -2);
        lua_rotate(L, -3, -1);
        lua_call(L, 2, 1);
    }
    return part <= NORMALS ? ty_check_point_array(L, TY_OPTION) : ty_check_array(L, TY_OPTION);
}

static void check_parts(lua_State *L, const ty_array *const parts[PARTS], size_t count) {
    for (int part = 0; part < PARTS; part++)
        if (parts[part] && parts[part]->count != count)
            ty_fail(L, "there are %d %s for %d positions", (int)parts[part]->count, KEYS[part], (int)count);
    if ((parts[WEIGHTS] ? parts[WEIGHTS]->kind : TY_ARRAY_NUMBER) != parts[BONES]->kind)
        ty_fail(L, "the bones are of kind %s, and need weights of the same kind",
                TY_ARRAY_KIND_NAMES[parts[BONES]->kind]);
}

static ty_influences read_influences(lua_State *L, const ty_skeleton *skeleton,
                                     const ty_array *const parts[PARTS], int vertex) {
    ty_influences influences = {.weights = {1}};
    double bones[TY_INFLUENCES] = {0};
    ty_array_get(parts[BONES], (size_t)vertex, bones);
    if (parts[WEIGHTS]) ty_array_get(parts[WEIGHTS], (size_t)vertex, influences.weights);
    for (int i = 0; i < TY_INFLUENCES; i++) {
        if (influences.weights[i] == 0) continue;
        if (!(bones[i] >= 1 && bones[i] <= (double)skeleton->rest.count && bones[i] == floor(bones[i])))
            ty_fail(L, "vertex %d follows bone %f, which is out of range; the bones go from 1 to %d",
                    vertex + 1, bones[i], (int)skeleton->rest.count);
        influences.joints[i] = (uint32_t)bones[i] - 1;
        if (!skeleton->offsets[influences.joints[i]].exists)
            ty_fail(L, "vertex %d follows bone %d, which is scaled to nothing at rest", vertex + 1,
                    (int)bones[i]);
    }
    return influences;
}

int ty_skeleton_skin(lua_State *L) {
    const ty_skeleton *skeleton = ty_check_skeleton(L, 1);
    ty_check_type(L, 2, LUA_TTABLE);
    ty_check_options(L, 2, "skeleton:skin", KEYS);
    const ty_array *parts[PARTS];
    for (int part = 0; part < PARTS; part++) parts[part] = read_part(L, part);
    if (!parts[POSITIONS] || !parts[BONES]) ty_fail(L, "it needs positions and bones");

    size_t count = parts[POSITIONS]->count, bone_count = skeleton->rest.count;
    skin_object *object = ty_new_object(L, &SKIN);
    ty_skin_init(&object->skin, ty_give_memory(L, ty_skin_bytes(count, bone_count)), count, bone_count);
    object->skeleton = ty_link_skeleton(L, 1);
    object->has_normals = parts[NORMALS];
    check_parts(L, parts, count);
    for (size_t i = 0; i < bone_count; i++)
        object->skin.joints[i] = (ty_joint){skeleton->offsets[i].value, i};
    for (size_t i = 0; i < count; i++) {
        ty_influences influences = read_influences(L, skeleton, parts, (int)i);
        ty_vec3 normal = parts[NORMALS] ? ty_array_point(parts[NORMALS], i) : ty_vec3_splat(0);
        const char *fault =
            ty_skin_set_vertex(&object->skin, i, ty_array_point(parts[POSITIONS], i), normal, &influences);
        if (fault) ty_fail(L, "vertex %d %s", (int)i + 1, fault);
    }
    return 1;
}
