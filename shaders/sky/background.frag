#include "common/view.glsl"
#include "sky/light.glsl"

out vec4 out_color;

void main() {
    out_color = vec4(sky_reflection(vec3(0.0), normalize(view_ray(gl_FragCoord.xy)), 0.0), 0.0);
}
