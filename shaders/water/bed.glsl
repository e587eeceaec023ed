// The land under the water, which was shaded as if it were dry.

#include "common/view.glsl"
#include "sky/haze.glsl"
#include "water/reflection.glsl"

uniform sampler2D behind_water;
// The corners of the part of it that is up to date.
uniform vec4 behind_water_px;
uniform sampler2D land_depth_m;
uniform vec3 water_extinction_per_m;

// The land may leave out a bed that is deeper.
const float deepest_bed_m = 40.0;

vec2 pixel_of(vec3 position_m) {
    vec4 clip = clip_from_tangent * vec4(position_m, 1.0);
    return (0.5 + vec2(0.5, -0.5) * clip.xy / clip.w) * view_size_px;
}

// Metres along the axis from the water to the land behind it; negative where land hides the water.
float water_thickness_m(float water_depth_m) {
    float land_m = texelFetch(land_depth_m, ivec2(gl_FragCoord.xy), 0).r;
    return land_m > 0.0 ? land_m - water_depth_m : water_depth_m;
}

// The cosine from the vertical, under water, of a ray that has this cosine in the air.
float refracted_cosine(float cosine) {
    return sqrt(1.0 - (1.0 - cosine * cosine) / square(water_index));
}

// The share of the bed's light that survives the way down from the sun and back up to the surface.
vec3 bed_transmittance(float depth_m, float eye_cosine, float light_cosine) {
    float path_m = depth_m * (1.0 / refracted_cosine(eye_cosine) + 1.0 / refracted_cosine(light_cosine));
    return exp(-water_extinction_per_m * path_m) * smoothstep(deepest_bed_m, 0.5 * deepest_bed_m, depth_m);
}

// cd/m² that leave the bed where the refracted ray meets it. `behind` is this pixel's own colour.
vec3 bed_radiance(vec3 position_m, float water_depth_m, vec3 normal, float depth_m, vec3 behind, Haze haze) {
    vec3 ray = refract(normalize(position_m), normal, 1.0 / water_index);
    vec2 pixel = pixel_of(position_m + ray * min(depth_m, deepest_bed_m) / max(-ray.y, 0.5));
    // That place may be out of the picture, or behind dry land.
    vec2 margin = min(pixel - behind_water_px.xy, behind_water_px.zw - pixel) - 0.5;
    pixel = mix(gl_FragCoord.xy, pixel, saturate(min(margin.x, margin.y) / (0.05 * view_size_px.y)));
    float land_m = texelFetch(land_depth_m, ivec2(pixel), 0).r;
    vec3 seen = textureLod(behind_water, pixel / view_size_px, 0.0).rgb;
    seen = land_m > 0.98 * water_depth_m - depth_m ? seen : behind;
    return max(seen - haze.glow, 0.0) / max(haze.transmittance, 1e-3);
}
