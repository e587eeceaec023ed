#include "tone/tone_map.h"

#include "config/document.h"
#include "core/error.h"
#include "tone/bloom.h"
#include "tone/operators.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace flyover {
namespace {

using Colour = std::array<float, 3>;

Colour mapped(ToneOperator curve, Colour colour, std::optional<double> white = {}) {
    apply_operator(curve, white, colour.data(), 1);
    std::ranges::transform(colour, colour.begin(), [](float v) { return std::clamp(v, 0.F, 1.F); });
    return colour;
}

void expect_colour(const Colour& actual, const Colour& expected) {
    for (int channel = 0; channel < 3; ++channel) {
        EXPECT_NEAR(actual[channel], expected[channel], 1e-4) << "channel " << channel;
    }
}

double srgb_code(double light) {
    return 255 * (light < 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
}

double sum_of(const Image& image) {
    return std::accumulate(image.samples.begin(), image.samples.end(), 0.0);
}

Image with_bloom(Image light, double share) {
    const Bloom bloom(
        light.width, light.height, [&](int y) { return light.at(0, y); }, share);
    for (int y = 0; y < light.height; ++y) {
        bloom.apply_to_row(y, light.at(0, y));
    }
    return light;
}

TEST(Operators, GreysMatchThePublishedCurves) {
    const std::map<ToneOperator, Colour> published{{ToneOperator::aces, {0.1056F, 0.6191F, 0.9899F}},
                                                   {ToneOperator::agx, {0.2145F, 0.5902F, 0.9951F}},
                                                   {ToneOperator::neutral, {0.1400F, 0.8691F, 0.9963F}},
                                                   {ToneOperator::hable, {0.1283F, 0.4929F, 1}},
                                                   {ToneOperator::reinhard, {0.1525F, 0.5F, 0.9412F}},
                                                   {ToneOperator::linear, {0.18F, 1, 1}}};
    for (const auto& entry : published) {
        const auto grey = [&](float value) { return mapped(entry.first, {value, value, value})[1]; };
        expect_colour({grey(0.18F), grey(1), grey(16)}, entry.second);
    }
}

// Worked in doubles from the published matrices and constants; grey alone would pass a transposed matrix.
TEST(Operators, ColoursMatchThePublishedFormulas) {
    const Colour orange{2, 0.5F, 0.05F};
    expect_colour(mapped(ToneOperator::aces, orange), {0.90368F, 0.41844F, 0.06571F});
    expect_colour(mapped(ToneOperator::agx, orange), {0.81921F, 0.45224F, 0.23259F});
    expect_colour(mapped(ToneOperator::neutral, orange), {0.96016F, 0.32347F, 0.13247F});
    expect_colour(mapped(ToneOperator::hable, orange), {0.71324F, 0.30430F, 0.03793F});
}

TEST(Operators, TheCameraKeepsMiddleGreyAndFadesBrightColoursToWhite) {
    expect_colour(mapped(ToneOperator::camera, {0.18F, 0.18F, 0.18F}), {0.18F, 0.18F, 0.18F});
    EXPECT_GT(std::ranges::min(mapped(ToneOperator::camera, {1000, 0, 0})), 0.99);
}

TEST(Operators, ReinhardBurnsOutAtWhiteAndByLuminanceKeepsHue) {
    expect_colour(mapped(ToneOperator::reinhard, {4, 2, 0}, 4), {1, 0.75F, 0});
    const float scale = 1 / (1 + 0.2126F * 0.8F + 0.7152F * 0.4F + 0.0722F * 0.2F);
    expect_colour(mapped(ToneOperator::reinhard_luminance, {0.8F, 0.4F, 0.2F}),
                  {0.8F * scale, 0.4F * scale, 0.2F * scale});
}

TEST(Operators, EachRisesFromBlackToWhiteWithoutTurningBack) {
    Image ramp(200, 1, 3);
    for (int x = 1; x < ramp.width; ++x) {
        std::fill_n(ramp.at(x, 0), 3, std::exp2(static_cast<float>(x) / 1.5F - 20));
    }
    for (const char* curve :
         {"camera", "neutral", "agx", "aces", "hable", "reinhard", "reinhard-luminance", "linear"}) {
        const Picture picture =
            tone_map(ramp, {}, with_tone_values({.dither = false}, {{"operator", curve}}));
        EXPECT_EQ(picture.bytes.front(), 0) << curve;
        EXPECT_GE(picture.bytes.back(), 254) << curve;
        for (int x = 1; x < ramp.width; ++x) {
            ASSERT_GE(picture.value(x, 0, 1), picture.value(x - 1, 0, 1)) << curve << " at " << x;
        }
    }
}

TEST(Operators, Hdr10PutsWhiteAt203CandelasAndStopsAtThePeak) {
    // ITU-R BT.2408 gives 58% of the PQ signal for 203 cd/m², and 75% for 1000.
    std::array<float, 6> pixels{1, 1, 1, 1e9F, 1e9F, 1e9F};
    apply_hdr10(pixels.data(), 2);
    EXPECT_NEAR(pixels[1], 0.5807, 2e-4);
    EXPECT_NEAR(pixels[4], 0.7518, 2e-4);
}

TEST(Encoding, SixteenBitCodesFollowSrgbAndGamma) {
    for (int step = 0; step < 50; ++step) {
        const float light = std::exp2(static_cast<float>(-step) / 3);
        const Image pixel(1, 1, 3, light);
        EXPECT_NEAR(tone_map(pixel, {}, {.curve = ToneOperator::linear}, 16).value(0, 0, 0),
                    srgb_code(light) / 255, 1.0 / 65535);
        EXPECT_NEAR(tone_map(pixel, {}, {.curve = ToneOperator::linear, .gamma = 1.8}, 16).value(0, 0, 0),
                    std::pow(light, 1 / 1.8), 1.0 / 65535);
    }
}

TEST(Dither, KeepsTheMeanBetweenCodesAndLeavesGreyGrey) {
    const ToneSettings linear{.curve = ToneOperator::linear};
    for (int step = 0; step < 10; ++step) {
        const float light = 0.18F + 0.0004F * static_cast<float>(step);
        const Picture picture = tone_map(Image(16, 16, 3, light), {}, linear);
        EXPECT_NEAR(std::accumulate(picture.bytes.begin(), picture.bytes.end(), 0.0) / (16 * 16 * 3),
                    srgb_code(light), 0.03);
        EXPECT_LE(std::ranges::max(picture.bytes) - std::ranges::min(picture.bytes), 1);
        for (std::size_t i = 0; i < picture.bytes.size(); i += 3) {
            ASSERT_EQ(picture.bytes[i], picture.bytes[i + 2]);
        }
    }
    EXPECT_EQ(std::ranges::max(tone_map(Image(64, 64, 3, 0), {}, linear).bytes), 0);
    EXPECT_EQ(std::ranges::min(tone_map(Image(64, 64, 3, 1), {}, linear).bytes), 255);
}

/// Black, with a lamp a 45th of the height across whose corner is `left` and `top` lamps from the frame's.
Image lamp_in_the_dark(int height, int left, int top) {
    Image light(height * 16 / 9, height, 3);
    const int side = height / 45;
    for (int y = top * side; y < (top + 1) * side; ++y) {
        std::fill_n(light.at(left * side, y), 3 * side, 1000.F);
    }
    return light;
}

TEST(Bloom, KeepsEnergyEvenInACorner) {
    for (const Image& light :
         {lamp_in_the_dark(90, 40, 22), lamp_in_the_dark(225, 0, 0), Image(7, 3, 3, 2)}) {
        EXPECT_NEAR(sum_of(with_bloom(light, 0.5)) / sum_of(light), 1, 1e-4);
    }
}

TEST(Bloom, LeavesAnEvenPictureEven) {
    for (const auto& [width, height] : {std::pair{64, 36}, {333, 207}, {100, 401}}) {
        const auto [least, most] = std::ranges::minmax(with_bloom(Image(width, height, 3, 1), 1).samples);
        EXPECT_NEAR(least, 1, 1e-5) << height;
        EXPECT_NEAR(most, 1, 1e-5) << height;
    }
}

TEST(Bloom, LooksTheSameAtAnySize) {
    const Image small = with_bloom(lamp_in_the_dark(135, 40, 22), 0.1);
    const Image large = with_bloom(lamp_in_the_dark(675, 40, 22), 0.1);
    for (const int away_px : {4, 8, 16, 32, 64}) {
        const float glow = *small.at(121 + away_px, 67);
        EXPECT_GT(glow, 0);
        EXPECT_NEAR(*large.at(5 * (121 + away_px) + 2, 5 * 67 + 2) / glow, 1, 0.05) << away_px;
    }
}

TEST(Exposure, RoundsToHalvesAndStaysFinite) {
    Image light(2, 1, 3);
    light.samples = {0.5F + 0x1p-12F, 0.5F + 0x3p-12F, 1e30F, -1, NAN, 0x1p-26F};
    expose(light, {2, ExrType::half});
    EXPECT_EQ(light.samples, (std::vector{1.F, 1 + 0x1p-9F, 65504.F, 0.F, 0.F, 0.F}));
}

TEST(BadSamples, AreCountedAndReplaced) {
    Image light(2, 1, 3);
    light.samples = {-1, NAN, INFINITY, -INFINITY, 7, 0.5F};
    const BadSamples bad = repair_samples(light);
    EXPECT_EQ(std::tuple(bad.negative, bad.not_a_number, bad.infinite), std::tuple(1U, 1U, 2U));
    EXPECT_EQ(light.samples, (std::vector{0.F, 0.F, 7.F, 0.F, 7.F, 0.5F}));
}

TEST(ToneValues, EvAddsExposureMultipliesAndTheRestReplace) {
    const ToneSettings tone = with_tone_values({.ev = 1, .exposure = 2, .gamma = 2.2},
                                               {{"ev", "-0.25"}, {"exposure", "3"}, {"gamma", "srgb"}});
    EXPECT_EQ(std::tuple(tone.ev, tone.exposure, tone.gamma.has_value()), std::tuple(0.75, 6.0, false));
    EXPECT_EQ(tone_values(with_tone_values({}, tone_values(tone))), tone_values(tone));
    for (const ToneValues& bad : std::vector<ToneValues>{
             {{"gamma", "0"}}, {{"exposure", "-1"}}, {{"ev", "nan"}}, {{"luminance_range", "2,1"}}}) {
        EXPECT_THROW(with_tone_values({}, bad), InputError) << bad.begin()->first;
    }
}

TEST(ToneValues, KeyedEvEasesAndHolds) {
    const ToneSettings tone{.ev = 1, .ev_keys = {{2, 0}, {4, -2}}};
    EXPECT_EQ(std::tuple(tone.at(0).ev, tone.at(3).ev, tone.at(9).ev), std::tuple(1.0, 0.0, -1.0));
    EXPECT_NEAR(tone.at(2.01).ev, 1, 1e-3);
}

TEST(ToneValues, OptionsReplaceOrMultiplyKeyedNumbers) {
    ToneSettings tone;
    const std::string keys = " = [{ time = 0, value = 0.5 }, { time = 2, value = 1 }]\n";
    config::read_document_text("[tone]\nexposure" + keys + "bloom" + keys + "gamma" + keys + "ev" + keys,
                               "a.toml", {}, [&](config::Table& root) { declare_tone_keys(root, tone); });
    const ToneSettings now = with_tone_values(tone, {{"exposure", "2"}, {"bloom", "0.1"}, {"ev", "1"}}).at(1);
    EXPECT_EQ(std::tuple(now.exposure, now.bloom, now.gamma.value_or(0), now.ev),
              std::tuple(1.5, 0.1, 0.75, 1.75));
}

} // namespace
} // namespace flyover
