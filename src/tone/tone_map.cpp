#include "tone/tone_map.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "core/vector_math.h"
#include "tone/bloom.h"
#include "tone/operators.h"

#include <algorithm>
#include <cmath>

namespace flyover {
namespace {

/// The nearest half, ties to even, of a value within its range.
float round_to_half(float value) {
    // Adding a number whose last bit is worth the half's last bit makes the processor do the rounding.
    const auto power_of_two = std::bit_cast<float>(std::bit_cast<std::int32_t>(value) & 0x7f800000);
    const float shift = vector_math::at_least(power_of_two, 0x1p-14F) * 0x1p13F;
    return (value + shift) - shift;
}

FLYOVER_VECTORISED void expose_samples(const float* light, int count, const Exposure& exposure,
                                       float* exposed) {
    const auto gain = static_cast<float>(exposure.gain);
    const bool half = exposure.precision == ExrType::half;
    // The float limit leaves room for the sums of the bloom.
    const float most = half ? 65504 : 1e36F;
#pragma omp simd
    for (int i = 0; i < count; ++i) {
        const float value = vector_math::at_most(vector_math::at_least(light[i] * gain, 0), most);
        const float rounded = round_to_half(value);
        exposed[i] = half ? rounded : value;
    }
}

FLYOVER_VECTORISED void encode_for_display(std::optional<double> gamma, float* samples, int count) {
    const auto power = static_cast<float>(1 / gamma.value_or(2.4));
    const float offset = gamma ? 0 : 0.055F;
    const float linear_below = gamma ? 0 : 0.0031308F;
#pragma omp simd
    for (int i = 0; i < count; ++i) {
        const float value = vector_math::saturate(samples[i]);
        const float curved = (1 + offset) * vector_math::pow(value, power) - offset;
        samples[i] = value < linear_below ? 12.92F * value : curved;
    }
}

/// Dithers by Martin Roberts' R2 sequence, whose fine grain the eye averages away. Its thresholds stay inside
/// 0..1, so black and white remain pure, and all channels share them, so grey remains grey.
FLYOVER_VECTORISED void store_8_bits(const float* encoded, std::uint32_t count, std::uint32_t y, bool dither,
                                     std::uint8_t* codes) {
    const float spread = dither ? 0.99F * 0x1p-32F : 0;
#pragma omp simd
    for (std::uint64_t i = 0; i < count; ++i) {
        const std::uint32_t x = static_cast<std::uint32_t>(i) / 3;
        const auto noise = static_cast<std::int32_t>(x * 0xc13fa9a9U + y * 0x91e10da5U);
        const float threshold = 0.5F + spread * static_cast<float>(noise);
        codes[i] = static_cast<std::int32_t>(encoded[i] * 255 + threshold);
    }
}

/// `encode` turns a row of exposed light into display values, in place.
Picture map_rows(const Image& light, const Exposure& exposure, const ToneSettings& tone, int bits,
                 const std::function<void(float*)>& encode) {
    if (tone.bloom > 0) {
        Image exposed = light;
        expose(exposed, exposure);
        ToneSettings rest = tone;
        rest.bloom = 0;
        return map_rows(with_bloom(exposed, tone.bloom), {}, rest, bits, encode);
    }
    const StageTimer timer("tone");
    Picture picture(light.width, light.height, bits);
    const int count = 3 * light.width;
    std::vector<float> row(count);
    for (int y = 0; y < light.height; ++y) {
        expose_samples(light.at(0, y), count, exposure, row.data());
        encode(row.data());
        if (bits == 8) {
            store_8_bits(row.data(), count, y, tone.dither, picture.row(y));
            continue;
        }
        for (int i = 0; i < count; ++i) {
            picture.set_value(i / 3, y, i % 3, row[i]);
        }
    }
    return picture;
}

} // namespace

void expose(Image& light, const Exposure& exposure) {
    for (int y = 0; y < light.height; ++y) {
        expose_samples(light.at(0, y), light.width * light.channels, exposure, light.at(0, y));
    }
}

Picture tone_map(const Image& light, const Exposure& exposure, const ToneSettings& tone, int bits) {
    return map_rows(light, exposure, tone, bits, [&](float* row) {
        apply_operator(tone.curve, tone.white, row, light.width);
        encode_for_display(tone.gamma, row, 3 * light.width);
    });
}

Picture tone_map_hdr10(const Image& light, const Exposure& exposure, const ToneSettings& tone) {
    return map_rows(light, exposure, tone, 16, [&](float* row) { apply_hdr10(row, light.width); });
}

BadSamples repair_samples(Image& light) {
    BadSamples bad;
    float brightest = 1;
    for (float& sample : light.samples) {
        if (std::isinf(sample)) {
            ++bad.infinite;
            sample = std::max(sample, 0.F);
        } else if (sample > brightest) {
            brightest = sample;
        } else if (!(sample >= 0)) {
            ++(std::isnan(sample) ? bad.not_a_number : bad.negative);
            sample = 0;
        }
    }
    if (bad.infinite > 0) {
        std::ranges::replace(light.samples, INFINITY, brightest);
    }
    return bad;
}

} // namespace flyover
