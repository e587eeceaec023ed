#pragma once

#include <string_view>

namespace flyover {

std::string_view program_version();

} // namespace flyover
