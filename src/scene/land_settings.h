#pragma once

#include "config/table.h"

namespace flyover {

struct LandSettings {};

/// Declares `[terrain]` and `[[runway]]`.
inline void declare_land_keys(config::Table&, LandSettings&) {}

} // namespace flyover
