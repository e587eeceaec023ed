#include "common/view.glsl"
#include "sky/cloud_veil.glsl"

uniform sampler2D scene_depth;

out vec4 out_color;

void main() {
    vec4 clouds = all_clouds_at(gl_FragCoord.xy);
    if (clouds.a == 0.0) {
        discard;
    }
    float surface_m = depth_to_m(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r);
    out_color = clouds * share_of_clouds_before(gl_FragCoord.xy, clouds.a, surface_m);
}
