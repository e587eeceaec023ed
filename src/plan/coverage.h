#pragma once

#include "world/land/ground.h"

#include <string>

namespace flyover {

class World;

bool is_within(const Bounds& bounds, const glm::dvec3& position_m);

/// The one-degree tile that holds a place, as SRTM names it: "N45E006".
std::string srtm_tile_name(const GeoPoint& place);
/// The same tile of Copernicus GLO-30.
std::string copernicus_tile_name(const GeoPoint& place);

/// Says where the route leaves the DEM, or that a track has none, and names the tiles that would cover it.
/// Empty if nothing is missing.
std::string advise_on_coverage(const World& world);

} // namespace flyover
