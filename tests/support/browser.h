#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>

namespace flyover::testing {

/// Adds a script to a page and opens it in headless Chromium. The script must leave the word FINDINGS in the
/// page, followed by the JSON that this gives back.
nlohmann::json probe_page(const std::filesystem::path& page, const std::filesystem::path& script);

} // namespace flyover::testing
