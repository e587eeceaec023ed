#pragma once

#include "image/image.h"

#include <cstdint>

namespace flyover {

/// Finished RGB codes for a screen, top row first. 16-bit codes have their high byte first, as in a PNG.
struct Picture {
    int width = 0;
    int height = 0;
    /// 8 or 16.
    int bits = 8;
    std::vector<std::uint8_t> bytes;

    Picture() = default;
    /// A black picture.
    Picture(int columns, int rows, int bits_per_code = 8)
        : width(columns), height(rows), bits(bits_per_code), bytes(row_bytes() * rows) {}

    std::size_t row_bytes() const { return static_cast<std::size_t>(width) * 3 * bits / 8; }
    std::uint8_t* row(int y) { return bytes.data() + y * row_bytes(); }
    const std::uint8_t* row(int y) const { return bytes.data() + y * row_bytes(); }

    /// A code as a share of white.
    float value(int x, int y, int channel) const {
        const int sample = 3 * x + channel;
        return bits == 8 ? row(y)[sample] / 255.F
                         : (row(y)[2 * sample] << 8 | row(y)[2 * sample + 1]) / 65535.F;
    }

    /// `share` must lie in 0..1.
    void set_value(int x, int y, int channel, float share) {
        const int sample = 3 * x + channel;
        const int code = static_cast<int>(share * static_cast<float>((1 << bits) - 1) + 0.5F); // NOLINT
        if (bits == 8) {
            row(y)[sample] = code;
        } else {
            row(y)[2 * sample] = code >> 8;
            row(y)[2 * sample + 1] = code;
        }
    }

    bool operator==(const Picture&) const = default;
};

/// Rounds grey or RGB samples that are already encoded for a screen, clamped to 0..1. Alpha is dropped.
Picture picture_from(const Image& encoded, int bits = 8);

} // namespace flyover
