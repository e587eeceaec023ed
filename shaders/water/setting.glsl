// Reads what water/setting.frag found. Its light is already dimmed by the air on the way to the eye.

#include "water/patches.glsl"

uniform sampler2D setting_key_and_gust, setting_daylight_and_slick, setting_glow, setting_bed;
uniform vec2 setting_uv_per_px;

struct Setting {
    vec3 key_lx;
    // Multiplies the sky's light.
    vec3 daylight;
    // cd/m² that the air adds.
    vec3 glow;
    Patches patches;
    float depth_m;
    // Rise per metre, in the wind's frame.
    vec2 bed_slope;
};

Setting setting_at(vec2 pixel) {
    vec2 uv = pixel * setting_uv_per_px;
    vec4 key = textureLod(setting_key_and_gust, uv, 0.0);
    vec4 daylight = textureLod(setting_daylight_and_slick, uv, 0.0);
    vec4 glow = textureLod(setting_glow, uv, 0.0);
#ifdef SHALLOWS
    vec3 bed = textureLod(setting_bed, uv, 0.0).xyz;
#else
    vec3 bed = vec3(deep_water_m, 0.0, 0.0);
#endif
    return Setting(key.rgb, daylight.rgb, glow.rgb, Patches(key.a, daylight.a, glow.a), bed.x, bed.yz);
}
