// The light that comes up out of the water.

#include "common/math.glsl"

// The reflectance of water too deep to show its bed.
uniform vec3 water_color;

// Light that has crossed a few metres of water, and not tens, is greener.
vec3 shallow_color() {
    return vec3(0.16, 1.0, 0.82) * max(water_color.g, water_color.b);
}

// A wave's face lets through the light that fell on its back, the more as its crest is thinner. `crest` is the
// height in standard deviations. Directions are in the frame of water/reflection.glsl; the result is per lux.
vec3 light_through_crests(vec3 to_eye, vec3 to_light, vec2 slope, float crest) {
    float facing_eye = saturate(0.15 - 2.5 * dot(slope, to_eye.xy));
    float backlit = square(0.5 - 0.5 * dot(to_eye.xy, to_light.xy));
    return shallow_color() * (0.9 / pi) * facing_eye * backlit * square(clamp(0.45 + 0.4 * crest, 0.0, 1.5));
}
