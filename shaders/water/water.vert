// One triangle that covers the target, with what is the same for every pixel of it.

#include "sky/light.glsl"

uniform float water_eye_height_m;

flat out vec3 sky_on_water_lx;

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
    sky_on_water_lx = sky_irradiance(vec3(0.0, -water_eye_height_m, 0.0), vec3(0.0, 1.0, 0.0));
}
