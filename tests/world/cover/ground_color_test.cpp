#include "world/land/grounds.h"
#include "world/land/tile_pyramid.h"

#include <gtest/gtest.h>

namespace flyover::testing {

namespace {

/// The mean and the standard deviation over a square of 64 samples.
std::pair<glm::dvec3, glm::dvec3> albedo_about(const Ground& ground, const glm::dvec2& xz_m, int level) {
    glm::dvec3 mean(0);
    glm::dvec3 squares(0);
    for (int i = 0; i < 64 * 64; ++i) {
        const glm::dvec3 albedo = albedo_at(
            ground, xz_m + glm::dvec2(glm::ivec2(i % 64, i / 64) - 32) * level_spacing_m(level), level);
        mean += albedo / 4096.0;
        squares += albedo * albedo / 4096.0;
    }
    return {mean, glm::sqrt(glm::max(squares - mean * mean, 0.0))};
}

TEST(GroundColor, BaviaanskloofHasTheHueOfItsSentinelImage) {
    // The image's mean, less each band's darkest thousandth, is 32.9, 27.9 and 16.6.
    constexpr double hue_deg = 41.4;
    constexpr double saturation = 0.49;
    const Ground ground = ground_of(
        "[terrain]\nsurroundings = 'earth'\nforest = 0.03\n[world]\nlatitude = -33.69\nlongitude = 24.39");
    const glm::dvec3 mean = albedo_about(ground, {0, 0}, 10).first;
    ASSERT_TRUE(mean.r > mean.g && mean.g > mean.b);
    RecordProperty("hue_deg", std::to_string(60 * (mean.g - mean.b) / (mean.r - mean.b)));
    EXPECT_NEAR(60 * (mean.g - mean.b) / (mean.r - mean.b), hue_deg, 8);
    EXPECT_NEAR(1 - mean.b / mean.r, saturation, 0.12);
}

TEST(GroundColor, FarFromTheOriginTheLandHasItsOwnClimate) {
    // From the forests of Ivory Coast, the Sahara lies 1700 km north.
    const Ground ground =
        ground_of("[terrain]\nsurroundings = 'earth'\nforest = 0.8\n[world]\nlatitude = 6\nlongitude = -7");
    const glm::dvec3 forest = albedo_about(ground, {0, 0}, 13).first;
    const glm::dvec3 desert = albedo_about(ground, {0, -1.7e6}, 13).first;
    EXPECT_GT(forest.g, forest.r);
    EXPECT_LT(forest.g, 0.1);
    EXPECT_GT(desert.r, std::max(desert.g, 0.25));
}

/// Ridges that run north and south, 1200 m apart, and a picture of them in a sun from the west.
Ground shaded_ridges(const ScratchFolder& folder, const std::string& more) {
    constexpr double turns_per_cell = 2 * 3.14159265 / 40;
    const auto dem = folder.write(
        "dem.asc", ascii_grid(100, [](int x, int) { return 500 + 90 * std::sin(x * turns_per_cell); }));
    const auto picture = folder.write("picture.asc", ascii_grid(100, [](int x, int) {
                                          const glm::dvec2 normal = glm::normalize(glm::dvec2(
                                              -3 * turns_per_cell * std::cos(x * turns_per_cell), 1));
                                          return 0.1 * glm::dot(normal, glm::dvec2(-0.6, 0.8)) / 0.8;
                                      }));
    return ground_from_file(
        dem, fmt::format("imagery = '{}'\nimagery_kind = 'reflectance'\n{}", picture.string(), more));
}

TEST(GroundColor, ImageryLosesItsOwnShading) {
    const ScratchFolder folder;
    const auto contrast = [&](const std::string& more) {
        const Ground ground = shaded_ridges(folder, more);
        return albedo_at(ground, {0, 0}, 8).g / albedo_at(ground, {600, 0}, 8).g;
    };
    EXPECT_GT(contrast("detail = 0"), 2);
    EXPECT_NEAR(contrast(""), 1, 0.08);
}

TEST(GroundColor, CloserThanItsPixelsImageryHasDetailWithTheSameMean) {
    const ScratchFolder folder;
    const Ground ground = shaded_ridges(folder, "");
    const auto [mean, deviation] = albedo_about(ground, {300, 0}, 3);
    EXPECT_NEAR(mean.g / albedo_at(ground, {300, 0}, 8).g, 1, 0.15);
    EXPECT_GT(deviation.g / mean.g, 0.15);
}

TEST(GroundColor, TreesTakeTheColourOfTheImageryThatTheyStandOn) {
    const ScratchFolder folder;
    const auto dem = folder.write("dem.asc", ascii_grid(100, [](int, int) { return 300.0; }));
    const auto picture =
        folder.write("picture.asc", ascii_grid(100, [](int x, int) { return x < 0 ? 0.018 : 0.036; }));
    const Ground ground = ground_from_file(
        dem, fmt::format("imagery = '{}'\nimagery_kind = 'reflectance'\nforest = 1", picture.string()));
    const auto mean_red = [&](double x_m) {
        const std::vector<Tree> trees =
            ground.tiles().cover(TileAddress::containing({x_m, 0}, tree_level))->trees;
        double sum = 0;
        for (const Tree& tree : trees) {
            sum += tree.albedo.r;
        }
        return sum / static_cast<double>(trees.size());
    };
    EXPECT_NEAR(mean_red(1200) / mean_red(-1200), 2, 0.3);
}

TEST(GroundColor, ALakeFreezesInAHardWinter) {
    const ScratchFolder folder;
    const auto bowl = folder.write("bowl.asc", ascii_grid(60, [](int x, int z) {
                                       return 300 + 4 * std::max(std::hypot(x, z) - 20, 0.0);
                                   }));
    const auto in_month = [&](int month) {
        return ground_from_file(bowl, fmt::format("[water]\nsea = false\n[world]\nlatitude = 44\nlongitude = "
                                                  "-72.7\ntime = 2024-{:02}-10T17:00:00Z",
                                                  month));
    };
    const Ground july = in_month(7);
    const Ground february = in_month(2);
    const Bounds middle{{-10, -10}, {10, 10}};
    EXPECT_EQ(july.lakes_within(middle).size(), 1U);
    EXPECT_LT(july.land_height_m({0, 0}), 299);
    EXPECT_TRUE(february.lakes_within(middle).empty());
    EXPECT_NEAR(february.land_height_m({0, 0}), july.surface_height_m({0, 0}), 0.1);
    EXPECT_GT(albedo_about(february, {0, 0}, 6).first.b, 0.5);
}

} // namespace

} // namespace flyover::testing
