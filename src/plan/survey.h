#pragma once

#include "world/land/ground.h"

namespace flyover {

/// The lie of the land, from a coarse look at all of it.
struct Survey {
    /// The data's extent, or the part of endless land that was looked at.
    Bounds bounds;
    /// The high point most worth a visit: tall, and not at the edge.
    glm::dvec3 summit_m{0};
    /// How far the summit stands above the low ground near it.
    double relief_m = 0;
    /// Whether ground at sea level reaches the edge.
    bool has_sea = false;
};

Survey survey_land(const Ground& ground);

} // namespace flyover
