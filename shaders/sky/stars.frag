in vec2 from_centre;
flat in vec3 peak_cd_m2;

out vec4 out_color;

void main() {
    // The spot ends at four deviations, inside its triangle.
    out_color = vec4(peak_cd_m2 * max(exp(-0.5 * dot(from_centre, from_centre)) - exp(-8.0), 0.0), 0.0);
}
