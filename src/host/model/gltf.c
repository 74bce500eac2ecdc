#include "host/model/gltf.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/prefix.h"
#include "host/model/child.h"

enum { FLOAT = 5126, MATRIX_BYTES = 64, KEY_SIZE = 64 };

static const char *const PATHS[TY_CHANNELS] = {"translation", "rotation", "scale"};

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static json_int_t integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

/* The item of one of `owner`'s lists that an index, or in glTF 1 a name, refers to, or NULL. */
static json_t *referred(const json_t *owner, const char *list, const json_t *index) {
    if (json_is_string(index)) return json_object_get(json_object_get(owner, list), json_string_value(index));
    return json_is_integer(index)
               ? json_array_get(json_object_get(owner, list), (size_t)json_integer_value(index))
               : NULL;
}

/* Returns its index. */
static json_t *append(json_t *root, const char *list, json_t *item) {
    if (!json_object_get(root, list)) json_object_set_new(root, list, json_array());
    json_array_append(json_object_get(root, list), item);
    return json_integer((json_int_t)json_array_size(json_object_get(root, list)) - 1);
}

/* `i` is the index. */
#define FOR_EACH(item, i, array) for (size_t i = 0; ((item) = json_array_get(array, i)); i++)

static void check_extensions(const json_t *root) {
    json_t *required;
    FOR_EACH(required, i, json_object_get(root, "extensionsRequired")) {
        static const char *const known[] = {"KHR_materials_", "KHR_technique", "KHR_lights_",
                                            "KHR_texture_transform", "KHR_draco_mesh_compression"};
        const char *name = json_string_value(required);
        if (!name) continue;
        bool is_known = false;
        for (size_t k = 0; k < TY_COUNT(known); k++) is_known |= ty_starts_with(name, known[k]);
        if (!is_known) ty_child_fail("it needs the extension %s; export it without", name);
    }
}

static void check_floats(const json_t *accessor, const char *what) {
    if (accessor && integer_at(accessor, "componentType") != FLOAT)
        ty_child_fail("its %s values are not floats; export it without quantization", what);
}

static void check_attributes(const json_t *root, json_t *attributes) {
    const json_t *positions = referred(root, "accessors", json_object_get(attributes, "POSITION"));
    const char *name;
    json_t *index;
    json_object_foreach(attributes, name, index) {
        const json_t *accessor = referred(root, "accessors", index);
        if (strcmp(name, "POSITION") == 0 || strcmp(name, "NORMAL") == 0 ||
            ty_starts_with(name, "TEXCOORD_") || ty_starts_with(name, "WEIGHTS_"))
            check_floats(accessor, name);
        if (accessor && positions && integer_at(accessor, "count") != integer_at(positions, "count"))
            ty_child_fail("a mesh has %lld of %s for %lld positions", integer_at(accessor, "count"), name,
                          integer_at(positions, "count"));
    }
}

static void check_mesh(const json_t *root, const json_t *mesh) {
    json_t *primitive;
    FOR_EACH(primitive, i, json_object_get(mesh, "primitives"))
    check_attributes(root, json_object_get(primitive, "attributes"));
}

/* They are a list in glTF 2, and go by name in glTF 1. */
static void check_meshes(const json_t *root) {
    json_t *meshes = json_object_get(root, "meshes"), *mesh;
    const char *name;
    FOR_EACH(mesh, i, meshes) check_mesh(root, mesh);
    json_object_foreach(meshes, name, mesh) check_mesh(root, mesh);
}

static void check_parents(const json_t *nodes) {
    size_t count = json_array_size(nodes);
    bool *has_parent = ty_child_allocate(count, sizeof(bool));
    json_t *node, *child;
    FOR_EACH(node, i, nodes) {
        FOR_EACH(child, k, json_object_get(node, "children")) {
            size_t index = (size_t)json_integer_value(child);
            if (index >= count || has_parent[index])
                ty_child_fail("node %zu is missing, or has two parents", index);
            has_parent[index] = true;
        }
    }
    free(has_parent);
}

/* A URI spells a space as %20. */
static void decode_uris(const json_t *list) {
    json_t *item;
    FOR_EACH(item, i, list) {
        const char *from = text_at(item, "uri");
        if (ty_starts_with(from, "data:") || !strchr(from, '%')) continue;
        char *path = ty_child_allocate(strlen(from), 1), *to = path;
        for (; *from; from++, to++) {
            bool is_escape =
                from[0] == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2]);
            *to = is_escape ? (char)strtol((char[]){from[1], from[2], 0}, NULL, 16) : *from;
            if (is_escape) from += 2;
        }
        json_t *decoded = json_string(path);
        if (decoded) json_object_set_new(item, "uri", decoded);
        free(path);
    }
}

/* They are optional, but assimp crashes without them. Zeros stand for the identity. */
static void add_bind_matrices(json_t *root, json_t *skin) {
    int count = (int)json_array_size(json_object_get(skin, "joints")), size = 3 * count * MATRIX_BYTES;
    char *zeros = ty_child_allocate((size_t)size / 3 * 4, 1);
    memset(zeros, 'A', (size_t)size / 3 * 4);
    json_t *buffer =
        json_pack("{s:s+, s:i}", "uri", "data:application/octet-stream;base64,", zeros, "byteLength", size);
    json_t *view = json_pack("{s:o, s:i}", "buffer", append(root, "buffers", buffer), "byteLength", size);
    json_t *accessor = json_pack("{s:o, s:i, s:i, s:s}", "bufferView", append(root, "bufferViews", view),
                                 "componentType", FLOAT, "count", count, "type", "MAT4");
    json_object_set_new(skin, "inverseBindMatrices", append(root, "accessors", accessor));
    free(zeros);
}

static void prepare_skins(json_t *root) {
    json_t *skin, *node;
    FOR_EACH(skin, i, json_object_get(root, "skins")) {
        if (!json_object_get(skin, "inverseBindMatrices")) add_bind_matrices(root, skin);
        const json_t *matrices = referred(root, "accessors", json_object_get(skin, "inverseBindMatrices"));
        if ((size_t)integer_at(matrices, "count") < json_array_size(json_object_get(skin, "joints")))
            ty_child_fail("skin %zu has fewer inverse bind matrices than joints", i);
    }
    /* assimp keeps the bones in the mesh, so nodes that are skinned cannot share one. */
    FOR_EACH(node, i, json_object_get(root, "nodes")) {
        json_t *mesh = referred(root, "meshes", json_object_get(node, "mesh"));
        if (mesh && json_object_get(node, "skin"))
            json_object_set_new(node, "mesh", append(root, "meshes", mesh));
    }
}

/* Returns the list as it was. */
static json_t *name_by_index(json_t *list) {
    json_t *original = json_is_array(list) ? json_deep_copy(list) : json_array(), *item;
    FOR_EACH(item, i, list) json_object_set_new(item, "name", json_sprintf("%zu", i));
    return original;
}

static ty_interpolation interpolation_of(const json_t *sampler) {
    const char *name = text_at(sampler, "interpolation");
    return strcmp(name, "STEP") == 0 ? TY_STEP : strcmp(name, "CUBICSPLINE") == 0 ? TY_CUBIC : TY_LINEAR;
}

static char *track_key(char key[KEY_SIZE], long animation, long node, const char *path) {
    snprintf(key, KEY_SIZE, "%ld %ld %s", animation, node, path);
    return key;
}

static void note_channel(const json_t *root, const json_t *animation, size_t index, const json_t *channel,
                         json_t *interpolations) {
    const json_t *target = json_object_get(channel, "target");
    const json_t *sampler = referred(animation, "samplers", json_object_get(channel, "sampler"));
    const char *path = text_at(target, "path");
    if (!sampler || !json_object_get(target, "node") || strcmp(path, "weights") == 0) return;
    const json_t *times = referred(root, "accessors", json_object_get(sampler, "input"));
    const json_t *values = referred(root, "accessors", json_object_get(sampler, "output"));
    ty_interpolation interpolation = interpolation_of(sampler);
    check_floats(times, "time"), check_floats(values, path);
    if (!times || !values ||
        integer_at(values, "count") / (interpolation == TY_CUBIC ? 3 : 1) != integer_at(times, "count"))
        ty_child_fail("a track of clip %zu does not have a value for each time", index + 1);
    char key[KEY_SIZE];
    json_object_set_new(interpolations, track_key(key, (long)index, (long)integer_at(target, "node"), path),
                        json_integer(interpolation));
}

static void add_slopes(json_t *root, const json_t *animation, size_t index) {
    json_t *twin = json_deep_copy(animation), *sampler;
    bool is_needed = false;
    FOR_EACH(sampler, i, json_object_get(twin, "samplers")) {
        if (interpolation_of(sampler) != TY_CUBIC) continue;
        json_t *times = json_copy(referred(root, "accessors", json_object_get(sampler, "output")));
        json_object_set_new(times, "type", json_string("SCALAR"));
        json_object_set_new(sampler, "input", append(root, "accessors", times));
        json_object_del(sampler, "interpolation");
        is_needed = true;
    }
    json_object_set_new(twin, "name", json_sprintf(TY_GLTF_SLOPES "%zu", index));
    if (is_needed) append(root, "animations", twin);
}

static ty_gltf rewrite(json_t *root) {
    check_extensions(root);
    check_parents(json_object_get(root, "nodes"));
    decode_uris(json_object_get(root, "buffers"));
    decode_uris(json_object_get(root, "images"));
    prepare_skins(root);
    ty_gltf gltf = {name_by_index(json_object_get(root, "nodes")),
                    name_by_index(json_object_get(root, "animations")),
                    name_by_index(json_object_get(root, "materials")), json_object()};
    json_t *animation, *channel;
    FOR_EACH(animation, i, gltf.animations) {
        FOR_EACH(channel, k, json_object_get(animation, "channels"))
        note_channel(root, animation, i, channel, gltf.interpolations);
        add_slopes(root, animation, i);
    }
    return gltf;
}

bool ty_gltf_is_binary(const ty_wire_message *file) { return ty_starts_with(file->bytes, "glTF"); }

/* A binary file starts with these, and then its description. */
typedef struct {
    uint32_t magic, version, file_size, text_size, text_kind;
} glb_header;

/* Puts the text in place of the `size` bytes at `start`, padded with spaces to a multiple of four. */
static size_t splice(ty_wire_message *file, size_t start, size_t size, const char *text) {
    size_t padded = (strlen(text) + 3) / 4 * 4;
    char *bytes = ty_child_allocate(file->size - size + padded, 1);
    memcpy(bytes, file->bytes, start);
    snprintf(bytes + start, padded + 1, "%-*s", (int)padded, text);
    memcpy(bytes + start + padded, file->bytes + start + size, file->size - start - size);
    free(file->bytes);
    file->bytes = bytes;
    file->size += padded - size;
    return padded;
}

ty_gltf ty_gltf_prepare(ty_wire_message *file) {
    size_t start = ty_gltf_is_binary(file) ? sizeof(glb_header) : 0;
    glb_header header = {.text_size = (uint32_t)file->size};
    if (file->size >= start) memcpy(&header, file->bytes, start);
    if (start + header.text_size > file->size || header.file_size > file->size)
        ty_child_fail("the file is cut off");

    json_error_t error;
    json_t *root = json_loadb(file->bytes + start, header.text_size, JSON_DISABLE_EOF_CHECK, &error);
    if (!root) ty_child_fail("it is not valid glTF: line %d: %s", error.line, error.text);
    if (!json_object_get(root, "asset")) ty_child_fail("it is not valid glTF: it has no \"asset\"");
    check_meshes(root);
    if (!ty_starts_with(text_at(json_object_get(root, "asset"), "version"), "2")) return (ty_gltf){0};

    ty_gltf gltf = rewrite(root);
    char *text = json_dumps(root, JSON_COMPACT);
    if (!text) ty_child_fail(TY_TOO_MUCH_MEMORY);
    header.text_size = (uint32_t)splice(file, start, header.text_size, text);
    header.file_size = (uint32_t)file->size;
    memcpy(file->bytes, &header, start);
    free(text);
    return gltf;
}

long ty_gltf_index(const json_t *list, const char *name) {
    long index = isdigit((unsigned char)name[0]) ? strtol(name, NULL, 10) : -1;
    return (size_t)index < json_array_size(list) ? index : -1;
}

const char *ty_gltf_name(const json_t *list, long index) {
    return text_at(json_array_get(list, (size_t)index), "name");
}

/* Each part that the list lacks is `otherwise`. */
static ty_vec3 vector_at(const json_t *object, const char *key, double otherwise) {
    const json_t *list = json_object_get(object, key);
    double parts[3];
    for (size_t i = 0; i < 3; i++)
        parts[i] = i < json_array_size(list) ? json_number_value(json_array_get(list, i)) : otherwise;
    return (ty_vec3){parts[0], parts[1], parts[2]};
}

ty_mat3x4 ty_gltf_uv_transform(const ty_gltf *gltf, long material) {
    static const char *const way[] = {"pbrMetallicRoughness", "baseColorTexture", "extensions",
                                      "KHR_texture_transform"};
    const json_t *found = json_array_get(gltf->materials, (size_t)material);
    for (size_t i = 0; i < TY_COUNT(way); i++) found = json_object_get(found, way[i]);
    double degrees = ty_to_degrees(json_number_value(json_object_get(found, "rotation")));
    return ty_mat3x4_trs(vector_at(found, "offset", 0), ty_quat_axis_angle(ty_vec3_axis(2), -degrees),
                         vector_at(found, "scale", 1));
}

bool ty_gltf_node_trs(const ty_gltf *gltf, long node, ty_trs *trs) {
    const json_t *object = json_array_get(gltf->nodes, (size_t)node);
    const json_t *w = json_array_get(json_object_get(object, "rotation"), 3);
    ty_quat rotation = ty_quat_from_parts(w ? json_number_value(w) : 1, vector_at(object, "rotation", 0));
    *trs = (ty_trs){vector_at(object, "translation", 0), rotation, vector_at(object, "scale", 1)};
    return object && !json_object_get(object, "matrix");
}

bool ty_gltf_interpolation(const ty_gltf *gltf, long animation, long node, ty_channel channel,
                           ty_interpolation *interpolation) {
    char key[KEY_SIZE];
    const json_t *found =
        json_object_get(gltf->interpolations, track_key(key, animation, node, PATHS[channel]));
    *interpolation = (ty_interpolation)json_integer_value(found);
    return found;
}
