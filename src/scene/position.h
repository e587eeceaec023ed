#pragma once

#include "config/table.h"

#include <glm/vec2.hpp>

namespace flyover {

struct GeoPoint {
    double latitude_deg = 0;
    double longitude_deg = 0;
};

/// A place as the scene gives it. `Ground::resolve` turns it into world coordinates.
struct Position {
    glm::dvec2 xz_m{0};
    /// Takes the place of `xz_m`.
    std::optional<GeoPoint> geo;
    double height_m = 0;
    /// Whether the height is above the ground or water, and not above sea level.
    bool above_ground = true;
};

/// Declares a key that takes `[x, y, z]`, or a table with `x` and `z` or `lat` and `lon`, and `alt` or `agl`.
/// A table with no height means on the ground.
void declare_position(config::Table& table, const config::Key& key, std::optional<Position>& position);

} // namespace flyover
