// The light that the sky gives to every surface.

#include "common/earth.glsl"
#include "common/math.glsl"

// Towards the sun or moon.
uniform vec3 key_direction;
uniform float key_angular_radius_rad;

// Lux on a surface that faces the key light, after the air, the Earth's shadow and the shadows of clouds.
vec3 key_illuminance(vec3 position_m) {
    return vec3(100000.0, 88000.0, 72000.0);
}

// Lux from everything but the key light.
vec3 sky_irradiance(vec3 position_m, vec3 normal) {
    return mix(vec3(4000.0, 4200.0, 3000.0), vec3(8000.0, 11500.0, 18000.0), 0.5 + 0.5 * normal.y);
}

// cd/m² of the environment, without the key light's disc. `roughness` is the blur's width in radians, which
// is about GGX's alpha.
vec3 sky_reflection(vec3 position_m, vec3 direction, float roughness) {
    return mix(vec3(7000.0, 8200.0, 9500.0), vec3(1200.0, 2200.0, 4800.0), sqrt(saturate(direction.y)));
}
