#pragma once

#include "compare/comparison.h"

namespace flyover {

/// The same channels of the reference and of the test image.
struct PlanePair {
    std::string name;
    Image reference;
    Image test;
};

/// Two images brought to one window, one set of channels and one unit, so that equal pixels are equal
/// numbers.
struct PairedImages {
    /// Three channels each.
    PlanePair color;
    /// Whether `color` holds light rather than display codes.
    bool linear = false;
    /// Whether both files hold light, and so HDR-FLIP applies.
    bool hdr = false;
    /// Of both images, where the file names them.
    std::optional<Chromaticities> chromaticities;
    /// Alpha as "A", then the other channels that both hold.
    std::vector<PlanePair> channels;
    /// The display window, within the paired images. They are larger only if both have overscan.
    PixelWindow frame;
};

/// Adds notes and reasons to `comparison`. Empty if the sizes differ.
std::optional<PairedImages> pair_images(StoredImage reference, StoredImage test,
                                        const CompareSettings& settings, Comparison& comparison);

} // namespace flyover
