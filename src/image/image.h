#pragma once

#include <cstddef>
#include <vector>

namespace flyover {

/// Pixels in rows, top row first, with their channels interleaved.
template <typename Sample>
struct Pixels {
    int width = 0;
    int height = 0;
    int channels = 0;
    std::vector<Sample> samples;

    Pixels() = default;
    Pixels(int columns, int rows, int channel_count, Sample fill = {})
        : width(columns), height(rows), channels(channel_count), samples(pixel_count() * channels, fill) {}

    bool empty() const { return samples.empty(); }
    std::size_t pixel_count() const { return static_cast<std::size_t>(width) * height; }
    Sample* at(int x, int y) { return samples.data() + offset(x, y); }
    const Sample* at(int x, int y) const { return samples.data() + offset(x, y); }

    bool operator==(const Pixels&) const = default;

private:
    std::size_t offset(int x, int y) const { return (static_cast<std::size_t>(y) * width + x) * channels; }
};

using Image = Pixels<float>;

} // namespace flyover
