// Coordinates in tables over directions, as world/sky/direction_table.h lays them out.

// From -0.5 to 0.5, for a texture that repeats.
float turn_of(vec3 direction) {
    float quarter = 0.25 - 0.25 * direction.x / (abs(direction.x) + abs(direction.z) + 1e-20);
    return direction.z < 0.0 ? -quarter : quarter;
}

float rise_of(vec3 direction) {
    return direction.y / (abs(direction.y) + length(direction.xz) + 1e-20);
}

// `turn` is from 0 to 1.
vec3 direction_at(float turn, float rise) {
    float x = 4.0 * abs(turn - 0.5) - 1.0;
    vec2 heading = normalize(vec2(x, (turn < 0.5 ? 1.0 : -1.0) * (1.0 - abs(x)))) * (1.0 - abs(rise));
    return normalize(vec3(heading.x, rise, heading.y));
}

// `rows` holds the horizon's rise, the reciprocals of the spans above and below it, and the share of rows below.
vec2 horizon_table_uv(vec3 direction, vec4 rows) {
    float above = rise_of(direction) - rows.x;
    float root = sqrt(abs(above) * (above > 0.0 ? rows.y : rows.z));
    return vec2(turn_of(direction), rows.w + root * (above > 0.0 ? 1.0 - rows.w : -rows.w));
}

// The reflection map has four times as many rows to a degree at the horizon as overhead.
vec2 reflection_uv(vec3 direction) {
    float rise = rise_of(direction);
    return vec2(turn_of(direction), 0.5 + rise / (1.0 + abs(rise)));
}

vec3 reflection_direction(vec2 uv) {
    float height = 2.0 * uv.y - 1.0;
    return direction_at(uv.x, height / (2.0 - abs(height)));
}
