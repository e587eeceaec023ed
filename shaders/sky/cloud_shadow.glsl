#include "sky/cloud_field.glsl"

// The share of a light that gets past the clouds, from one look at the weather where its ray crosses them.
float cloud_shadow(vec3 position_m, vec3 to_light) {
#ifdef SKY_CLOUDS
    float height_m = altitude_m(position_m);
    float share = max(cloud_layer_share(height_m), 0.0);
    float crossing_share = 0.12 + 0.88 * share;
    float climb_m = max(cloud_base_m + crossing_share * cloud_thickness_m - height_m, 0.0);
    float sine = max(dot(up_at(position_m), to_light), 0.0);
    float distance_m = 2.0 * climb_m / (sine + sqrt(sine * sine + 2.0 * climb_m / earth_radius_m + 1e-9));
    vec2 crossing_m = position_m.xz + to_light.xz * distance_m;
    float depth_m = outline_depth_m(crossing_m) + front_depth_m(crossing_m) -
                    cloud_depth_scale.z * dome_profile(crossing_share);
    // A low light also meets the clouds on either side of that place.
    float slant_m = 70.0 * (1.0 - sine) / (sine + 0.15);
    float edge_m = 130.0 + 0.5 * slant_m + 0.005 * distance_m;
    // Scattered clouds are small enough to pass some light on, scattered forwards.
    float darkest = 0.85 + 0.15 * cloud_cover;
    return 1.0 - darkest * smoothstep(-edge_m, edge_m, depth_m + slant_m) * saturate(8.0 * (1.0 - share));
#else
    return 1.0;
#endif
}
