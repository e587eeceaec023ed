// Waves that turn to follow the depth contours, break where the water is too shallow for them, and run ashore.

#include "land/ground.glsl"
#include "water/waves.glsl"

uniform float surf_amount;
uniform vec2 surf_direction;
uniform float surf_period_s;
// Counts up to 256 and starts again.
uniform float surf_waves_passed;

struct Surf {
    // The share that is white.
    float foam;
    // In the wind's frame.
    vec2 slope;
    // How much sand and air the breakers have stirred into the water.
    float churn;
};

Surf surf_at(Shore shore, vec2 wind_m, float footprint_m) {
    float steepness = length(shore.slope) + 1e-4;
    vec2 ashore = to_wind_frame(shore.slope) / steepness;
    float exposure = mix(0.5, 1.0, smoothstep(-0.6, 0.5, dot(ashore, surf_direction)));
    // Off a steep coast the white water spreads well beyond the shallows.
    float spread = inversesqrt(1.0 + steepness / 0.04);
    float depth_m = spread * max(shore.depth_m, 0.0);
    float blur_m = spread * steepness * footprint_m;

    // A wave in shallow water moves at sqrt(g * depth). This is its time to the shore, up a typical beach.
    vec2 place_m = water_eye_m + wind_m;
    vec4 coast = water_noise(place_m / 130.0, 4u);
    float waves_per_root_m = 2.0 / (sqrt(9.81) * 0.045 * surf_period_s);
    float phase = surf_waves_passed + waves_per_root_m * sqrt(depth_m + 0.05) + 0.7 * coast.x;
    float phase_blur = 0.5 * waves_per_root_m * inversesqrt(depth_m + 0.05) * blur_m + footprint_m / 200.0;
    float age = fract(phase);
    float distinct = saturate(1.2 - 2.4 * phase_blur);

    // No wave is as high as the last, nor the same all along its crest.
    vec4 crest = water_noise(place_m / 23.0 + 37.3 * mod(floor(phase), 256.0), 5u);
    float breaking_m = (1.5 * wave_height_m + 0.15) * exposure * (1.0 + 0.4 * coast.y);
    float inside = 1.0 - depth_m / (breaking_m + blur_m);
    float thin = breaking_m / (breaking_m + blur_m);
    float broken = smoothstep(0.0, 0.25, inside + 0.55 * distinct * crest.x - 0.1);
    float bore = smoothstep(0.0, 0.03 + phase_blur, age) * square(square(1.0 - age)) * (1.5 + 0.6 * crest.y);
    float left_behind = square(saturate(inside + 0.25)) * (0.3 + 0.15 * coast.z);
    float foam = broken * mix(0.25, bore, distinct) + left_behind;

    // The last of each wave slides up the beach as a white edge, and drains back more slowly.
    float run_up = 6.75 * age * square(1.0 - age);
    float edge_m = 0.07 * breaking_m * (1.0 - run_up * (0.8 + 0.2 * crest.z));
    float edge_width_m = 0.01 * breaking_m + blur_m;
    foam += 0.6 * saturate(1.0 - (depth_m - edge_m) / (0.08 * breaking_m + blur_m));
    foam *= smoothstep(-edge_width_m, edge_width_m, depth_m - edge_m);

    float shoaling = saturate(1.0 + 0.4 * inside) * saturate(3.0 * depth_m / breaking_m);
    float angle = 2.0 * pi * age;
    float lean = sin(angle) * square(0.5 + 0.5 * cos(angle)) * (1.0 + 0.5 * crest.x * sin(0.5 * angle));
    float strength = smoothstep(0.0, 0.3, wave_height_m);
    return Surf(saturate(surf_amount * strength * thin * foam), 0.3 * strength * shoaling * distinct * lean * ashore,
                strength * thin * saturate(inside + 0.5));
}
