#pragma once

#include "world/land/ground.h"

#include <string>

namespace flyover {

class World;

bool is_within(const Bounds& bounds, const glm::dvec3& position_m);

/// Says where the route leaves the DEM, or that a track has none, and names the tiles that would cover it.
/// Empty if nothing is missing.
std::string advise_on_coverage(const World& world);

} // namespace flyover
