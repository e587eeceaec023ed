// The clouds of this view, enlarged. Valid once they have been drawn.

#include "common/math.glsl"

#ifdef SKY_CLOUDS
uniform sampler2D cloud_color;
// Along the view's axis, times opacity, so that it interpolates well at the clouds' edges.
uniform sampler2D cloud_span_m;
uniform vec2 cloud_uv_per_px;
#endif

// What cloud lies in front of a depth along the view's axis: cd/m² times opacity, and opacity.
vec4 clouds_before(vec2 pixel, float depth_m) {
#ifdef SKY_CLOUDS
    vec2 uv = pixel * cloud_uv_per_px;
    vec4 color = textureLod(cloud_color, uv, 0.0);
    vec2 span_m = textureLod(cloud_span_m, uv, 0.0).xy / max(color.a, 1e-6);
    float begins_m = 0.75 * span_m.x;
    return color * saturate((depth_m - begins_m) / max(0.95 * span_m.y - begins_m, 1e-3));
#else
    return vec4(0.0);
#endif
}
