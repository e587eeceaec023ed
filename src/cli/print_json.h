#pragma once

#include <nlohmann/json.hpp>

#include <cstdio>

namespace flyover {

/// Writes a command's one document to standard output. File names need not be UTF-8.
inline void print_json(const nlohmann::ordered_json& document) {
    std::puts(document.dump(2, ' ', false, nlohmann::json::error_handler_t::replace).c_str());
}

} // namespace flyover
