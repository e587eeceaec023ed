#pragma once

#include "compare/folders.h"

#include <nlohmann/json_fwd.hpp>

namespace flyover {

/// As `flyover compare --json` prints them. Figures that could not be measured are null.
nlohmann::ordered_json comparison_json(const Comparison& comparison);
nlohmann::ordered_json comparison_json(const FolderComparison& comparison);

/// Indented and ending in a newline. Bytes that are not UTF-8, as file names may hold, are replaced.
std::string json_text(const nlohmann::ordered_json& document);

} // namespace flyover
