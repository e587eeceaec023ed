#pragma once

#include "image/image.h"

#include <array>

namespace flyover {

/// How light each pixel of a reference and a test frame looks, from 0 to 1, given their linear RGB.
/// HDR frames are both shown at an exposure taken from the reference.
std::array<Image, 2> displayed_lightness(const std::array<Image, 2>& light, bool hdr);

/// The mean amount by which the test's lightness changes more than the reference's from one frame to the
/// next.
double flicker_between(const std::array<Image, 2>& earlier, const std::array<Image, 2>& later);

} // namespace flyover
