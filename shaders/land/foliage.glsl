// How leaves take the key light. The canopy's figure is the mean of the single trees', so that one fades into the other.

#include "common/math.glsl"

// The exposure, from 0 deep in a crown to 1 at its top, below which the neighbours shade a leaf.
float shade_line(float light_sine, float crowding) {
    return mix(0.12, mix(0.68, 0.3, saturate(1.4 * light_sine)), crowding);
}

float leaf_light(float normal_cosine, float exposure, float line) {
    // Some light comes through a leaf.
    return (0.27 + 0.86 * max(normal_cosine, 0.0)) * (0.5 + 0.8 * exposure) *
           smoothstep(line - 0.22, line + 0.22, exposure);
}

// From behind the light a forest hides its own shadows, and from a low angle it shows only its tops.
float canopy_light(float light_sine, float eye_sine, float phase_cosine) {
    float behind = 0.5 + 0.5 * phase_cosine;
    float low = saturate(1.0 - 1.4 * eye_sine);
    float facing = 0.285 + 0.61 * behind * mix(behind, 1.0, 0.6 * low);
    float lit = mix(0.3, 0.86, saturate(1.4 * light_sine));
    return facing * mix(lit, 1.0, 0.33 * low) * smoothstep(-0.12, 0.04, light_sine);
}
