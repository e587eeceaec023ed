#pragma once

#include <nlohmann/json_fwd.hpp>

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flyover {

/// Without the white space at either end.
std::string_view trimmed(std::string_view text);

/// Of ASCII's letters.
std::string lowercase(std::string_view text);

/// With U+FFFD for each byte that is not UTF-8.
std::string valid_utf8(std::string_view bytes);

/// Ends in a newline; -1 gives one line. Bytes that are not UTF-8, as file names may hold, are replaced.
std::string json_text(const nlohmann::ordered_json& document, int indent = 2);

/// The parts of `text` between separators. Empty text has one, empty part.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The same, without the spaces around them.
std::vector<std::string> split_trimmed(std::string_view text, char separator);

/// The finite decimal number that is all of `text`, if it is one.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
    text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    Number value{};
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

} // namespace flyover
