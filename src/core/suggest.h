#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flyover {

/// The cure for an unknown name: "did you mean 'fov'?" if one is close, else "expected one of: ...".
std::string suggest(std::string_view unknown, const std::vector<std::string>& known);

} // namespace flyover
