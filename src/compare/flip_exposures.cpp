// Andersson, Nilsson, Shirley and Akenine-Möller, "Visualizing Errors in Rendered High Dynamic Range Images",
// Eurographics 2021.
#include "compare/flip_exposures.h"

#include "core/parallel.h"
#include "core/vector_math.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace flyover {
namespace {

/// Bounds the time spent on a file with an absurd range; the steps grow beyond a stop instead.
constexpr int max_flip_exposures = 48;

/// (a v² + b v) / (c v² + d v + e)
struct RationalCurve {
    float a;
    float b;
    float c;
    float d;
    float e;
};

/// The light that the curve maps to 0.85.
double nearly_white_light(FlipCurve curve) {
    return curve == FlipCurve::aces ? 2.118872 : curve == FlipCurve::hable ? 3.127749 : 5.666667;
}

struct LightLevels {
    float brightest = 0;
    float median = 0;
    bool mostly_black = false;
};

LightLevels measure_light_levels(const Image& rgb) {
    std::vector<float> lit;
    lit.reserve(rgb.pixel_count());
    LightLevels levels;
    for (std::size_t i = 0; i < rgb.samples.size(); i += 3) {
        const float light = vector_math::luminance({rgb.samples[i], rgb.samples[i + 1], rgb.samples[i + 2]});
        if (light > 1e-30F) {
            // Finite samples may overflow when their primaries are converted.
            lit.push_back(std::min(light, std::numeric_limits<float>::max()));
            levels.brightest = std::max(levels.brightest, lit.back());
        }
    }
    const std::size_t black_count = rgb.pixel_count() - lit.size();
    levels.mostly_black = black_count > rgb.pixel_count() / 2;
    if (!lit.empty()) {
        const auto middle =
            lit.begin() + (levels.mostly_black ? lit.size() / 2 : rgb.pixel_count() / 2 - black_count);
        std::nth_element(lit.begin(), middle, lit.end());
        levels.median = *middle;
    }
    return levels;
}

/// Keeps squares finite. A screen shows negative light as none, where the curves would turn back up.
float exposed_light(float gain, float light) {
    return vector_math::at_most(vector_math::at_least(gain * light, 0), 1e15F);
}

} // namespace

float median_light(const Image& rgb) {
    return measure_light_levels(rgb).median;
}

std::vector<float> flip_gains(const Image& reference, const Image& test, FlipCurve curve) {
    LightLevels levels = measure_light_levels(reference);
    if (levels.mostly_black) {
        // The published ladder has no end here. Span what is lit in either image.
        const LightLevels other = measure_light_levels(test);
        if (other.median > 0) {
            levels.median = levels.median > 0 ? std::min(levels.median, other.median) : other.median;
            levels.brightest = std::max(levels.brightest, other.brightest);
        }
    }
    if (levels.median == 0) {
        return {1};
    }
    const double start_ev = std::log2(nearly_white_light(curve) / levels.brightest);
    const double stop_ev = std::log2(nearly_white_light(curve) / levels.median);
    const int count = std::clamp(static_cast<int>(std::ceil(stop_ev - start_ev)), 2, max_flip_exposures);
    std::vector<float> gains(count);
    for (int i = 0; i < count; ++i) {
        gains[i] = static_cast<float>(std::exp2(std::lerp(start_ev, stop_ev, i / (count - 1.0))));
    }
    return gains;
}

FLYOVER_VECTORISED void apply_flip_curve(FlipCurve curve, float gain, const float* planes, int count,
                                         float* mapped_planes) {
    if (curve == FlipCurve::reinhard) {
#pragma omp simd
        for (int i = 0; i < count; ++i) {
            const float red = exposed_light(gain, planes[i]);
            const float green = exposed_light(gain, planes[count + i]);
            const float blue = exposed_light(gain, planes[2 * count + i]);
            const float scale = 1 / (1 + vector_math::luminance({red, green, blue}));
            mapped_planes[i] = red * scale;
            mapped_planes[count + i] = green * scale;
            mapped_planes[2 * count + i] = blue * scale;
        }
        return;
    }
    const RationalCurve k = curve == FlipCurve::aces
                                ? RationalCurve{0.9036F, 0.018F, 0.8748F, 0.354F, 0.14F}
                                : RationalCurve{0.231683F, 0.013791F, 0.18F, 0.3F, 0.018F};
#pragma omp simd
    for (int i = 0; i < 3 * count; ++i) {
        const float v = exposed_light(gain, planes[i]);
        mapped_planes[i] = v * (k.a * v + k.b) / (v * (k.c * v + k.d) + k.e);
    }
}

} // namespace flyover
