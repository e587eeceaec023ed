// Enlarges the clouds of a view, and keeps of each pixel's cloud what lies in front of its surface.

#include "common/math.glsl"
#include "common/view.glsl"

uniform sampler2D scene_depth;
uniform sampler2D cloud_color;
// Along the view's axis, times opacity, so that it interpolates well at the clouds' edges.
uniform sampler2D cloud_span_m;
uniform vec2 cloud_uv_per_px;

out vec4 out_color;

void main() {
    vec2 uv = gl_FragCoord.xy * cloud_uv_per_px;
    vec4 color = textureLod(cloud_color, uv, 0.0);
    vec2 span_m = textureLod(cloud_span_m, uv, 0.0).xy / max(color.a, 1e-6);
    float surface_m = depth_to_m(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r);
    float begins_m = 0.75 * span_m.x;
    out_color = color * saturate((surface_m - begins_m) / max(0.95 * span_m.y - begins_m, 1e-3));
}
