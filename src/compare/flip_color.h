#pragma once

#include "core/vector_math.h"

#include <cmath>

// FLIP's arithmetic on single pixels.
namespace flyover::flip_color {

struct Triple {
    float a;
    float b;
    float c;
};

/// CIE XYZ divided by that of D65.
inline Triple relative_xyz(float red, float green, float blue) {
    return {0.43389539F * red + 0.37624237F * green + 0.18986224F * blue,
            0.21263682F * red + 0.71518298F * green + 0.07218020F * blue,
            0.01775242F * red + 0.10946563F * green + 0.87278195F * blue};
}

/// The paper's YyCxCz without its scales and offset, which linear filters do not notice.
inline Triple opponent(float red, float green, float blue) {
    const Triple xyz = relative_xyz(red, green, blue);
    return {xyz.b, xyz.a - xyz.b, xyz.b - xyz.c};
}

/// For positive normal numbers.
inline float cube_root(float value) {
    // A third of the exponent, negated, starts Newton's iteration for the reciprocal root.
    const auto bits = static_cast<float>(std::bit_cast<std::int32_t>(value));
    auto root = std::bit_cast<float>(static_cast<std::int32_t>(1419915000.0F - bits * (1.0F / 3)));
    const float third = value * (1.0F / 3);
    root *= 4.0F / 3 - third * root * (root * root);
    root *= 4.0F / 3 - third * root * (root * root);
    root *= 4.0F / 3 - third * root * (root * root);
    return value * root * root;
}

inline float cielab_curve(float value) {
    constexpr float knee = 6.0F / 29;
    constexpr float knee_cubed = knee * knee * knee;
    const float root = cube_root(vector_math::at_least(value, knee_cubed));
    return value > knee_cubed ? root : value * (1 / (3 * knee * knee)) + 4.0F / 29;
}

/// CIELAB of a filtered opponent colour brought back into gamut, its chroma weakened in the dark (Hunt).
inline Triple hunt_lab(float y, float red_green, float blue_yellow) {
    using vector_math::saturate;
    const Triple xyz = relative_xyz(saturate(y + 3.08034199F * red_green + 0.54294302F * blue_yellow),
                                    saturate(y - 0.92117840F * red_green - 0.04524841F * blue_yellow),
                                    saturate(y + 0.05288129F * red_green - 1.15112991F * blue_yellow));
    const float fy = cielab_curve(xyz.b);
    const float lightness = 116 * fy - 16;
    return {lightness, 5 * lightness * (cielab_curve(xyz.a) - fy),
            2 * lightness * (fy - cielab_curve(xyz.c))};
}

/// From 0 to 1, given the differences of two `hunt_lab` colours.
inline float color_error(float lightness, float a, float b) {
    constexpr float green_to_blue = 41.2761F;
    constexpr float knee = 0.4F * green_to_blue;
    const float distance = vector_math::pow(std::abs(lightness) + std::sqrt(a * a + b * b), 0.7F);
    return distance < knee ? distance * (0.95F / knee)
                           : 0.95F + (distance - knee) * (0.05F / (green_to_blue - knee));
}

/// From 0 to 1, given the differences of edge and point strength.
inline float feature_error(float edge, float point) {
    return std::sqrt(vector_math::at_least(std::abs(edge), std::abs(point)) * 0.70710678F);
}

} // namespace flyover::flip_color
