#pragma once

#include "core/text.h"

#include <nlohmann/json.hpp>

#include <cstdio>

namespace flyover {

/// Writes a command's one document to standard output.
inline void print_json(const nlohmann::ordered_json& document) {
    std::fputs(json_text(document).c_str(), stdout);
}

} // namespace flyover
