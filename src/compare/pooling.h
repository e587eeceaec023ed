#pragma once

#include "image/image.h"

// Single figures from a one-channel map of errors between 0 and 1.
namespace flyover {

inline constexpr int region_side_px = 8;

/// A square window, by its top left pixel, and the mean error in it.
struct Region {
    double error = 0;
    int x = 0;
    int y = 0;
};

struct PooledErrors {
    double mean = 0;
    double max = 0;
    /// Half of the total error is in pixels at or below this.
    double weighted_median = 0;
};

/// `counted_pixels` leaves out those that a mask has set to zero.
PooledErrors pool_errors(const Image& errors, std::size_t counted_pixels);

/// The worst of all positions of the window, which shrinks to fit a tiny image.
Region worst_region(const Image& errors);

} // namespace flyover
