#include "common/surface.glsl"
#include "land/foliage.glsl"

uniform sampler2DArray tree_pictures;

in vec2 uv;
in vec4 clouds;
flat in vec4 picture;
flat in vec3 to_light;
flat in vec3 key_radiance;
flat in vec3 sky_radiance;
flat in vec3 glow;

void main() {
#ifdef TREE_NEAR
    vec4 leaves = mix(textureLod(tree_pictures, vec3(uv, floor(picture.x)), picture.y),
                      textureLod(tree_pictures, vec3(uv, floor(picture.x) + 1.0), picture.y), fract(picture.x));
#else
    vec4 leaves = textureLod(tree_pictures, vec3(uv, picture.x), picture.y);
#endif
    // Small mip levels do not fade to nothing at the rim by themselves.
    vec2 inside = min(uv, 1.0 - uv) * exp2(8.0 - picture.y);
    float cover = leaves.a * picture.z * saturate(2.0 * inside.x) * saturate(2.0 * inside.y);
#ifdef TREE_SOLIDS
    if (cover < 0.5) {
        discard;
    }
    write_surface(vec4(0.0), vec3(0.0, 1.0, 0.0), id_trees, 0.0);
#else
    vec3 leaf = leaves.rgb / max(leaves.a, 0.004);
    vec2 tilt = 2.0 * leaf.xy - 1.0;
    // A coarse texel averages leaves that face every way, so it faces the eye less than its mean tilt says.
    vec3 normal = vec3(tilt, (0.8 - 0.026 * picture.y) * sqrt(saturate(1.0 - dot(tilt, tilt))));
    vec3 radiance = key_radiance * leaf_light(dot(normal, to_light), leaf.z, picture.w) +
                    sky_radiance * (0.12 + 1.1 * leaf.z) + glow;
    out_color = vec4(radiance * (1.0 - clouds.a) + clouds.rgb, 1.0) * cover;
#endif
}
