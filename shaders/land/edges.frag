// Smooths the land's skylines. Each row of the finer depth takes the colour of this pixel or of the one beside it,
// whichever is nearer to it in depth (after Chajdas, McGuire and Luebke 2011).

uniform sampler2D land_fine_depth;
uniform sampler2D unsmoothed;

out vec4 out_color;

float depth_at(ivec2 pixel, int row) {
    return texelFetch(land_fine_depth, ivec2(pixel.x, pixel.y * DEPTH_ROWS + DEPTH_ROWS / 2 + row), 0).r;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 above = ivec2(pixel.x, max(pixel.y - 1, 0));
    ivec2 below = ivec2(pixel.x, min(pixel.y + 1, textureSize(unsmoothed, 0).y - 1));
    float own = depth_at(pixel, 0);
    vec2 beside = vec2(depth_at(above, 0), depth_at(below, 0));
    // Depth changes evenly across a plane.
    if (abs(beside.x + beside.y - 2.0 * own) <= 0.01 * own) {
        discard;
    }
    vec2 shares = vec2(0.0);
    for (int row = 1; row <= DEPTH_ROWS / 2; ++row) {
        vec2 depths = vec2(depth_at(pixel, -row), depth_at(pixel, row));
        shares += vec2(lessThan(abs(depths - beside), abs(depths - own))) / float(DEPTH_ROWS);
    }
    out_color = texelFetch(unsmoothed, pixel, 0) * (1.0 - shares.x - shares.y) +
                texelFetch(unsmoothed, above, 0) * shares.x + texelFetch(unsmoothed, below, 0) * shares.y;
}
