// The light that leaves a cloud from a place just inside it.

#include "sky/cloud_density.glsl"
#include "sky/light.glsl"

float henyey_greenstein(float cosine, float g) {
    float spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * pi) * inversesqrt(spread) / spread;
}

// Optical depth towards the key light, over steps that grow.
float depth_towards_key(vec3 place_m, vec3 to_key, float depth_m, float front_m, float wisps_m, float edge_m) {
    float optical_depth = 0.0;
    float distance_m = 0.0;
    float step_m = 45.0;
    for (int i = 0; i < 4; ++i) {
        distance_m += step_m;
        vec3 there_m = place_m + to_key * distance_m;
        float bulge_m = billow_m * billows_at(there_m, 1.0) + (i == 0 ? wisps_m * billows_at(there_m, wisp_frequency) : 0.0);
        float next_m = cloud_depth_m(there_m, front_m, bulge_m);
        optical_depth += step_m * mean_density(depth_m, next_m, edge_m + 0.3 * step_m);
        depth_m = next_m;
        step_m *= 2.7;
    }
    return optical_depth * cloud_extinction_per_m;
}

// `position_m` is from the eye, and `place_m` the same point in cloud space.
vec3 cloud_radiance(vec3 position_m, vec3 place_m, vec3 direction, float front_m, float wisps_m, float edge_m) {
    float billow = billows_at(place_m, 1.0);
    float bulge_m = billow_m * billow + wisps_m * billows_at(place_m, wisp_frequency);
    vec3 to_key = vec3(key_direction.x, dot(key_direction, up_at(position_m)), key_direction.z);
    float to_light = depth_towards_key(place_m, to_key, cloud_depth_m(place_m, front_m, bulge_m), front_m, wisps_m, edge_m);

    // Light scattered once or twice makes the silver edges. The rest diffuses, and falls off far more slowly.
    float cosine = dot(direction, key_direction);
    float forward = 0.5 * henyey_greenstein(cosine, 0.85) * exp(-0.6 * to_light) +
                    0.6 * henyey_greenstein(cosine, 0.5) * exp(-0.25 * to_light);
    float diffuse = 0.17 * exp(-0.3 * to_light) + 0.11 * (0.25 + 0.75 * saturate(to_key.y)) / (1.0 + 0.075 * to_light);

    float share = saturate(cloud_layer_share(place_m.y));
    float overhead_m = max(cloud_thickness_m * (sqrt(saturate((outline_depth_m(place_m.xz) + front_m) / cloud_depth_scale.z)) - share), 0.0);
    float open_sky = (0.75 + billow) / (1.0 + overhead_m / 450.0);
    vec3 ambient = cloudless_irradiance(position_m, vec3(0.0, 1.0, 0.0)) * (0.15 + open_sky) +
                   0.5 * ambient_from_ground_lx * (1.0 - share) +
                   0.12 * cloud_cover * ambient_from_cloud_tops_lx * open_sky;
    return key_illuminance_above_clouds(position_m) * (forward + diffuse) + ambient * (daylight_at(position_m) / pi);
}
