#pragma once

#include "scene/sky_settings.h"
#include "world/sky/physical_sky.h"

namespace flyover {

/// A sky map, split into a sun and the rest so that each part of its light counts once.
struct SkyMap {
    /// In cd/m², with its sun, and not yet turned by `rotation_turns`.
    Image panorama;
    double rotation_turns = 0;
    /// Turned, like all that follows. Absent if no spot of the map stands out.
    std::optional<DistantLight> sun;
    /// The panorama less its sun, small enough for reflections; not turned.
    Image sunless_panorama;
    /// Lux from all but the sun, by normal. Rows are even steps of rise.
    Image irradiance;
    /// Distant things fade to the colour of the map's horizon.
    HazeTable haze;
};

SkyMap load_sky_map(const SkyMapSettings& settings);

} // namespace flyover
