const float pi = 3.14159265;

float saturate(float x) { return clamp(x, 0.0, 1.0); }

float square(float x) { return x * x; }

float luminance(vec3 rgb) { return dot(rgb, vec3(0.2126, 0.7152, 0.0722)); }

// 32 well-mixed bits for a lattice point. Integers give the same result on every driver; sines do not.
// The multipliers are from Chris Wellons's hash prospector.
uint hash(ivec2 cell, uint salt) {
    uint h = uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca6bu + salt;
    h = (h ^ (h >> 16)) * 0x7feb352du;
    h = (h ^ (h >> 15)) * 0x846ca68bu;
    return h ^ (h >> 16);
}

// Four numbers in 0..1 from the bytes of a hash.
vec4 hash_bytes(uint h) {
    return vec4(ivec4(uvec4(h, h >> 8, h >> 16, h >> 24) & 255u)) * (1.0 / 255.0);
}
