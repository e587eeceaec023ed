#pragma once

#include "compare/flip_exposures.h"
#include "image/image.h"

#include <optional>

namespace flyover {

/// A screen 0.7 m wide with 3840 pixels, seen from 0.7 m.
inline constexpr double default_pixels_per_degree = 67.0206433;

/// The perceived error of each pixel, from 0 to 1, between two finite linear RGB images of one size.
/// With a curve it is HDR-FLIP; without, LDR-FLIP, which clamps to [0, 1].
Image flip_errors(const Image& reference, const Image& test, double pixels_per_degree,
                  std::optional<FlipCurve> hdr_curve);

} // namespace flyover
