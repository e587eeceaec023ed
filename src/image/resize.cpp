#include "image/resize.h"

#include "core/parallel.h"

#include <algorithm>
#include <cmath>

namespace flyover {
namespace {

struct ResizeTap {
    int source;
    float weight;
};

/// The area to the left of `x` under a tent of radius 1.
double tent_area(double x) {
    const double inside = std::clamp(x, -1.0, 1.0);
    return 0.5 + inside - 0.5 * inside * std::abs(inside);
}

/// What each pixel along one axis takes from the source, whose edge pixels go on outwards.
std::vector<std::vector<ResizeTap>> resize_taps(int source_size, int size) {
    const double scale = static_cast<double>(source_size) / size;
    std::vector<std::vector<ResizeTap>> taps(size);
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

Image resize_width(const Image& image, int width) {
    const auto taps = resize_taps(image.width, width);
    Image resized(width, image.height, image.channels);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < width; ++x) {
            for (int channel = 0; channel < image.channels; ++channel) {
                const float* row = image.at(0, y) + channel;
                float sum = 0;
                for (const ResizeTap& tap : taps[x]) {
                    sum += tap.weight * row[tap.source * image.channels];
                }
                resized.at(x, y)[channel] = sum;
            }
        }
    }
    return resized;
}

} // namespace

Image resize(const Image& image, int width, int height) {
    if (width == image.width && height == image.height) {
        return image;
    }
    // Whole rows vectorise and columns do not, so the width changes where there are fewer rows.
    return height < image.height ? resize_width(resize_height(image, height), width)
                                 : resize_height(resize_width(image, width), height);
}

} // namespace flyover
