#pragma once

#include <bit>
#include <cstdint>

// Branch-free arithmetic that the compiler can vectorise. It calls no library, so a picture has the same
// bytes on every machine. Errors are near a float's own rounding.

namespace flyover::vector_math {

/// NaN becomes `least`.
inline float at_least(float value, float least) {
    return value > least ? value : least;
}

inline float at_most(float value, float most) {
    return value < most ? value : most;
}

inline float saturate(float value) {
    return at_most(at_least(value, 0), 1);
}

/// For positive, normal numbers.
inline float log2(float value) {
    constexpr std::int32_t root_of_half = 0x3f3504f3;
    const std::int32_t exponent = (std::bit_cast<std::int32_t>(value) - root_of_half) >> 23;
    const auto mantissa = std::bit_cast<float>(std::bit_cast<std::int32_t>(value) - (exponent << 23));
    // The series of 2 atanh(s) / ln 2.
    const float s = (mantissa - 1) / (mantissa + 1);
    const float s2 = s * s;
    return static_cast<float>(exponent) +
           s * (2.88539008F + s2 * (0.96179669F + s2 * (0.57707802F + s2 * 0.41219858F)));
}

/// For powers below 128.
inline float exp2(float power) {
    const float bounded = at_least(power, -126);
    const auto biased = static_cast<std::int32_t>(bounded + 127.5F);
    // The series of e^(f ln 2), for f within a half of zero.
    const float f = bounded - static_cast<float>(biased - 127);
    const float tail = 0.05550411F + f * (0.00961813F + f * (0.00133336F + f * 0.00015404F));
    return std::bit_cast<float>(biased << 23) * (1 + f * (0.69314718F + f * (0.24022651F + f * tail)));
}

/// A base that is not positive gives 0.
inline float pow(float base, float power) {
    constexpr float smallest = 1e-37F;
    const float result = exp2(power * log2(at_least(base, smallest)));
    return base > smallest ? result : 0;
}

struct Rgb {
    float r;
    float g;
    float b;
};

inline float dot(Rgb a, Rgb b) {
    return a.r * b.r + a.g * b.g + a.b * b.b;
}

inline float luminance(Rgb colour) {
    return dot(colour, {0.2126F, 0.7152F, 0.0722F});
}

/// Multiplies by the matrix with these rows.
inline Rgb transform(Rgb colour, Rgb red, Rgb green, Rgb blue) {
    return {dot(colour, red), dot(colour, green), dot(colour, blue)};
}

template <typename Curve>
Rgb each_channel(Rgb colour, Curve curve) {
    return {curve(colour.r), curve(colour.g), curve(colour.b)};
}

} // namespace flyover::vector_math
