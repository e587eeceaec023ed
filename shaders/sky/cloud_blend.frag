#include "common/view.glsl"
#include "sky/cloud_veil.glsl"

uniform sampler2D scene_depth;

out vec4 out_color;

void main() {
    out_color = clouds_before(gl_FragCoord.xy, depth_to_m(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r));
}
