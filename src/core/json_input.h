#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace flyover {

/// For JSON that another program wrote. Throws an InputError if it nests so deep that a copy would overflow
/// the stack, or holds so many values that they would fill the memory.
nlohmann::json parse_json_within_limits(std::string_view text, const std::string& name);

} // namespace flyover
