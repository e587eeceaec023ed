// The shadows of meshes on meshes.

uniform sampler2DShadow shadow_map;
uniform mat4 shadow_from_tangent;
uniform float shadow_texel_m;

// The share of the key light that reaches a point. Four filtered comparisons make a tent three texels wide
// (Castaño 2013), from a point lifted off its own surface.
float self_shadow(vec3 position_m, vec3 normal) {
    vec3 point = (shadow_from_tangent * vec4(position_m + normal * (1.2 * shadow_texel_m), 1.0)).xyz;
    float side = float(textureSize(shadow_map, 0).x);
    vec2 texel = (0.5 + point.xy * vec2(0.5, -0.5)) * side;
    vec2 corner = floor(texel + 0.5);
    vec2 within = texel + 0.5 - corner;
    vec2 low_weight = 3.0 - 2.0 * within;
    vec2 high_weight = 1.0 + 2.0 * within;
    vec2 low = (corner - 1.5 + (2.0 - within) / low_weight) / side;
    vec2 high = (corner + 0.5 + within / high_weight) / side;
    return (low_weight.y * (low_weight.x * texture(shadow_map, vec3(low, point.z)) +
                            high_weight.x * texture(shadow_map, vec3(high.x, low.y, point.z))) +
            high_weight.y * (low_weight.x * texture(shadow_map, vec3(low.x, high.y, point.z)) +
                             high_weight.x * texture(shadow_map, vec3(high, point.z)))) / 16.0;
}
