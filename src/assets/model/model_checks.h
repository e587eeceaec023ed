#pragma once

#include <string>
#include <string_view>

namespace flyover {

/// Throws an InputError unless the bytes are a whole model of the kind that `extension` names. Left to
/// itself, assimp would try a mislabelled file on each of its other readers, some of which can hang.
void require_whole_model(std::string_view bytes, const std::string& extension, const std::string& name);

} // namespace flyover
