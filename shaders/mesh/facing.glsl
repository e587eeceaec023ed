// Meshes have two sides. The triangle itself says which one shows, since files disagree about winding.
vec3 normal_of_seen_side(vec3 smooth_normal, vec3 position_m) {
    vec3 facet = cross(dFdx(position_m), dFdy(position_m));
    vec3 normal = smooth_normal * inversesqrt(max(dot(smooth_normal, smooth_normal), 1e-12));
    return dot(facet, position_m) * dot(facet, normal) > 0.0 ? -normal : normal;
}
