#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

// Private to this module, which keeps toml++ from the rest of the program.

namespace flyover::config {

/// A parsed document with its overrides applied.
struct Source {
    std::filesystem::path file;
    std::filesystem::path override_folder;
    toml::table root;
    /// The text behind each value that an override gave, so that `name=007` can still be read as text.
    std::map<const toml::node*, std::string> override_texts;
};

/// Throws an InputError that names the line and, for the usual slips, the cure.
toml::table parse_toml(std::string_view text, const std::filesystem::path& file);

/// A table whose one key, "value", holds what `text` spells; none if it is no TOML value.
std::optional<toml::table> parse_toml_value(std::string_view text);

/// Applies one "KEY=VALUE", making the tables on the way. An index one past the end adds an item.
/// Returns the key.
std::string apply_override(Source& source, const std::string& assignment);

/// A value as TOML on one line, spelt the same however it was written.
std::string spell(const toml::node& node);

} // namespace flyover::config
