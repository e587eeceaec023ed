#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace flyover::config {

/// A document's text with one "KEY=VALUE" written into it. Comments and layout stay, unless the change is to
/// a whole section, which writes the document afresh. `file` names it in messages.
std::string edit_document(const std::string& text, const std::filesystem::path& file,
                          const std::string& assignment);

/// Text as a TOML string, quotes included; none if it is not UTF-8.
std::optional<std::string> quote(std::string_view text);

} // namespace flyover::config
