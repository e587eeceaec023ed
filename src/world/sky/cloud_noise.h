#pragma once

#include "image/image.h"

#include <cstdint>

namespace flyover {

/// The standard deviation of each channel of the noises below, whose means are 0.5.
inline constexpr float cloud_noise_deviation = 0.14F;

/// A square that tiles. Red is high where single clouds stand, and green where weather fronts lie.
Pixels<std::uint8_t> make_weather_map(int size_px, int seed);

/// A cube that tiles, with its slices one after another: round billows that meet in sharp creases.
Pixels<std::uint8_t> make_billow_noise(int size_px);

} // namespace flyover
