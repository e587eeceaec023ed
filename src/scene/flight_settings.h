#pragma once

#include "config/table.h"

namespace flyover {

struct FlightSettings {
    bool exists() const { return false; }
};

/// Declares `[flight]`, `[route]` and `[[checkpoint]]`.
inline void declare_flight_keys(config::Table&, FlightSettings&) {}

} // namespace flyover
