#pragma once

#include "film/frame_scheduler.h"
#include "image/picture.h"

namespace flyover {

/// Some frames as finished pictures without overlays, at the size and quality of the scene's `[output]`.
std::vector<Picture> render_stills(const World& world, const DrawingOptions& options,
                                   const std::vector<int>& frames);

} // namespace flyover
