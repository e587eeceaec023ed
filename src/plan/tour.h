#pragma once

#include "plan/survey.h"

namespace flyover {

/// A camera path that closes on the summit while it swings around it.
struct Tour {
    double duration_s = 24;
    /// Evenly spaced in time.
    std::vector<glm::dvec3> positions_m;
    glm::dvec3 look_at_m{0};
    /// Of the view, half way.
    double heading_deg = 0;
};

/// Comes from the side where the ground falls furthest away, stays over the data and clears the ridges.
Tour plan_tour(const Ground& ground, const Survey& survey);

} // namespace flyover
