#pragma once

#include "assets/model/model.h"
#include "assets/model/model_folder.h"

namespace flyover {

/// Reads the model whose file holds `bytes`.
Model decode_model(std::string bytes, const ModelFolder& folder);

} // namespace flyover
