#include "image/resize.h"

#include "core/parallel.h"
#include "image/resize_taps.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace flyover {
namespace {

/// The area to the left of `x` under a tent of radius 1.
double tent_area(double x) {
    const double inside = std::clamp(x, -1.0, 1.0);
    return 0.5 + inside - 0.5 * inside * std::abs(inside);
}

Image resize_height(const Image& image, int height) {
    const auto taps = resize_taps(image.height, height);
    Image resized(image.width, height, image.channels);
    for (int y = 0; y < height; ++y) {
        for (const ResizeTap& tap : taps[y]) {
            add_weighted_row(image.at(0, tap.source), tap.weight, image.width * image.channels,
                             resized.at(0, y));
        }
    }
    return resized;
}

/// Takes `Channels` channels at a time, which keeps their sums in registers.
template <int Channels>
void resize_row(const float* source, int stride, const ResizeTaps& taps, float* resized) {
    for (const std::vector<ResizeTap>& pixel_taps : taps) {
        std::array<float, Channels> sums{};
        for (const ResizeTap& tap : pixel_taps) {
#pragma GCC unroll 3
            for (int channel = 0; channel < Channels; ++channel) {
                sums[channel] += tap.weight * source[tap.source * stride + channel];
            }
        }
#pragma GCC unroll 3
        for (int channel = 0; channel < Channels; ++channel) {
            resized[channel] = sums[channel];
        }
        resized += stride;
    }
}

Image resize_width(const Image& image, int width) {
    const ResizeTaps taps = resize_taps(image.width, width);
    Image resized(width, image.height, image.channels);
    for (int y = 0; y < image.height; ++y) {
        if (image.channels == 3) {
            resize_row<3>(image.at(0, y), 3, taps, resized.at(0, y));
            continue;
        }
        for (int channel = 0; channel < image.channels; ++channel) {
            resize_row<1>(image.at(0, y) + channel, image.channels, taps, resized.at(0, y) + channel);
        }
    }
    return resized;
}

} // namespace

ResizeTaps resize_taps(int source_size, int size) {
    const double scale = static_cast<double>(source_size) / size;
    ResizeTaps taps(size);
    for (int pixel = 0; pixel < size; ++pixel) {
        const double from = pixel * scale - 0.5;
        const double to = from + scale;
        for (auto source = static_cast<int>(std::floor(from)); source < to + 1; ++source) {
            const double weight = (tent_area(to - source) - tent_area(from - source)) / scale;
            taps[pixel].push_back({std::clamp(source, 0, source_size - 1), static_cast<float>(weight)});
        }
    }
    return taps;
}

FLYOVER_VECTORISED void add_weighted_row(const float* source, float weight, int count, float* sum) {
#pragma omp simd
    for (int i = 0; i < count; ++i) {
        sum[i] += weight * source[i];
    }
}

Image resize(const Image& image, int width, int height) {
    if (height == image.height) {
        return width == image.width ? image : resize_width(image, width);
    }
    if (width == image.width) {
        return resize_height(image, height);
    }
    // Whole rows vectorise and columns do not, so the width changes where there are fewer rows.
    return height < image.height ? resize_width(resize_height(image, height), width)
                                 : resize_height(resize_width(image, width), height);
}

} // namespace flyover
