// Whitecaps, and the lace that all foam thins into.

#include "water/waves.glsl"

uniform sampler2D foam_lace;
// Where breaking begins to make foam and how gradually, in standard deviations.
uniform vec2 whitecap_threshold;

// The normal distribution, good to a tenth of itself far into the tail (Bowling and others 2009).
float normal_share(float x) {
    x = clamp(x, -6.0, 6.0);
    return 1.0 / (1.0 + exp(-x * (1.5976 + 0.070566 * x * x)));
}

// The share of the footprint that whitecaps cover. Breaking too fine to see blurs the threshold, so that the share
// is the same from any distance (Dupuy and Bruneton 2012). The two cascades repeat at different distances, and
// their sum never does.
float whitecap_cover(Waves waves, WaveGains gains, float breadth) {
    const vec2 weights = vec2(0.74, 0.6726);
    float breaking = dot(weights, waves.breaking.xy) + breadth * (dot(weights, gains.cascades.xy) - 1.41);
    float hidden_variance = 1.0 - dot(weights * weights, waves.breaking_kept.xy);
    return normal_share((breaking - whitecap_threshold.x) *
                        inversesqrt(hidden_variance + square(whitecap_threshold.y)));
}

// Turns a share of cover into foam with holes in it, which fade back into that share as they become too small.
float lacy_foam(float cover, vec2 wind_m, float footprint_m) {
    const float tile_m = 16.0;
    vec2 place_m = mod(water_eye_m, 8.0 * tile_m) + wind_m;
    float level = max(log2(footprint_m * 256.0 / tile_m), 0.0);
    float lace = textureLod(foam_lace, place_m / vec2(2.0 * tile_m, tile_m), level).r;
    float softness = 0.45;
    float foam = saturate((lace - 1.0 + cover * (1.0 + softness)) / softness) * (0.55 + 0.45 * cover);
    return mix(foam, cover, smoothstep(2.0, 5.5, level));
}
