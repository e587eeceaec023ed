#include "compare/flicker.h"

#include "compare/flip_exposures.h"
#include "core/parallel.h"
#include "core/vector_math.h"

#include <cmath>

namespace flyover {
namespace {

/// `knee` is the light that Reinhard's curve shows at half, or zero to clamp instead.
FLYOVER_VECTORISED void map_to_lightness(const float* rgb, std::size_t count, float knee, float* lightness) {
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
        const float light =
            vector_math::at_least(vector_math::luminance({rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]}), 0);
        const float shown = knee > 0 ? light / (light + knee) : light;
        lightness[i] = vector_math::pow(vector_math::saturate(shown), 1 / 2.2F);
    }
}

} // namespace

std::array<Image, 2> displayed_lightness(const std::array<Image, 2>& light, bool hdr) {
    const float knee = hdr ? viewing_knee(light[0]) : 0;
    std::array<Image, 2> lightness;
    parallel_for(2, [&](int side) {
        lightness[side] = Image(light[side].width, light[side].height, 1);
        map_to_lightness(light[side].samples.data(), light[side].pixel_count(), knee,
                         lightness[side].samples.data());
    });
    return lightness;
}

double flicker_between(const std::array<Image, 2>& earlier, const std::array<Image, 2>& later) {
    double sum = 0;
    for (std::size_t i = 0; i < later[0].samples.size(); ++i) {
        const float expected = std::abs(later[0].samples[i] - earlier[0].samples[i]);
        sum += vector_math::at_least(std::abs(later[1].samples[i] - earlier[1].samples[i]) - expected, 0);
    }
    return sum / static_cast<double>(later[0].samples.size());
}

} // namespace flyover
