#include "tone/operators.h"

#include "core/parallel.h"
#include "core/vector_math.h"

#include <array>

namespace flyover {
namespace {

namespace vm = vector_math;
using vm::Rgb;

/// Reinhard et al. 2002, as the factor that scales `value`.
float reinhard_scale(float value, float inverse_white_squared) {
    return (1 + value * inverse_white_squared) / (1 + value);
}

Rgb scaled(Rgb colour, float factor) {
    return {colour.r * factor, colour.g * factor, colour.b * factor};
}

/// Channels are mixed with a little grey before the curve and parted again after, so that the brightest
/// colours fade to white instead of turning to pure yellow or cyan.
template <typename Curve>
Rgb fading_to_white(Rgb colour, float grey_share, Curve curve) {
    const float grey = vm::luminance(colour);
    const Rgb curved = vm::each_channel(colour, [=](float v) { return curve(v + grey_share * (grey - v)); });
    const float curved_grey = vm::luminance(curved);
    return vm::each_channel(curved,
                            [=](float v) { return v + grey_share / (1 - grey_share) * (v - curved_grey); });
}

/// Our own curve, shaped like a camera's standard picture: middle grey stays put, the mid-tones gain a third
/// in contrast, and shadows keep their detail.
Rgb camera(Rgb colour) {
    return fading_to_white(colour, 0.12F,
                           [](float v) { return v * (v + 0.04F) / (v * (v + 0.23F) + 0.1462F); });
}

/// Like a finished photograph: deep shadows, bright mid-tones, and a shoulder that reaches white at 2.
Rgb photo(Rgb colour) {
    return fading_to_white(colour, 0.06F,
                           [](float v) { return 1.1F * v * (v + 0.045F) / (v * (v + 0.16F) + 0.147F); });
}

/// Zones of exposure, as a cinema camera's monitor shows them. Between them the picture is grey.
Rgb false_color(Rgb colour) {
    struct Zone {
        float least_stops;
        float most_stops;
        Rgb colour;
    };
    static constexpr std::array<Zone, 6> zones{{{-200, -6, {0.2F, 0, 0.4F}},
                                                {-6, -4, {0, 0.1F, 1}},
                                                {-0.25F, 0.25F, {0, 0.6F, 0}},
                                                {0.75F, 1.25F, {1, 0.3F, 0.5F}},
                                                {2.5F, 3.5F, {1, 1, 0}},
                                                {3.5F, 200, {1, 0, 0}}}};
    const float grey = vm::luminance(colour);
    const float stops = vm::log2(vm::at_least(grey, 1e-10F) / static_cast<float>(middle_grey));
    for (const Zone& zone : zones) {
        if (stops >= zone.least_stops && stops < zone.most_stops) {
            return zone.colour;
        }
    }
    return camera({grey, grey, grey});
}

/// Stephen Hill's fit of the ACES reference and output transforms.
Rgb aces(Rgb colour) {
    const Rgb working = vm::transform(colour, {0.59719F, 0.35458F, 0.04823F}, {0.07600F, 0.90834F, 0.01566F},
                                      {0.02840F, 0.13383F, 0.83777F});
    const Rgb fitted = vm::each_channel(working, [](float v) {
        return (v * (v + 0.0245786F) - 0.000090537F) / (v * (0.983729F * v + 0.4329510F) + 0.238081F);
    });
    return vm::transform(fitted, {1.60475F, -0.53108F, -0.07367F}, {-0.10208F, 1.10813F, -0.00605F},
                         {-0.00327F, -0.07276F, 1.07602F});
}

Rgb rec2020_from_rec709(Rgb colour) {
    return vm::transform(colour, {0.6274F, 0.3293F, 0.0433F}, {0.0691F, 0.9195F, 0.0113F},
                         {0.0164F, 0.0880F, 0.8956F});
}

/// Troy Sobotka's AgX, with the matrices and the polynomial of three.js.
Rgb agx(Rgb colour) {
    const Rgb inset = vm::transform(rec2020_from_rec709(colour), {0.856627F, 0.095121F, 0.048252F},
                                    {0.137319F, 0.761242F, 0.101439F}, {0.111898F, 0.076799F, 0.811302F});
    const Rgb curved = vm::each_channel(inset, [](float v) {
        const float x = vm::saturate((vm::log2(vm::at_least(v, 1e-10F)) + 12.47393F) * (1 / 16.5F));
        return (((((15.5F * x - 40.14F) * x + 31.96F) * x - 6.868F) * x + 0.4298F) * x + 0.1191F) * x -
               0.00232F;
    });
    const Rgb outset =
        vm::transform(curved, {1.127101F, -0.110607F, -0.016494F}, {-0.141330F, 1.157824F, -0.016494F},
                      {-0.141330F, -0.110607F, 1.251936F});
    return vm::transform(vm::each_channel(outset, [](float v) { return vm::pow(v, 2.2F); }),
                         {1.6605F, -0.5876F, -0.0728F}, {-0.1246F, 1.1329F, -0.0083F},
                         {-0.0182F, -0.1006F, 1.1187F});
}

/// Khronos PBR Neutral.
Rgb neutral(Rgb colour) {
    constexpr float knee = 0.76F;
    const float least = vm::at_most(vm::at_most(vm::at_most(colour.r, colour.g), colour.b), 0.08F);
    const float offset = least - 6.25F * least * least;
    const float peak = vm::at_least(vm::at_least(vm::at_least(colour.r, colour.g), colour.b) - offset, knee);
    // At the knee the new peak equals the old, so darker colours pass through unchanged.
    const float new_peak = 1 - 0.0576F / (peak - 0.52F);
    const float colour_share = 1 / (0.15F * (peak - new_peak) + 1);
    const float scale = new_peak / peak * colour_share;
    const float grey = new_peak * (1 - colour_share);
    return vm::each_channel(colour, [=](float v) { return (v - offset) * scale + grey; });
}

/// John Hable's curve for Uncharted 2, with its constant terms cancelled so that black is exactly 0.
float hable(float value) {
    const auto curve = [](float x) { return x * (0.14F * x + 0.05F / 3) / (x * (0.15F * x + 0.5F) + 0.06F); };
    return curve(2 * value) / curve(11.2F);
}

/// SMPTE ST 2084.
float perceptual_quantiser(float cd_m2) {
    const float y = vm::pow(cd_m2 * 1e-4F, 2610 / 16384.F);
    return vm::pow((3424 / 4096.F + 2413 / 128.F * y) / (1 + 2392 / 128.F * y), 2523 / 32.F);
}

Rgb hdr10(Rgb colour) {
    constexpr float reference_white_cd_m2 = 203; // ITU-R BT.2408
    constexpr float knee_cd_m2 = 400;
    constexpr float peak_cd_m2 = 1000;
    constexpr float room_cd_m2 = peak_cd_m2 - knee_cd_m2;
    return vm::each_channel(rec2020_from_rec709(colour), [](float v) {
        const float cd_m2 = v * reference_white_cd_m2;
        const float over = vm::at_least(cd_m2 - knee_cd_m2, 0);
        return perceptual_quantiser(vm::at_most(cd_m2, knee_cd_m2) + room_cd_m2 * over / (room_cd_m2 + over));
    });
}

template <typename Map>
void map_one_pixel(float* rgb, const Map& map) {
    // Every curve is flat long before this, and the square of it still fits a float.
    const auto bounded = [](float v) { return vm::at_most(v, 1e12F); };
    const Rgb mapped = map(vm::each_channel({rgb[0], rgb[1], rgb[2]}, bounded));
    rgb[0] = mapped.r;
    rgb[1] = mapped.g;
    rgb[2] = mapped.b;
}

template <typename Map>
void map_pixels(float* rgb, std::ptrdiff_t count, Map map) {
#pragma omp simd
    for (std::ptrdiff_t pixel = 0; pixel < count; ++pixel) {
        map_one_pixel(rgb + 3 * pixel, map);
    }
}

} // namespace

FLYOVER_VECTORISED void apply_operator(ToneOperator curve, std::optional<double> white, float* rgb,
                                       int count) {
    const auto burn = static_cast<float>(white ? 1 / (*white * *white) : 0);
    switch (curve) {
    case ToneOperator::camera:
        return map_pixels(rgb, count, [](Rgb c) { return camera(c); });
    case ToneOperator::photo:
        return map_pixels(rgb, count, [](Rgb c) { return photo(c); });
    case ToneOperator::false_color:
        for (std::ptrdiff_t pixel = 0; pixel < count; ++pixel) {
            map_one_pixel(rgb + 3 * pixel, false_color);
        }
        return;
    case ToneOperator::agx:
        return map_pixels(rgb, count, [](Rgb c) { return agx(c); });
    case ToneOperator::aces:
        return map_pixels(rgb, count, [](Rgb c) { return aces(c); });
    case ToneOperator::neutral:
        return map_pixels(rgb, count, [](Rgb c) { return neutral(c); });
    case ToneOperator::hable:
        return map_pixels(rgb, count, [](Rgb c) { return Rgb{hable(c.r), hable(c.g), hable(c.b)}; });
    case ToneOperator::reinhard:
        return map_pixels(rgb, count, [=](Rgb c) {
            return vm::each_channel(c, [=](float v) { return v * reinhard_scale(v, burn); });
        });
    case ToneOperator::reinhard_luminance:
        return map_pixels(rgb, count,
                          [=](Rgb c) { return scaled(c, reinhard_scale(vm::luminance(c), burn)); });
    case ToneOperator::linear:
        return;
    }
}

FLYOVER_VECTORISED void apply_hdr10(float* rgb, int count) {
    map_pixels(rgb, count, [](Rgb c) { return hdr10(c); });
}

} // namespace flyover
