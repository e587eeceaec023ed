// The sky that meshes hide from what is near them. Under cloud, nothing else shows where they stand.

#ifdef MESH_SHADOW_TILES
// Each mesh as a ball, with its radius squared, and how much less compact than a ball the mesh is.
uniform vec4 mesh_blots[MESH_SHADOW_TILES];
uniform float mesh_blot_spreads_m2[MESH_SHADOW_TILES];
#endif

// The share of the sky's light that reaches a surface. It is the form factor of a sphere.
float mesh_sky_share(vec3 position_m, vec3 normal) {
    float share = 1.0;
#ifdef MESH_SHADOW_TILES
    for (int blot = 0; blot < MESH_SHADOW_TILES; ++blot) {
        vec3 offset_m = mesh_blots[blot].xyz - position_m;
        float distance_m2 = dot(offset_m, offset_m) + 1e-12;
        float cosine = max(dot(normal, offset_m), 0.0) * inversesqrt(distance_m2);
        share *= 1.0 - cosine * min(mesh_blots[blot].w / (distance_m2 + mesh_blot_spreads_m2[blot]), 1.0);
    }
#endif
    return share;
}
