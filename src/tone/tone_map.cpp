#include "tone/tone_map.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "core/vector_math.h"
#include "tone/bloom.h"
#include "tone/color_transform.h"
#include "tone/grade.h"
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
                                       bool keeps_negatives, float* exposed) {
    const auto gain = static_cast<float>(exposure.gain);
    const bool half = exposure.precision == ExrType::half;
    // The float limit leaves room for the sums of the bloom.
    const float most = half ? 65504 : 1e36F;
    const float least = keeps_negatives ? -most : 0;
#pragma omp simd
    for (int i = 0; i < count; ++i) {
        const float value = vector_math::at_most(vector_math::at_least(light[i] * gain, least), most);
        const float rounded = round_to_half(value);
        exposed[i] = half ? rounded : value;
    }
}

FLYOVER_VECTORISED void encode_srgb(float* samples, int count) {
#pragma omp simd
    for (int i = 0; i < count; ++i) {
        const float value = vector_math::saturate(samples[i]);
        // 1.055 v^(1/2.4) - 0.055 to within 0.000002, in a third of the time of a power.
        const float r = std::sqrt(std::sqrt(value));
        const float r2 = r * r;
        const float high = 0.63890332F - 0.30611182F * r + 0.0648898F * r2;
        const float curved =
            (0.14076274F * r - 0.05964042F) + r2 * ((1.36028365F - 0.83908621F * r) + r2 * high);
        samples[i] = value < 0.0031308F ? 12.92F * value : curved;
    }
}

FLYOVER_VECTORISED void encode_gamma(float gamma, float* samples, int count) {
    const float power = 1 / gamma;
    // As two loops, each is short enough for the processor to overlap its turns.
#pragma omp simd
    for (int i = 0; i < count; ++i) {
        samples[i] =
            power * vector_math::log2(vector_math::at_least(vector_math::at_most(samples[i], 1), 1e-37F));
    }
    const float black = power * -120;
#pragma omp simd
    for (int i = 0; i < count; ++i) {
        samples[i] = samples[i] > black ? vector_math::exp2(samples[i]) : 0;
    }
}

FLYOVER_VECTORISED void clamp_codes(float* samples, int count) {
#pragma omp simd
    for (int i = 0; i < count; ++i) {
        samples[i] = vector_math::saturate(samples[i]);
    }
}

/// Dithers by Martin Roberts' R2 sequence, whose fine grain the eye averages away. Its thresholds stay inside
/// 0..1, so black and white remain pure, and all channels share them, so grey remains grey.
class Quantiser {
public:
    Quantiser(int width, bool dither) : column_noise_(3 * width), spread_(dither ? 0.99F * 0x1p-32F : 0) {
        for (std::uint32_t i = 0; i < column_noise_.size(); ++i) {
            column_noise_[i] = i / 3 * 0xc13fa9a9U;
        }
    }

    void store_row(const float* encoded, int y, Picture& picture) const {
        if (picture.bits == 8) {
            store_8_bits(encoded, y * 0x91e10da5U, picture.row(y));
            return;
        }
        for (int i = 0; i < 3 * picture.width; ++i) {
            picture.set_value(i / 3, y, i % 3, encoded[i]);
        }
    }

private:
    FLYOVER_VECTORISED void store_8_bits(const float* encoded, std::uint32_t row_noise,
                                         std::uint8_t* codes) const {
        const std::uint32_t* column_noise = column_noise_.data();
        const std::size_t count = column_noise_.size();
        const float spread = spread_;
#pragma omp simd
        for (std::size_t i = 0; i < count; ++i) {
            const auto noise = static_cast<float>(static_cast<std::int32_t>(column_noise[i] + row_noise));
            codes[i] = static_cast<std::int32_t>(encoded[i] * 255 + (0.5F + spread * noise));
        }
    }

    std::vector<std::uint32_t> column_noise_;
    float spread_;
};

/// `encode` turns a row of graded light into display values, in place.
Picture map_rows(const Image& light, const Exposure& exposure, const ToneSettings& tone, int bits,
                 bool keeps_negatives, const std::function<void(float*)>& encode) {
    const StageTimer timer("tone");
    const int count = 3 * light.width;
    std::vector<float> row(count);
    const auto exposed_row = [&](int y) {
        expose_samples(light.at(0, y), count, exposure, keeps_negatives, row.data());
        return row.data();
    };
    std::optional<Bloom> bloom;
    if (tone.bloom > 0) {
        bloom.emplace(light.width, light.height, exposed_row, tone.bloom);
    }
    const Grade grade(tone, exposure.gain);
    const Quantiser quantiser(light.width, tone.dither);
    Picture picture(light.width, light.height, bits);
    for (int y = 0; y < light.height; ++y) {
        exposed_row(y);
        if (bloom) {
            bloom->apply_to_row(y, row.data());
        }
        grade.apply(row.data(), light.width);
        encode(row.data());
        quantiser.store_row(row.data(), y, picture);
    }
    return picture;
}

} // namespace

void expose(Image& light, const Exposure& exposure) {
    for (int y = 0; y < light.height; ++y) {
        expose_samples(light.at(0, y), light.width * light.channels, exposure, false, light.at(0, y));
    }
}

Picture tone_map(const Image& light, const Exposure& exposure, const ToneSettings& tone, int bits) {
    const ColorTransform view = tone.ocio.has_view() ? view_transform(tone.ocio) : nullptr;
    const bool is_false = !view && tone.curve == ToneOperator::false_color;
    const ColorTransform lut = tone.lut.empty() || is_false ? nullptr : lut_transform(tone.lut);
    const int count = 3 * light.width;
    // Colours outside Rec. 709 are negative in it, and a view has its own way with them.
    return map_rows(light, exposure, tone, bits, view != nullptr, [&](float* row) {
        if (view) {
            view(row, light.width);
        } else {
            apply_operator(tone.curve, tone.white, row, light.width);
            tone.gamma ? encode_gamma(static_cast<float>(*tone.gamma), row, count) : encode_srgb(row, count);
        }
        if (lut) {
            lut(row, light.width);
        }
        if (view || lut) {
            clamp_codes(row, count);
        }
    });
}

Picture tone_map_hdr10(const Image& light, const Exposure& exposure, const ToneSettings& tone) {
    return map_rows(light, exposure, tone, 16, false, [&](float* row) { apply_hdr10(row, light.width); });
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
