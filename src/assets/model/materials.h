#pragma once

#include "assets/model/model.h"

struct aiScene;

namespace flyover {

class ModelFolder;

/// Each material of a file that assimp has read, with its textures.
std::vector<Material> read_materials(const aiScene& scene, const ModelFolder& folder, bool is_obj);

} // namespace flyover
