#pragma once

#include "image/image.h"

namespace flyover {

/// Each new pixel is the mean, over its area, of the old pixels interpolated linearly. That keeps the sum of
/// light at any scale, up or down, and never rings.
Image resize(const Image& image, int width, int height);

} // namespace flyover
