// What the land tells the water. It works with or without HAS_LAND.

struct Shore {
    // The still water's depth straight below; negative on dry land.
    float depth_m;
    // Rise of the bed per metre of world X and Z, which points ashore.
    vec2 slope;
    // The share of the key light that the land lets through to the water's surface.
    float key_light;
};

// `offset_m` is from world_offset_m, and `distance_m` from the eye.
Shore shore_at(vec2 offset_m, float distance_m) {
    return Shore(1000.0, vec2(0.0), 1.0);
}
