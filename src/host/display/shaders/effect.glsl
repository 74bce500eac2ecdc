// What a user's effect can call. It comes before their text.
uniform sampler2D ty_image;

// Textures hold colours multiplied by their alpha; effects see plain ones.
vec4 ty_plain(vec4 color) { return vec4(color.rgb / max(color.a, 1e-6), color.a); }

vec4 texel(sampler2D image, vec2 uv) { return ty_plain(texture(image, uv)); }
vec4 texel(vec2 uv) { return texel(ty_image, uv); }
vec2 image_size() { return vec2(textureSize(ty_image, 0)); }
