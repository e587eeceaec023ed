// Averages the mesh layer's samples in each pixel. A glaring sample counts for less, or else it alone would
// whiten its pixel, and glints on thin parts would sparkle.

#include "common/math.glsl"

uniform sampler2DMS layer_color;
uniform vec4 patch_rect_px;

flat in float glare_cd_m2;

out vec4 out_color;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy - patch_rect_px.xy) * DENSITY;
    vec4 sum = vec4(0.0);
    float weighted_cover = 0.0;
    for (int texel = 0; texel < DENSITY * DENSITY; ++texel) {
        for (int index = 0; index < 4; ++index) {
            vec4 light = texelFetch(layer_color, corner + ivec2(texel % DENSITY, texel / DENSITY), index);
            float weight = glare_cd_m2 / max(luminance(light.rgb), glare_cd_m2);
            sum += vec4(light.rgb * weight, light.a);
            weighted_cover += light.a * weight;
        }
    }
    out_color = vec4(sum.rgb * (weighted_cover > 0.0 ? sum.a / weighted_cover : 1.0), sum.a) / (4.0 * DENSITY * DENSITY);
}
