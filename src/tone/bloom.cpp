#include "tone/bloom.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "image/resize.h"

#include <algorithm>
#include <cmath>

namespace flyover {
namespace {

// Equal light in each of six blurs, each twice as wide as the last, falls off with the square of distance.
constexpr int bloom_levels = 6;
constexpr double coarsest_short_side_px = 5;

/// A 1 2 1 filter across and down. Edge pixels keep the light that would leave the frame.
Image tent_blur(const Image& image) {
    Image blurred(image.width, image.height, image.channels);
    const int count = image.width * image.channels;
    std::vector<float> padded(count + 2 * image.channels);
    float* column_sums = padded.data() + image.channels;
    for (int y = 0; y < image.height; ++y) {
        const float* above = image.at(0, std::max(y - 1, 0));
        const float* row = image.at(0, y);
        const float* below = image.at(0, std::min(y + 1, image.height - 1));
#pragma omp simd
        for (int i = 0; i < count; ++i) {
            column_sums[i] = above[i] + 2 * row[i] + below[i];
        }
        std::copy_n(column_sums, image.channels, padded.data());
        std::copy_n(column_sums + count - image.channels, image.channels, column_sums + count);
        const float* left = padded.data();
        const float* right = column_sums + image.channels;
        float* result = blurred.at(0, y);
#pragma omp simd
        for (int i = 0; i < count; ++i) {
            result[i] = (left[i] + 2 * column_sums[i] + right[i]) * (1.F / 16);
        }
    }
    return blurred;
}

/// Moves `target` a share of the way to `other`.
void mix_images(Image& target, const Image& other, float share) {
    float* samples = target.samples.data();
    const float* others = other.samples.data();
    const std::size_t count = target.samples.size();
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
        samples[i] = samples[i] * (1 - share) + others[i] * share;
    }
}

/// The mean of `levels` ever wider blurs.
Image glow(const Image& light, int levels) {
    Image blurred = tent_blur(light);
    if (levels > 1) {
        const Image wider = glow(resize(blurred, light.width / 2, light.height / 2), levels - 1);
        mix_images(blurred, resize(wider, light.width, light.height), 1 - 1.F / static_cast<float>(levels));
    }
    return blurred;
}

int finest_glow_px(int side_px, int other_side_px) {
    const double aspect = static_cast<double>(side_px) / std::min(side_px, other_side_px);
    return static_cast<int>(std::lround(coarsest_short_side_px * std::min(aspect, 8.0)))
           << (bloom_levels - 1);
}

FLYOVER_VECTORISED void scale_samples(float* samples, int count, float factor) {
#pragma omp simd
    for (int i = 0; i < count; ++i) {
        samples[i] *= factor;
    }
}

} // namespace

Bloom::Bloom(int width, int height, const std::function<const float*(int y)>& light_of_row, double share)
    : share_(static_cast<float>(share)), glow_rows_(resize_taps(finest_glow_px(height, width), height)) {
    const StageTimer timer("bloom");
    // The taps that spread the glow's rows over the frame, used backwards, gather the frame into them.
    Image squat(width, finest_glow_px(height, width), 3);
    const float shrink = static_cast<float>(squat.height) / static_cast<float>(height);
    for (int y = 0; y < height; ++y) {
        const float* light = light_of_row(y);
        for (const ResizeTap& tap : glow_rows_[y]) {
            add_weighted_row(light, shrink * tap.weight, 3 * width, squat.at(0, tap.source));
        }
    }
    const Image small = resize(squat, finest_glow_px(width, height), squat.height);
    glow_ = resize(glow(small, bloom_levels), width, squat.height);
}

void Bloom::apply_to_row(int y, float* light) const {
    scale_samples(light, 3 * glow_.width, 1 - share_);
    for (const ResizeTap& tap : glow_rows_[y]) {
        add_weighted_row(glow_.at(0, tap.source), share_ * tap.weight, 3 * glow_.width, light);
    }
}

} // namespace flyover
