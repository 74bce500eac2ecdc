#include <assimp/material.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/model/convert.h"

enum { GL_NEAREST_FILTER = 9728 };

static double to_display(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

/* glTF 2 gives amounts of light, where Tycho's colours and textures are sRGB. */
ty_color ty_convert_color(const ty_converter *c, struct aiColor4D color) {
    if (!c->source->gltf.nodes) return ty_color_from(color.r, color.g, color.b, color.a);
    return ty_color_from(to_display(color.r), to_display(color.g), to_display(color.b), color.a);
}

static int integer_of(const struct aiMaterial *material, const char *key, unsigned texture, unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(material, key, texture, index, &value, NULL);
    return value;
}

static struct aiString text_of(const struct aiMaterial *material, const char *key, unsigned texture,
                               unsigned index) {
    struct aiString text = {0};
    aiGetMaterialString(material, key, texture, index, &text);
    return text;
}

/* assimp calls a picture that is inside the model "*0", "*1" and so on. */
static ty_slice add_picture_file(ty_converter *c, const char *name) {
    const struct aiScene *scene = c->source->scene;
    unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : scene->mNumTextures;
    if (index < scene->mNumTextures && scene->mTextures[index]->pcData) {
        const struct aiTexture *inside = scene->mTextures[index];
        return (ty_slice){ty_convert_bytes(c, inside->pcData, inside->mWidth), inside->mWidth};
    }
    ty_wire_message file = ty_source_read_side_file(c->source, name);
    if (file.kind != TY_WIRE_BYTES) ty_source_fail_for_missing(name, file.bytes);
    ty_slice span = {ty_convert_bytes(c, file.bytes, file.size), (uint32_t)file.size};
    free(file.bytes);
    return span;
}

static int32_t add_picture(ty_converter *c, const struct aiString *name, bool is_opaque) {
    char key[sizeof name->data + 2];
    snprintf(key, sizeof key, "%d%s", is_opaque, name->data);
    const json_t *known = json_object_get(c->picture_by_name, key);
    if (known) return (int32_t)json_integer_value(known);
    json_object_set_new_nocheck(c->picture_by_name, key, json_integer((json_int_t)c->data.pictures.count));
    ty_picture_data picture = {.name = ty_convert_name(c, name->data), .is_opaque = is_opaque};
    picture.bytes = add_picture_file(c, name->data);
    *TY_EXTEND(c->data.pictures, 1) = picture;
    return (int32_t)c->data.pictures.count - 1;
}

ty_material_use ty_convert_material(ty_converter *c, const struct aiMaterial *material,
                                    ty_surface_data *surface) {
    struct aiString texture = text_of(material, AI_MATKEY_TEXTURE_DIFFUSE(0));
    bool is_opaque = strcmp(text_of(material, "$mat.gltf.alphaMode", 0, 0).data, "OPAQUE") == 0;
    struct aiString name = text_of(material, AI_MATKEY_NAME);
    bool is_default = strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
    float color[4] = {1, 1, 1, 1};
    if (!c->source->is_obj || !(texture.length || is_default)) /* in OBJ, a texture replaces the colour */
        aiGetMaterialFloatArray(material, AI_MATKEY_COLOR_DIFFUSE, color, &(unsigned){4});
    if (c->source->is_obj) aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &color[3], NULL);
    surface->color =
        ty_convert_color(c, (struct aiColor4D){color[0], color[1], color[2], is_opaque ? 1 : color[3]});
    surface->is_unlit =
        !c->source->is_obj && integer_of(material, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit;
    const ty_gltf *gltf = &c->source->gltf;
    ty_material_use use = {(unsigned)integer_of(material, AI_MATKEY_UVWSRC_DIFFUSE(0)),
                           ty_gltf_uv_transform(gltf, ty_gltf_index(gltf->materials, name.data)), is_opaque};
    if (texture.length == 0) return use;
    surface->picture = add_picture(c, &texture, is_opaque);
    surface->is_pixel_art =
        integer_of(material, "$tex.mappingfiltermag", aiTextureType_DIFFUSE, 0) == GL_NEAREST_FILTER;
    return use;
}
