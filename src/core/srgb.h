#pragma once

#include <cmath>

// The transfer curve of IEC 61966-2-1, exactly. Both sides run from 0 to 1.
namespace flyover {

inline double light_from_srgb(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

inline double srgb_from_light(double light) {
    return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

} // namespace flyover
