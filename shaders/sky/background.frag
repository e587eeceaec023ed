#include "common/view.glsl"
#include "sky/dome.glsl"

out vec4 out_color;

void main() {
    vec3 ray = view_ray(gl_FragCoord.xy);
    out_color = vec4(dome_radiance(ray, footprint_angle_rad / dot(ray, ray)), 0.0);
}
