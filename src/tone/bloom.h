#pragma once

#include "image/image.h"

namespace flyover {

/// Scatters a share of each pixel's light around it, as a lens does. The sum of light is kept, and the glow's
/// size is a share of the frame, whatever its number of pixels.
Image with_bloom(const Image& light, double share);

} // namespace flyover
