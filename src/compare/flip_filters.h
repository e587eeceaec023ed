#pragma once

#include <cstddef>
#include <vector>

namespace flyover {

/// A one-dimensional kernel that is even or odd about its centre.
class MirroredKernel {
public:
    /// `weights` run from the centre outwards.
    MirroredKernel(const std::vector<double>& weights, bool odd);

    /// How far `apply` reads to either side.
    int reach() const { return static_cast<int>(side_weights_.size()); }

    /// Filters `count` adjacent samples, with taps `step` apart: 1 along a row, or a row's length down
    /// columns.
    void apply(const float* input, std::ptrdiff_t step, int count, float* output) const;

private:
    float centre_weight_;
    std::vector<float> side_weights_;
    bool odd_;
};

/// FLIP's separable filters for one viewing distance.
struct FlipFilters {
    explicit FlipFilters(double pixels_per_degree);

    int reach() const;

    // Contrast sensitivity. Blue-yellow is a mix of two blurs.
    MirroredKernel achromatic;
    MirroredKernel red_green;
    MirroredKernel blue_yellow_wide;
    MirroredKernel blue_yellow_narrow;
    float wide_share;
    // Feature detection: a Gaussian and its first and second derivatives.
    MirroredKernel smooth;
    MirroredKernel edge;
    MirroredKernel point;
};

} // namespace flyover
