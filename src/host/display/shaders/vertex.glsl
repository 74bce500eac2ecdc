// One of TY_TRIANGLES, TY_SPRITES and TY_MESHES is defined. The inputs are those of core/draw/draw_list.h.
uniform vec2 ty_to_clip; // 2 / the target's size
#ifdef TY_MESHES
out vec4 ty_color;
out vec2 ty_uv;
#else
noperspective out vec4 ty_color;
noperspective out vec2 ty_uv;
#endif

vec4 premultiplied(vec4 color) { return vec4(color.rgb * color.a, color.a); }
vec4 to_clip(vec4 pixel) { return vec4(pixel.xy * ty_to_clip - pixel.w, pixel.zw); }

#if defined(TY_TRIANGLES)

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 edge;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec2 cover_and_textured;
noperspective out vec4 ty_edge;
noperspective out float ty_textured;

void main() {
    gl_Position = to_clip(vec4(position, 1));
    ty_color = premultiplied(color);
    ty_uv = uv;
    ty_edge = vec4(edge, cover_and_textured.x);
    ty_textured = cover_and_textured.y;
}

#elif defined(TY_SPRITES)

// Sprites are fetched by vertex number, as instances of only four vertices are slow on many drivers.
uniform usamplerBuffer ty_places, ty_looks;
uniform sampler2D ty_image;
noperspective out vec4 ty_bounds;

void main() {
    uvec4 place = texelFetch(ty_places, gl_VertexID >> 2);
    int look = 3 * int(place.w);
    vec4 edges = uintBitsToFloat(texelFetch(ty_looks, look));
    vec4 region = uintBitsToFloat(texelFetch(ty_looks, look + 1));
    uvec4 rest = texelFetch(ty_looks, look + 2);
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec3 at = uintBitsToFloat(place.xyz);
    at.xy += uintBitsToFloat(rest.xy) + edges.xy * corner.x + edges.zw * corner.y;
    gl_Position = to_clip(vec4(at, 1));
    ty_color = premultiplied(vec4((rest.zzzz >> uvec4(0, 8, 16, 24)) & 255u) / 255.0);
    ty_uv = mix(region.xy, region.zw, corner);
    // Filtering stays half a texel inside the region, so that a sheet's other frames never bleed in.
    vec2 inset = min(0.5 / vec2(textureSize(ty_image, 0)), abs(region.zw - region.xy) / 2.0);
    ty_bounds = vec4(min(region.xy, region.zw) + inset, max(region.xy, region.zw) - inset);
}

#else

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in mat3x4 rows;
layout(location = 7) in vec2 stretch_and_lit;
layout(location = 8) in vec4 tint;
uniform mat4 ty_lens;
out vec3 ty_position, ty_normal;
flat out float ty_lit;

void main() {
    ty_position = vec4(position.xy, position.z + sign(position.z) * stretch_and_lit.x, 1) * rows;
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    vec3 turned = normal * mat3(cross(y, z), cross(z, x), cross(x, y));
    ty_normal = turned / max(length(turned), 1e-30);
    gl_Position = to_clip(ty_lens * vec4(ty_position, 1));
    ty_color = premultiplied(color * tint);
    ty_uv = uv;
    ty_lit = stretch_and_lit.y;
}

#endif
