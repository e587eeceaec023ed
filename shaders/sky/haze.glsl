// The air between the eye and a surface.

struct Haze {
    vec3 transmittance;
    // cd/m² that the air adds.
    vec3 glow;
};

Haze haze_to(vec3 position_m) {
    vec3 transmittance = exp(-length(position_m) * vec3(1.2e-5, 1.8e-5, 3.2e-5));
    return Haze(transmittance, vec3(7000.0, 8200.0, 9500.0) * (1.0 - transmittance));
}

vec3 through_haze(vec3 radiance, vec3 position_m) {
    Haze haze = haze_to(position_m);
    return radiance * haze.transmittance + haze.glow;
}
