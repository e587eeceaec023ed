#include "compare/comparison.h"

#include "compare/folders.h"
#include "core/error.h"
#include "core/text.h"
#include "support/places.h"

#include <gmock/gmock.h>

#include <cmath>
#include <fstream>
#include <random>

namespace flyover {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using OracleRow = std::map<std::string, std::string>;

std::filesystem::path oracle_file(const std::string& name) {
    return testing::source_file("tests/compare/oracles") / name;
}

std::vector<OracleRow> oracle_rows(const std::string& name) {
    std::ifstream file(oracle_file(name));
    std::vector<std::string> columns;
    std::vector<OracleRow> rows;
    for (std::string line; file >> line;) {
        const std::vector<std::string> cells = split_trimmed(line, ',');
        if (columns.empty()) {
            columns = cells;
            continue;
        }
        OracleRow& row = rows.emplace_back();
        for (std::size_t i = 0; i < cells.size(); ++i) {
            row[columns[i]] = cells[i];
        }
    }
    return rows;
}

Comparison compare_oracle_pair(OracleRow& row, const CompareSettings& settings = {}) {
    return compare_files(oracle_file(row["name"] + ".ref." + row["ext"]),
                         oracle_file(row["name"] + ".test." + row["ext"]), settings);
}

StoredImage framed(Image color, bool linear) {
    const PixelWindow window{0, 0, color.width, color.height};
    return {.color = std::move(color), .linear = linear, .data_window = window, .display_window = window};
}

StoredImage landscape_codes() {
    return read_image(oracle_file("missing_tree.ref.png"));
}

StoredImage landscape_light() {
    return read_image(oracle_file("hdr_noise.ref.exr"));
}

void fill_square(Image& image, int left, int top, int side, float value) {
    for (int y = top; y < top + side; ++y) {
        std::fill_n(image.at(left, y), side * image.channels, value);
    }
}

TEST(Metrics, MatchNvidiasFlipAndIdiffAndFailEveryDifferingPair) {
    std::vector<OracleRow> rows = oracle_rows("expected.csv");
    ASSERT_EQ(rows.size(), 12);
    for (OracleRow& row : rows) {
        SCOPED_TRACE(row["name"]);
        const Comparison comparison = compare_oracle_pair(row);
        const ColorMetrics metrics = comparison.color.value();
        EXPECT_NEAR(metrics.flip.mean, std::stod(row["flip_mean"]), 1e-5);
        EXPECT_NEAR(metrics.flip.max, std::stod(row["flip_max"]), 2e-5);
        EXPECT_NEAR(metrics.flip.weighted_median, std::stod(row["flip_wmedian"]), 1e-4);
        EXPECT_NEAR(metrics.rmse, std::stod(row["rms"]), 1e-4 * metrics.rmse);
        EXPECT_NEAR(metrics.max_abs, std::stod(row["max_abs"]), 1e-4 * metrics.max_abs);
        EXPECT_NEAR(metrics.psnr_db.value_or(0), row["psnr"] == "inf" ? 0 : std::stod(row["psnr"]), 0.01);
        EXPECT_EQ(comparison.pass(), row["name"] == "identical");
    }
}

TEST(Metrics, MatchNvidiasFlipAtOtherDistancesAndCurves) {
    std::vector<OracleRow> rows = oracle_rows("expected-options.csv");
    ASSERT_EQ(rows.size(), 28);
    for (OracleRow& row : rows) {
        SCOPED_TRACE(row["name"] + " " + row["ppd"] + " " + row["tonemapper"]);
        CompareSettings settings{.pixels_per_degree = std::stod(row["ppd"])};
        for (const auto& [name, curve] : flip_curve_names()) {
            settings.flip_curve = name == row["tonemapper"] ? curve : settings.flip_curve;
        }
        const ColorMetrics metrics = compare_oracle_pair(row, settings).color.value();
        EXPECT_NEAR(metrics.flip.mean, std::stod(row["flip_mean"]), 1e-5);
        EXPECT_NEAR(metrics.flip.max, std::stod(row["flip_max"]), 2e-5);
    }
}

TEST(Metrics, TheWorstRegionSlidesAndFitsTinyImages) {
    Image errors(30, 20, 1);
    fill_square(errors, 13, 11, 8, 0.5);
    EXPECT_THAT(worst_region(errors), ::testing::FieldsAre(0.5, 13, 11));
    EXPECT_EQ(worst_region(Image(1, 3, 1, 0.25)).error, 0.25);
    EXPECT_FALSE(
        compare_images(framed(Image(1, 1, 3, 0), false), framed(Image(1, 1, 3, 1), false), {}).pass());
}

TEST(Metrics, LightThatOverflowsIsExposedAsTheLargestFloat) {
    Image light(4, 4, 3, 1);
    *light.at(1, 1) = INFINITY;
    const std::vector<float> gains = flip_gains(light, light, FlipCurve::aces);
    EXPECT_NEAR(gains.front(), 6.23e-39, 1e-41);
    EXPECT_NEAR(gains.back(), 2.119, 0.001);
}

TEST(Verdict, NoiseOfOneCodePassesUnlessExact) {
    std::mt19937 random(1);
    std::vector<StoredImage> references{landscape_codes()};
    for (const float code : {0.0F, 20.0F, 128.0F, 254.0F}) {
        references.push_back(framed(Image(300, 200, 3, code / 255), false));
    }
    for (const StoredImage& reference : references) {
        for (const std::vector<int>& steps : {std::vector{-1, 0, 1}, {-1, 1}}) {
            StoredImage noisy = reference;
            for (float& sample : noisy.color.samples) {
                sample =
                    std::clamp(std::round(sample * 255) + steps[random() % steps.size()], 0.0F, 255.0F) / 255;
            }
            EXPECT_THAT(compare_images(reference, noisy, {.max_abs = 1.0 / 255}).reasons, ElementsAre());
            EXPECT_THAT(compare_images(reference, noisy, {.exact = true}).reasons,
                        ElementsAre(HasSubstr("exactly")));
        }
    }
}

TEST(Verdict, EachLimitFailsOnItsOwn) {
    OracleRow row{{"name", "noise"}, {"ext", "png"}};
    const auto reasons = [&](std::optional<double> CompareSettings::*limit, double value) {
        CompareSettings settings{.max_mean = 1, .max_region = 1};
        settings.*limit = value;
        return compare_oracle_pair(row, settings).reasons;
    };
    EXPECT_THAT(reasons(&CompareSettings::max_mean, 0.081), ElementsAre());
    EXPECT_THAT(reasons(&CompareSettings::max_mean, 0.08), ElementsAre(HasSubstr("mean FLIP is 0.08079")));
    EXPECT_THAT(reasons(&CompareSettings::max_region, 0.1), ElementsAre(HasSubstr("8x8 window at")));
    EXPECT_THAT(reasons(&CompareSettings::max_rmse, 0.029), ElementsAre(HasSubstr("RMSE")));
    EXPECT_THAT(reasons(&CompareSettings::max_abs, 0.13), ElementsAre(HasSubstr("largest difference")));
    EXPECT_THAT(reasons(&CompareSettings::min_psnr_db, 30.5), ElementsAre(HasSubstr("PSNR")));
}

TEST(Verdict, OneNonFiniteSampleFailsOnEitherSideOrBoth) {
    for (const float bad : {NAN, INFINITY, -INFINITY}) {
        StoredImage spoiled = landscape_light();
        spoiled.color.at(7, 9)[1] = bad;
        const CompareSettings lax{.max_mean = 1, .max_region = 1};
        const Comparison comparison = compare_images(landscape_light(), spoiled, lax);
        EXPECT_THAT(comparison.reasons, ElementsAre(HasSubstr("first at (7, 9)")));
        EXPECT_EQ(comparison.non_finite, 1);
        EXPECT_FALSE(compare_images(spoiled, landscape_light(), lax).pass());
        EXPECT_FALSE(compare_images(spoiled, spoiled, lax).pass());
        EXPECT_TRUE(compare_images(spoiled, spoiled, {.allow_non_finite = true}).pass());
        EXPECT_FALSE(compare_images(landscape_light(), spoiled, {.allow_non_finite = true}).pass());
    }
}

TEST(Verdict, SizeAlphaAndAMovedWindowFail) {
    EXPECT_THAT(compare_images(framed(Image(4, 4, 3), false), framed(Image(4, 5, 3), false), {}).reasons,
                ElementsAre(HasSubstr("4x4 and the test image 4x5")));
    StoredImage holed = landscape_codes();
    holed.alpha = Image(holed.color.width, holed.color.height, 1, 1);
    EXPECT_TRUE(compare_images(landscape_codes(), holed, {.exact = true}).pass());
    *holed.alpha.at(50, 60) = 0.9F;
    EXPECT_THAT(compare_images(landscape_codes(), holed, {}).reasons,
                ElementsAre(HasSubstr("alpha differs")));
    StoredImage moved = landscape_light();
    moved.data_window.x += 5;
    EXPECT_FALSE(compare_images(landscape_light(), moved, {}).pass());
}

TEST(Verdict, ABlackOrMostlyBlackReferenceGetsARealScore) {
    StoredImage night = landscape_light();
    std::ranges::fill(night.color.samples, 0);
    EXPECT_TRUE(compare_images(night, night, {}).pass());
    EXPECT_GT(compare_images(night, landscape_light(), {}).color->flip.mean, 0.5);
    fill_square(night.color, 20, 20, 2, 1e6F);
    EXPECT_GT(compare_images(night, landscape_light(), {}).color->flip.mean, 0.5);
}

TEST(Verdict, WhiteLuminanceComparesAbsoluteLight) {
    StoredImage reference = landscape_light();
    StoredImage test = reference;
    reference.white_luminance = 1000;
    test.white_luminance = 2000;
    EXPECT_FALSE(compare_images(reference, test, {}).pass());
    for (float& sample : test.color.samples) {
        sample /= 2;
    }
    EXPECT_TRUE(compare_images(reference, test, {.exact = true}).pass());
}

TEST(Verdict, DepthIsJudgedByTheShareOfPixelsThatDiffer) {
    StoredImage reference = landscape_light();
    reference.extra_channels["Z"] = Image(reference.color.width, reference.color.height, 1, 5000);
    StoredImage test = reference;
    Image& depth = test.extra_channels["Z"];
    std::ranges::fill(depth.samples, 5001);
    *depth.at(3, 3) = 80000;
    EXPECT_TRUE(compare_images(reference, test, {}).pass());
    fill_square(depth, 40, 40, 6, 4900);
    EXPECT_THAT(compare_images(reference, test, {}).reasons,
                ElementsAre(HasSubstr("Z differs in 56.2% of the 8x8")));
    std::ranges::fill(depth.samples, 5050);
    EXPECT_THAT(compare_images(reference, test, {}).reasons,
                ElementsAre(HasSubstr("Z differs in 100% of the pixels")));
    EXPECT_TRUE(compare_images(reference, landscape_light(), {}).pass());
    EXPECT_FALSE(compare_images(reference, landscape_light(), {.require_channels = true}).pass());
}

TEST(Verdict, ALevelMayDifferByRoundingAndAnIdMayNot) {
    const auto passes = [](const std::string& channel, float change) {
        StoredImage reference = landscape_light();
        reference.extra_channels[channel] = Image(reference.color.width, reference.color.height, 1, 9);
        StoredImage test = reference;
        std::ranges::fill(test.extra_channels[channel].samples, 9 + change);
        return compare_images(reference, test, {}).pass();
    };
    EXPECT_TRUE(passes("level", 0.001F));
    EXPECT_FALSE(passes("level", 0.05F));
    EXPECT_FALSE(passes("id", 0.001F));
}

TEST(Verdict, AMaskHidesItsBlackAndNothingElse) {
    const StoredImage reference = landscape_codes();
    StoredImage test = reference;
    fill_square(test.color, 30, 30, 10, 1);
    Pixels<std::uint8_t> mask(test.color.width, test.color.height, 1, 1);
    for (int y = 30; y < 40; ++y) {
        std::fill_n(mask.at(30, y), 10, 0);
    }
    EXPECT_TRUE(compare_images(reference, test, {.exact = true}, mask).pass());
    fill_square(test.color, 100, 100, 10, 1);
    EXPECT_NEAR(compare_images(reference, test, {}, mask).color->region.x, 101, 1);
    EXPECT_THROW(compare_images(reference, test, {}, Pixels<std::uint8_t>(2, 2, 1, 1)), InputError);
}

TEST(Sequences, SortByNumberWithinEachSeries) {
    std::vector<std::string> names{"f10.png", "v2/a.png", "f9.png", "f9.exr", "f9.png", "f10.exr"};
    sort_as_sequences(names);
    EXPECT_THAT(names, ElementsAre("f9.exr", "f10.exr", "f9.png", "f10.png", "v2/a.png"));
    EXPECT_EQ(NumberedName("v2/a.png").number, std::nullopt);
}

TEST(Sequences, FlickerIsChangeThatTheReferenceLacks) {
    const auto flicker = [](const std::vector<std::array<float, 2>>& greys) {
        FlickerMeter meter({"f0.png", "f1.png", "f2.png"});
        for (std::size_t frame = 0; frame < greys.size(); ++frame) {
            Comparison comparison =
                compare_images(framed(Image(9, 9, 3, greys[frame][0]), false),
                               framed(Image(9, 9, 3, greys[frame][1]), false), {}, {}, true);
            comparison.name = "f" + std::to_string(frame) + ".png";
            meter.add(comparison);
        }
        return meter.worst().value().amount;
    };
    EXPECT_EQ(flicker({{0.2F, 0.2F}, {0.8F, 0.8F}, {0.3F, 0.3F}}), 0);
    EXPECT_EQ(flicker({{0.5F, 0.6F}, {0.5F, 0.6F}, {0.5F, 0.6F}}), 0);
    EXPECT_NEAR(flicker({{0.5F, 0.5F}, {0.5F, 0.5F}, {0.5F, 0.52F}}), 0.02, 0.001);
}

} // namespace
} // namespace flyover
