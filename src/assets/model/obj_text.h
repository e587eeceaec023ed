#pragma once

#include <string>
#include <string_view>

namespace flyover {

/// Stands in for the spaces in an OBJ's names, at which assimp would cut them.
inline constexpr char space_in_name = '\x1f';

void protect_obj_names(std::string& text);

/// OBJ or MTL text as assimp needs it. It drops a vertex with a number such as ".5", a last line with no
/// end, and a whole model if its MTL is under 16 bytes.
std::string tidied_obj_text(std::string_view text);

} // namespace flyover
