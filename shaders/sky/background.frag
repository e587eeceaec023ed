#include "common/view.glsl"
#include "sky/dome.glsl"
#include "sky/sunbeams.glsl"

out vec4 out_color;

void main() {
    vec3 ray = view_ray(gl_FragCoord.xy);
    vec3 radiance = dome_radiance(ray, footprint_angle_rad / dot(ray, ray));
    out_color = vec4(radiance * sunbeam_gain_on_sky(gl_FragCoord.xy), 0.0);
}
