#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace flyover {

/// Throws an InputError unless the bytes look like a whole model of the kind that `extension` names. Left to
/// itself, assimp would try a mislabelled file on each of its other readers, some of which can hang.
void require_whole_model(std::string_view bytes, const std::string& extension, const std::string& name);

std::string_view json_of_glb(std::string_view bytes, const std::string& name);

/// With null for each index, size or code that no integer can hold.
nlohmann::json parse_gltf_json(std::string_view text, const std::string& name);

/// Throws an InputError unless it is whole, within the limits, and needs no extension that is not read.
nlohmann::json parse_gltf(std::string_view text, const std::string& name);

} // namespace flyover
