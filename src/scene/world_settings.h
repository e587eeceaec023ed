#pragma once

#include "config/table.h"

namespace flyover {

/// Where and when the world is: the `[world]` table.
struct WorldSettings {
    std::optional<double> latitude_deg;
    std::optional<double> longitude_deg;
    std::optional<double> time_unix_s;
    double time_scale = 1;
    int seed = 1;
    /// At 10 m above the surface.
    double wind_speed_m_s = 5;
    double wind_from_deg = 270;
};

void declare_world_keys(config::Table& root, WorldSettings& world);

} // namespace flyover
