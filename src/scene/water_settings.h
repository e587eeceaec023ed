#pragma once

#include "config/table.h"

namespace flyover {

struct SeaSettings {
    double level_m = 0;
};

struct WaterSettings {
    std::optional<SeaSettings> sea;
};

/// Declares `[water]` and `[[lake]]`.
inline void declare_water_keys(config::Table&, WaterSettings&) {}

} // namespace flyover
