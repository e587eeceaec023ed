#pragma once

#include <map>
#include <string_view>

namespace flyover {

/// The contents of files that `flyover_embed` built into the program, by their names within their folder.
using EmbeddedFiles = std::map<std::string_view, std::string_view>;

} // namespace flyover
