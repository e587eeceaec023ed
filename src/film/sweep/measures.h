#pragma once

#include "image/picture.h"

#include <array>

namespace flyover {

/// How a picture uses its codes. All are shares, from 0 to 1.
struct PictureMeasures {
    /// Pixels with a channel at 255.
    double clipped = 0;
    /// Pixels with every channel at 0.
    double crushed = 0;
    /// Of Rec. 709 luma.
    double mean = 0;
    /// Of luma, from a sample of the rows.
    std::array<double, 64> histogram{};

    /// How far the picture is from well exposed: mid-grey on average, with ordinary contrast and nothing
    /// lost.
    double badness() const;
};

/// Of an 8-bit picture.
PictureMeasures measure_picture(const Picture& picture);

} // namespace flyover
