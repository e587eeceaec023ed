#pragma once

#include "image/image.h"

#include <vector>

namespace flyover {

/// The tone curves through which HDR-FLIP may look.
enum class FlipCurve { aces, hable, reinhard };

/// The gains at which HDR-FLIP looks: from the one that shows the reference's brightest pixel to the one that
/// shows its median.
std::vector<float> flip_gains(const Image& reference, const Image& test, FlipCurve curve);

/// Multiplies three planes of `count` samples by `gain` and applies the curve.
void apply_flip_curve(FlipCurve curve, float gain, const float* planes, int count, float* mapped_planes);

/// The median luminance of linear RGB, or where that is zero, of the pixels that are lit. Zero if none is.
float median_light(const Image& rgb);

/// The light that Reinhard's curve shows at half, once the median is exposed as middle grey.
inline float viewing_knee(const Image& rgb) {
    return median_light(rgb) / 0.18F;
}

} // namespace flyover
