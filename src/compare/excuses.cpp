#include "compare/excuses.h"

#include "core/srgb.h"

#include <algorithm>
#include <cmath>

namespace flyover {

namespace {

/// An edge has at least this contrast, in codes from 0 to 1.
constexpr float least_edge_contrast = 0.05F;
/// Pixels are alike within this share of the edge's contrast.
constexpr float likeness = 0.1F;

/// Codes over a white background, as pixelmatch sees them, and alpha.
Image shown_codes(const Image& color, const Image* alpha, bool linear, float knee) {
    Image shown(color.width, color.height, 4);
    for (std::size_t pixel = 0; pixel < color.pixel_count(); ++pixel) {
        const float cover = alpha != nullptr ? std::clamp(alpha->samples[pixel], 0.0F, 1.0F) : 1;
        for (int channel = 0; channel < 3; ++channel) {
            const float value = std::max(color.samples[3 * pixel + channel], 0.0F);
            const float light = knee > 0 ? value / (value + knee) : std::min(value, 1.0F);
            shown.samples[4 * pixel + channel] =
                (linear ? static_cast<float>(srgb_from_light(light)) : value) + 1 - cover;
        }
        shown.samples[4 * pixel + 3] = cover;
    }
    return shown;
}

float luma_of(const float* rgb) {
    return 0.299F * rgb[0] + 0.587F * rgb[1] + 0.114F * rgb[2];
}

/// From 0 to 1, in YIQ with the weights of Kotsarenko and Ramos (2010); or in alpha, if that is more.
float shown_distance(const float* a, const float* b) {
    constexpr float farthest_squared = 35215.0F / (255 * 255);
    const std::array step{a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    const float y = luma_of(step.data());
    const float i = 0.596F * step[0] - 0.274F * step[1] - 0.322F * step[2];
    const float q = 0.211F * step[0] - 0.523F * step[1] + 0.311F * step[2];
    return std::max(std::sqrt((0.5053F * y * y + 0.299F * i * i + 0.1957F * q * q) / farthest_squared),
                    std::abs(a[3] - b[3]));
}

template <typename Visit>
void for_each_neighbour(const Image& image, int x, int y, Visit visit) {
    for (int row = std::max(y - 1, 0); row <= std::min(y + 1, image.height - 1); ++row) {
        for (int column = std::max(x - 1, 0); column <= std::min(x + 1, image.width - 1); ++column) {
            if (column != x || row != y) {
                visit(column, row);
            }
        }
    }
}

/// Whether a pixel lies between a darker and a brighter neighbour, of which one belongs to an area that is
/// flat in both images, and its value in the other image lies between them too. After Vyšniauskas (2009).
bool is_antialiased(const Image& image, const Image& other, int x, int y) {
    std::array<std::array<int, 2>, 2> ends{{{x, y}, {x, y}}};
    const auto end = [&](int which) { return image.at(ends[which][0], ends[which][1]); };
    for_each_neighbour(image, x, y, [&](int column, int row) {
        const float luma = luma_of(image.at(column, row));
        ends[0] = luma < luma_of(end(0)) ? std::array{column, row} : ends[0];
        ends[1] = luma > luma_of(end(1)) ? std::array{column, row} : ends[1];
    });
    const float contrast = shown_distance(end(0), end(1));
    if (end(0) == image.at(x, y) || end(1) == image.at(x, y) || contrast < least_edge_contrast) {
        return false;
    }
    for (int channel = 0; channel < 4; ++channel) {
        const auto [least, most] = std::minmax(end(0)[channel], end(1)[channel]);
        // A thin or soft edge may not reach either side's own colour within one pixel.
        if (std::abs(other.at(x, y)[channel] - (least + most) / 2) > (most - least) / 2 + contrast / 2) {
            return false;
        }
    }
    return std::ranges::any_of(std::array{0, 1}, [&](int which) {
        std::array<int, 2> alike{};
        for_each_neighbour(image, ends[which][0], ends[which][1], [&](int column, int row) {
            alike[0] += shown_distance(image.at(column, row), end(which)) <= likeness * contrast ? 1 : 0;
            alike[1] += shown_distance(other.at(column, row), end(which)) <= likeness * contrast ? 1 : 0;
        });
        return alike[0] >= 3 && alike[1] >= 3;
    });
}

} // namespace

Excuses find_excuses(const PairedImages& pair, const CompareSettings& settings) {
    const float knee = pair.hdr ? viewing_knee(pair.color.reference) : 0;
    const PlanePair* alpha =
        !pair.channels.empty() && pair.channels[0].name == "A" ? pair.channels.data() : nullptr;
    const Image reference =
        shown_codes(pair.color.reference, alpha != nullptr ? &alpha->reference : nullptr, pair.linear, knee);
    const Image test =
        shown_codes(pair.color.test, alpha != nullptr ? &alpha->test : nullptr, pair.linear, knee);
    const double threshold = settings.exact ? 0 : settings.pixel_threshold.value();
    Excuses excuses;
    std::vector<std::size_t> differing;
    for (int y = 0; y < test.height; ++y) {
        for (int x = 0; x < test.width; ++x) {
            const std::size_t pixel = static_cast<std::size_t>(y) * test.width + x;
            const float distance = shown_distance(reference.at(x, y), test.at(x, y));
            if (distance > 0 && settings.ignore_antialiasing &&
                (is_antialiased(reference, test, x, y) || is_antialiased(test, reference, x, y))) {
                excuses.pixels.push_back(pixel);
            } else if (distance > threshold) {
                differing.push_back(pixel);
            }
        }
    }
    excuses.antialiased_count = excuses.pixels.size();
    excuses.differing_count = differing.size();
    if (settings.max_pixels && static_cast<double>(differing.size()) <= *settings.max_pixels) {
        excuses.pixels.insert(excuses.pixels.end(), differing.begin(), differing.end());
    }
    return excuses;
}

} // namespace flyover
