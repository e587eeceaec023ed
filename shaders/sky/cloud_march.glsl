// Follows a ray through the clouds. Steps are as long as the distance to the nearest surface allows, and each
// cloud that the ray meets is lit once, at the mean of the places that the eye sees in it.
// The including file defines `Haze haze_to_cloud(vec3 offset_m, float height_m)`.

#include "sky/cloud_light.glsl"

struct CloudSample {
    // cd/m² times opacity, and opacity.
    vec4 color;
    // Where the cloud that shows begins and ends along the ray.
    vec2 span_m;
};

// The distances at which a ray from `from_m` enters and leaves the sphere at a height; both -1 if it misses.
vec2 sphere_crossings_m(float from_m, float sine, float height_m) {
    float nearest_m = -(earth_radius_m + from_m) * sine;
    float half_chord_m2 = nearest_m * nearest_m + (height_m - from_m) * (2.0 * earth_radius_m + height_m + from_m);
    return half_chord_m2 < 0.0 ? vec2(-1.0) : nearest_m + vec2(-1.0, 1.0) * sqrt(half_chord_m2);
}

// The ray starts at height `from_m` on the eye's vertical, and stands for a cone of `spread_rad`.
CloudSample march_clouds(float from_m, vec3 direction, float limit_m, float spread_rad, int step_limit) {
    const float reach_m = 220000.0;
    const float opaque = 0.02;
    vec2 top_m = sphere_crossings_m(from_m, direction.y, cloud_base_m + cloud_thickness_m);
    vec2 beneath_m = sphere_crossings_m(from_m, direction.y, cloud_base_m);
    float sea_m = sphere_crossings_m(max(from_m, 1.0), direction.y, 0.0).x;
    float start_m = max(top_m.x, 0.0);
    start_m = start_m > beneath_m.x ? max(start_m, beneath_m.y) : start_m;
    float end_m = min(min(top_m.y, start_m + reach_m), sea_m > 0.0 ? min(sea_m, limit_m) : limit_m);
    end_m = beneath_m.x > 0.0 && beneath_m.y > end_m ? min(end_m, beneath_m.x) : end_m;

    // Height along the ray, as a parabola from its start.
    vec3 origin_m = vec3(0.0, from_m - eye_altitude_m, 0.0);
    vec3 entry_m = origin_m + direction * start_m;
    float entry_sine = dot(up_at(entry_m), direction);
    vec3 height_terms = vec3(altitude_m(entry_m), entry_sine, (1.0 - entry_sine * entry_sine) / (2.0 * earth_radius_m));
    float front_m = front_depth_m(entry_m.xz);

    CloudSample result = CloudSample(vec4(0.0), vec2(end_m));
    float through = 1.0;
    float distance_m = start_m;
    float depth_m = -1.0;
    float step_m = 0.0;
    int steps = 0;
    while (distance_m < end_m && through > opaque && steps < step_limit) {
        float weight = 0.0;
        float weighted_m = 0.0;
        do {
            step_m = min(step_m, end_m - distance_m);
            distance_m += step_m;
            float run_m = distance_m - start_m;
            vec3 place_m = vec3(direction.x * distance_m, height_terms.x + run_m * (height_terms.y + run_m * height_terms.z),
                                direction.z * distance_m);
            float footprint_m = distance_m * spread_rad;
            float bulge_m = billow_m * billows_at(place_m, 1.0) +
                            wisp_m * saturate(1.5 - footprint_m / 50.0) * billows_at(place_m, wisp_frequency);
            float next_m = cloud_depth_m(place_m, front_m, bulge_m);
            float optical_depth = cloud_extinction_per_m * step_m * mean_density(depth_m, next_m, 45.0 + footprint_m);
            float stopped = through * (1.0 - exp(-optical_depth));
            // The eye sees about one mean free path into the part of the step that is cloud.
            float inside = depth_m < 0.0 ? saturate(next_m / max(next_m - depth_m, 1e-3)) : 1.0;
            weighted_m += stopped * (distance_m - step_m * inside * (1.0 - inversesqrt(3.0 + optical_depth)));
            weight += stopped;
            through -= stopped;
            depth_m = next_m;
            float hurry = float(++steps) / float(step_limit);
            float least_m = (25.0 + 1.5 * footprint_m) * (1.0 + 12.0 * hurry * hurry * hurry);
            step_m = max(least_m, -1.1 * depth_m);
            step_m = distance_m > beneath_m.x ? max(step_m, beneath_m.y - distance_m) : step_m;
        } while (distance_m < end_m && through > opaque && steps < step_limit &&
                 (weight < 0.002 || depth_m > -80.0));

        float seen_m = weight > 0.0 ? weighted_m / weight : distance_m;
        vec3 position_m = origin_m + direction * seen_m;
        vec3 place_m = vec3(position_m.x, altitude_m(position_m), position_m.z);
        float footprint_m = seen_m * spread_rad;
        vec3 radiance = cloud_radiance(position_m, place_m, direction, front_m, wisp_m * saturate(1.5 - footprint_m / 50.0),
                                       45.0 + footprint_m);
        Haze haze = haze_to_cloud(direction * seen_m, place_m.y);
        result.span_m = weight > 0.0 ? vec2(min(result.span_m.x, seen_m), seen_m) : result.span_m;
        result.color += weight * vec4(radiance * haze.transmittance + haze.glow, 1.0);
    }
    // A ray that stopped early is wholly opaque: the last hundredth would still let the sun's disc through.
    result.color /= max(result.color.a, 1.0 - opaque);
    return result;
}
