// The share of the key light that meshes let through to a point on the land or water.
float mesh_shadow(vec3 position_m) {
    return 1.0;
}
