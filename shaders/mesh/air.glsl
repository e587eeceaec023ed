// What changes slowly over a mesh, and so is usually found at its vertices.

#include "sky/haze.glsl"
#include "sky/light.glsl"

uniform float key_past_land;

struct Air {
    vec3 key_lx;
    vec3 transmittance;
    vec3 glow;
};

Air air_at(vec3 position_m) {
    Haze haze = haze_to(position_m);
    return Air(key_illuminance(position_m) * key_past_land, haze.transmittance, haze.glow);
}
