#include "sky/light.glsl"

// The share of the key light that clears a skyline. `blur` is the skyline's own spread, as a sine.
float over_skyline(float skyline, vec3 up, float blur) {
    float penumbra = 1.3 * key_angular_radius_rad + blur;
    return smoothstep(-penumbra, penumbra, dot(up, key_direction) - skyline);
}
