#include "mesh/vertex.glsl"

out vec2 uv;
#ifdef FOR_AOVS
out vec3 position_m;
out vec3 smooth_normal;
#endif

void main() {
    place_vertex();
    uv = in_uv;
#ifdef FOR_AOVS
    position_m = (tangent_from_mesh * vec4(in_position_m, 1.0)).xyz;
    smooth_normal = mat3(tangent_from_mesh) * in_normal;
#endif
}
