#pragma once

#include "image/image.h"
#include "image/resize_taps.h"

#include <functional>

namespace flyover {

/// Scatters a share of each pixel's light around it, as a lens does. The sum of light is kept, and the glow's
/// size is a share of the frame, whatever its number of pixels. It works by rows, and never copies the frame.
class Bloom {
public:
    /// `light_of_row` gives RGB, and is asked for each row once.
    Bloom(int width, int height, const std::function<const float*(int y)>& light_of_row, double share);

    void apply_to_row(int y, float* light) const;

private:
    float share_;
    /// As wide as the frame, but with few rows.
    Image glow_;
    ResizeTaps glow_rows_;
};

} // namespace flyover
