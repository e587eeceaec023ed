#pragma once

#include "image/image.h"

#include <cstdint>

namespace flyover {

/// The standard deviation of each channel of the noises below, whose means are 0.5.
inline constexpr float cloud_noise_deviation = 0.14F;

/// A square of one channel that tiles, high where single clouds stand.
Image make_weather_map(int size_px, int seed);

/// The same at a far larger scale, high where weather fronts lie.
Image make_front_map(int size_px, int seed);

/// A cube that tiles, with its slices one after another: round billows that meet in sharp creases.
/// Each channel is an octave, with 3, 6, 11 and 20 billows to a side.
Pixels<std::uint8_t> make_billow_noise(int size_px);

} // namespace flyover
