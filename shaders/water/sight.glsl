// A pixel's view of the water. Directions are in the frame of water/reflection.glsl.

#include "sky/light.glsl"
#include "water/surface.glsl"

struct Sight {
    mat3 tangent_from_water;
    vec3 to_eye;
    vec3 to_light;
    float distance_m;
    // The footprint: its width, its stretch along the view, and its whole length.
    float width_m;
    vec2 long_axis_m;
    float length_m;
};

Sight sight_of(WaterHit hit) {
    Sight sight;
    vec3 up = up_at(hit.position_m);
    vec3 downwind = vec3(water_downwind.x, 0.0, water_downwind.y);
    downwind -= (up + vec3(0.0, 1.0, 0.0)) * (dot(water_downwind, up.xz) / (1.0 + up.y));
    sight.tangent_from_water = mat3(downwind, cross(downwind, up), up);
    sight.distance_m = length(hit.position_m);
    sight.to_eye = hit.position_m * (-1.0 / sight.distance_m) * sight.tangent_from_water;
    sight.to_light = key_direction * sight.tangent_from_water;
    sight.width_m = sight.distance_m * footprint_angle_rad;
    // However low the angle, a ray ends on the face of some wave, so the footprint stays finite.
    sight.long_axis_m = sight.to_eye.xy * (sight.width_m / (max(sight.to_eye.z + hit.tilt, 0.0) + 0.06));
    sight.length_m = length(vec3(sight.long_axis_m, sight.width_m));
    return sight;
}
