#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flyover {

/// The parts of `text` between separators, without the spaces around them. Empty text has one, empty part.
std::vector<std::string> split_option(std::string_view text, char separator);

/// The finite decimal number that is all of `text`, if it is one.
template <typename Number>
std::optional<Number> option_number(std::string_view text) {
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    Number value{};
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

} // namespace flyover
