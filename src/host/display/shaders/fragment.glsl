// As for the vertex shader, and TY_TEXTURED, TY_SHAPES, TY_CUT_OUT and TY_EFFECT may be defined.
#ifdef TY_MESHES
in vec4 ty_color;
in vec2 ty_uv;
#else
noperspective in vec4 ty_color;
noperspective in vec2 ty_uv;
#endif
out vec4 ty_result;

#if defined(TY_TRIANGLES)
noperspective in vec4 ty_edge;
noperspective in float ty_textured;
#elif defined(TY_SPRITES)
noperspective in vec4 ty_bounds;
#else
uniform vec3 ty_toward_sun, ty_sun, ty_ambient;
uniform vec4 ty_fog;
uniform mat4 ty_lens;
in vec3 ty_position, ty_normal;
flat in float ty_lit;

// Both sides of a face are lit, and a face without normals is flat.
vec3 ty_light() {
    vec3 face = cross(normalize(dFdx(ty_position)), normalize(dFdy(ty_position)));
    vec3 away = ty_lens[3].w == 0.0 ? ty_position : vec3(ty_lens[0].z, ty_lens[1].z, ty_lens[2].z);
    if (dot(face, away) > 0.0) face = -face;
    vec3 normal = normalize(dot(ty_normal, ty_normal) > 1e-6 ? ty_normal : face);
    if (dot(normal, face) < 0.0) normal = -normal;
    vec3 light = ty_ambient * (0.8 + 0.2 * normal.z) + ty_sun * max(dot(normal, ty_toward_sun), 0.0);
    return mix(vec3(1), light, ty_lit);
}
#endif

vec4 ty_sample() {
#if !defined(TY_TEXTURED)
    return vec4(1);
#elif defined(TY_SHAPES)
    return mix(vec4(1), texture(ty_image, ty_uv), ty_textured);
#elif defined(TY_SPRITES)
    return texture(ty_image, clamp(ty_uv, ty_bounds.xy, ty_bounds.zw));
#else
    return texture(ty_image, ty_uv);
#endif
}

#ifdef TY_EFFECT
uniform float ty_pixel_scale;
#endif

void main() {
    vec4 color = ty_sample() * ty_color;
#ifdef TY_MESHES
    float haze = min(length(ty_position) * ty_fog.a, 1.0);
    color.rgb = mix(color.rgb * ty_light(), ty_fog.rgb * color.a, haze * haze);
#endif
#ifdef TY_EFFECT
    color = clamp(effect(ty_plain(color), ty_uv, gl_FragCoord.xy / ty_pixel_scale), 0.0, 1.0);
    color.rgb *= color.a;
#endif
#ifdef TY_SHAPES
    color *= ty_edge.w * clamp(ty_edge.z - length(ty_edge.xy), 0.0, 1.0);
#endif
#ifdef TY_CUT_OUT
    if (color.a < 0.1) discard; // the clear parts of a picture must not hide what lies behind
#endif
    ty_result = color;
}
