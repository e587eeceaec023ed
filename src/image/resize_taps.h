#pragma once

#include <vector>

// The parts of `resize`, for callers that have an image only a row at a time.
namespace flyover {

struct ResizeTap {
    int source;
    float weight;
};

/// What each pixel along one axis takes from the source, whose edge pixels go on outwards.
using ResizeTaps = std::vector<std::vector<ResizeTap>>;

ResizeTaps resize_taps(int source_size, int size);

void add_weighted_row(const float* source, float weight, int count, float* sum);

} // namespace flyover
