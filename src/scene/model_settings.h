#pragma once

#include "config/table.h"

namespace flyover {

struct ModelSettings {};

/// Declares `[[object]]` and `[aircraft]`.
inline void declare_model_keys(config::Table&, ModelSettings&) {}

} // namespace flyover
