#pragma once

#include "image/picture.h"

namespace flyover {

/// Errors from 0 to 1 as black through purple and orange to pale yellow, like FLIP's own pictures.
Picture heat_map(const Image& errors);

} // namespace flyover
