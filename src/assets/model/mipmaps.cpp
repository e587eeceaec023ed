#include "assets/model/mipmaps.h"
#include "core/srgb.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace flyover {
namespace {

/// Between codes and whole numbers that are proportional to light.
struct CodeTable {
    static constexpr int full_light = 8191;

    explicit CodeTable(bool is_srgb) {
        for (int code = 0; code < 256; ++code) {
            const double value = code / 255.0;
            light[code] =
                static_cast<int>(std::lround((is_srgb ? light_from_srgb(value) : value) * full_light));
        }
        for (int sum = 0, code = 0; sum < std::ssize(code_of_four); ++sum) {
            code += code < 255 && sum > 2 * (light[code] + light[code + 1]) ? 1 : 0;
            code_of_four[sum] = code;
        }
    }

    std::array<int, 256> light{};
    /// By the sum of four lights.
    std::array<std::uint8_t, 4 * full_light + 1> code_of_four{};
};

} // namespace

Pixels<std::uint8_t> halved_texture(const Pixels<std::uint8_t>& picture, bool is_srgb) {
    static const CodeTable plain(false);
    static const CodeTable srgb(true);
    Pixels<std::uint8_t> half(std::max(picture.width / 2, 1), std::max(picture.height / 2, 1), 4);
    // The texel under a quarter of a new one, so that an odd size does not shift the picture.
    const auto source_of = [](int quarter, int size, int half_size) {
        return quarter * size / (4 * half_size);
    };
    std::vector<std::pair<int, int>> columns;
    columns.reserve(half.width);
    for (int x = 0; x < half.width; ++x) {
        columns.emplace_back(4 * source_of(4 * x + 1, picture.width, half.width),
                             4 * source_of(4 * x + 3, picture.width, half.width));
    }
    std::uint8_t* out = half.samples.data();
    for (int y = 0; y < half.height; ++y) {
        const std::uint8_t* upper = picture.at(0, source_of(4 * y + 1, picture.height, half.height));
        const std::uint8_t* lower = picture.at(0, source_of(4 * y + 3, picture.height, half.height));
        for (const auto& [left, right] : columns) {
            for (int channel = 0; channel < 4; ++channel) {
                const CodeTable& table = is_srgb && channel < 3 ? srgb : plain;
                *out++ = table.code_of_four[table.light[upper[left + channel]] +
                                            table.light[upper[right + channel]] +
                                            table.light[lower[left + channel]] +
                                            table.light[lower[right + channel]]];
            }
        }
    }
    return half;
}

} // namespace flyover
