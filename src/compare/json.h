#pragma once

#include "compare/folders.h"
#include "core/text.h"

#include <nlohmann/json_fwd.hpp>

namespace flyover {

/// As `flyover compare --json` prints them. Figures that could not be measured are null.
nlohmann::ordered_json comparison_json(const Comparison& comparison);
nlohmann::ordered_json comparison_json(const FolderComparison& comparison);

} // namespace flyover
