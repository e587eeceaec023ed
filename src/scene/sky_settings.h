#pragma once

#include "config/table.h"

namespace flyover {

struct SkySettings {};

/// Declares `[sky]`.
inline void declare_sky_keys(config::Table&, SkySettings&) {}

} // namespace flyover
