// What a rough water surface reflects. Slopes are in the wind's frame, and so are directions: X downwind, Y across
// and Z up from the still surface.

#include "common/math.glsl"

const float water_index = 1.333;

float water_fresnel(float cosine) {
    float c = abs(cosine);
    float g = sqrt(square(water_index) - 1.0 + c * c);
    float under = square(c * (g - c) + 1.0);
    return 0.5 * square(g - c) * (under + square(c * (g + c) - 1.0)) / (square(g + c) * under);
}

// The mean of max(cosine + slope, 0) for Gaussian slopes: the area that a rough surface turns to a direction.
float facing_area(float cosine, float variance) {
    return 0.5 * (cosine + sqrt(cosine * cosine + 0.64 * variance));
}

struct Glitter {
    float cd_m2_per_lx;
    // Of slopes, at the one that mirrors the light.
    float density;
};

// The key light's glitter: the share of facets that mirror it (Ross, Dion and Potvin 2005).
// `tilt` is how far the mesh already leans towards the eye.
Glitter glitter(vec3 to_eye, vec3 to_light, float light_radius_rad, vec2 slope, vec2 roughness, float tilt) {
    vec3 halfway = normalize(to_eye + to_light);
    float upright = max(halfway.z, 0.02);
    vec2 variance = roughness + square(0.25 * light_radius_rad) * (1.0 + 1.0 / square(upright));
    vec2 miss = -halfway.xy / upright - slope;
    float density = exp(-0.5 * dot(miss, miss / variance)) / (2.0 * pi * sqrt(variance.x * variance.y));
    float eye_cosine = max(to_eye.z + tilt, 0.0);
    float light_cosine = max(to_light.z, 0.0) + light_radius_rad;
    float light_hidden = facing_area(light_cosine, dot(variance, to_light.xy * to_light.xy)) / light_cosine - 1.0;
    float area = facing_area(eye_cosine, dot(variance, to_eye.xy * to_eye.xy)) + eye_cosine * light_hidden;
    return Glitter(water_fresnel(dot(to_eye, halfway)) * density / (4.0 * area * square(square(upright))), density);
}

struct SkyMirror {
    vec3 direction;
    float reflectance;
    // In radians.
    float blur;
};

// At a low angle the eye sees mostly the facets that lean towards it. They reflect less, and from higher in the
// sky, which is why a rough sea stays darker than the sky at the horizon.
SkyMirror mirror_of_sky(vec3 to_eye, vec2 slope, vec2 roughness, vec2 resolved_variance, float tilt) {
    float level = length(to_eye.xy);
    vec2 ahead = -to_eye.xy / max(level, 1e-6);
    float variance = dot(roughness + 0.7 * resolved_variance, ahead * ahead) * square(level);
    float facing = to_eye.z + tilt * level;
    float seen_facing = 0.5 * (facing + sqrt(facing * facing + 5.5 * variance));
    // The facets that are seen differ less than all of them do.
    float narrowing = seen_facing * inversesqrt(square(seen_facing) + 2.0 * variance);
    float lean = dot(slope, ahead);
    float seen_lean = tilt + seen_facing - facing + narrowing * (lean - tilt);

    float spread = narrowing * sqrt(dot(roughness, ahead * ahead));
    float cosine = (to_eye.z + seen_lean * level) * inversesqrt(1.0 + dot(slope, slope));
    cosine = facing_area(cosine, square(spread * level));
    vec2 reflectances = vec2(water_fresnel(max(cosine - spread * level, 0.0)), water_fresnel(cosine + spread * level));
    float sum = reflectances.x + reflectances.y;
    seen_lean -= 0.6 * spread * (reflectances.x - reflectances.y) / sum;

    vec3 direction = reflect(-to_eye, normalize(vec3(-slope - ahead * (seen_lean - lean), 1.0)));
    // A ray sent downwards meets another wave, and goes up after all, weaker.
    float reflectance = 0.5 * sum * (1.0 - saturate(-4.0 * direction.z) * 0.6);
    direction.z = abs(direction.z);
    return SkyMirror(direction, reflectance, narrowing * sqrt(roughness.x + roughness.y));
}
