// The shadows of meshes on meshes.

uniform sampler2DShadow shadow_map;
uniform mat4 shadow_from_tangent;
uniform float shadow_texel_m;

// The share of the key light that reaches a point, which is lifted off its own surface. Each sample of a pixel
// looks aside by its place in the pixel, so together they make a wide filter from one comparison each.
float self_shadow(vec3 position_m, vec3 normal, vec2 place_in_pixel) {
    vec3 point = (shadow_from_tangent * vec4(position_m + normal * (1.4 * shadow_texel_m), 1.0)).xyz;
    vec2 aside = (place_in_pixel - 0.5) * 1.8 / float(textureSize(shadow_map, 0).x);
    return texture(shadow_map, vec3(0.5 + point.xy * vec2(0.5, -0.5) + aside, point.z));
}
