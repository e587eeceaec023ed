#include "world/land/grounds.h"
#include "world/land/tile_pyramid.h"

#include <gtest/gtest.h>

#include <numbers>

namespace flyover::testing {

namespace {

/// The sea lies to the west. Headlands and bays take turns, and the land rises at the same slope behind both.
class WindingCoast : public ::testing::Test {
protected:
    static constexpr double headland_z_m = 0;
    static constexpr double bay_z_m = 750;

    static double waterline_x_m(double z_m) { return -220 * std::cos(std::numbers::pi * z_m / bay_z_m); }

    Ground ground(const std::string& terrain) const {
        return ground_from_file(file_, "lift = -300\nsurroundings = 'flat'\ncover = 'temperate'\n" + terrain +
                                           "\n[water]\n");
    }

    /// The mean of `value` along 160 m of the coast, at some distance inland.
    static double mean_along(double middle_z_m, double inland_m,
                             const std::function<double(glm::dvec2)>& value) {
        double sum = 0;
        for (int step = -40; step < 40; ++step) {
            const double z_m = middle_z_m + 2 * step;
            sum += value({waterline_x_m(z_m) + inland_m, z_m});
        }
        return sum / 80;
    }

    static glm::dvec3 albedo_at(const Ground& land, const glm::dvec2& xz_m) {
        return testing::albedo_at(land, xz_m, level_for_spacing(2));
    }

private:
    ScratchFolder folder_;
    /// Stored 300 m too high, so that its bed is taken as data.
    std::filesystem::path file_ = folder_.write("coast.asc", ascii_grid(110, [](int x, int z) {
                                                    return 300 + 0.06 * (30 * x - waterline_x_m(30 * z));
                                                }));
};

TEST_F(WindingCoast, HasSandInTheBayAndRockOnTheHeadland) {
    for (const char* detail : {"detail = 1", "detail = 0"}) {
        const Ground land = ground(detail);
        // Only sand is this bright, and only plants are greener than they are red.
        const auto is_sand = [&](const glm::dvec2& xz_m) { return albedo_at(land, xz_m).r > 0.25; };
        const auto is_green = [&](const glm::dvec2& xz_m) {
            return albedo_at(land, xz_m).g > albedo_at(land, xz_m).r;
        };
        EXPECT_GT(mean_along(bay_z_m, 14, is_sand), 0.8) << detail;
        EXPECT_LT(mean_along(headland_z_m, 14, is_sand), 0.1) << detail;
        EXPECT_LT(mean_along(headland_z_m, 5, is_green), 0.2) << detail;
    }
}

TEST_F(WindingCoast, WetSandIsDarkerAndWeedLiesInPatches) {
    const Ground land = ground("detail = 0");
    const auto red = [&](const glm::dvec2& xz_m) { return albedo_at(land, xz_m).r; };
    EXPECT_LT(mean_along(bay_z_m, 2, red), 0.75 * mean_along(bay_z_m, 16, red));
    double weed_share = 0;
    for (const double depth_m : {3, 5, 7, 9}) {
        for (const double z_m : {-bay_z_m, bay_z_m}) {
            weed_share +=
                mean_along(z_m, -depth_m / 0.06, [&](const glm::dvec2& xz_m) { return red(xz_m) < 0.12; }) /
                8;
        }
    }
    EXPECT_GT(weed_share, 0.1);
    EXPECT_LT(weed_share, 0.9);
}

TEST_F(WindingCoast, HasACliffOverDeepWaterOnTheHeadlandAndShallowsInTheBay) {
    const Ground land = ground("");
    const auto height_m = [&](const glm::dvec2& xz_m) { return land.land_height_m(xz_m, 2); };
    EXPECT_GT(mean_along(headland_z_m, 30, height_m), 2.5 * 0.06 * 30);
    EXPECT_LT(mean_along(bay_z_m, 30, height_m), 1.1 * 0.06 * 30);
    EXPECT_LT(mean_along(headland_z_m, -90, height_m), 2 * mean_along(bay_z_m, -90, height_m));
    EXPECT_NEAR(mean_along(headland_z_m, 300, height_m), 0.06 * 300, 1);
}

TEST_F(WindingCoast, KeepsItsWaterline) {
    const Ground land = ground("");
    const auto is_dry = [&](const glm::dvec2& xz_m) { return land.land_height_m(xz_m, 1) > 0; };
    for (const double z_m : {headland_z_m, bay_z_m / 2, bay_z_m}) {
        EXPECT_EQ(mean_along(z_m, 8, is_dry), 1) << z_m;
        EXPECT_LT(mean_along(z_m, -10, is_dry), 0.3) << z_m;
        EXPECT_EQ(mean_along(z_m, -45, is_dry), 0) << z_m;
    }
}

TEST_F(WindingCoast, IsTheDataAloneWithNoDetail) {
    const Ground land = ground("detail = 0");
    for (const double inland_m : {-90, -10, 30}) {
        for (const double z_m : {headland_z_m, bay_z_m}) {
            EXPECT_NEAR(land.land_height_m({waterline_x_m(z_m) + inland_m, z_m}, 1), 0.06 * inland_m, 0.15);
        }
    }
}

TEST_F(WindingCoast, AShoreLayerOfTheScenesOwnCoversBothKindsUpToItsHeight) {
    const Ground land = ground("detail = 0\nlayers.shore = { color = [0, 0, 0.8], up_to = 9 }");
    const auto blue = [&](const glm::dvec2& xz_m) { return albedo_at(land, xz_m).b; };
    for (const double z_m : {headland_z_m, bay_z_m}) {
        EXPECT_NEAR(mean_along(z_m, 6 / 0.06, blue), 0.8, 0.08) << z_m;
        EXPECT_LT(mean_along(z_m, 12 / 0.06, blue), 0.2) << z_m;
    }
}

TEST_F(WindingCoast, NeighbouringTilesShareTheirEdges) {
    const Ground land = ground("");
    for (int level = 2; level <= 10; ++level) {
        const TileAddress north = TileAddress::containing({waterline_x_m(0), 0}, level);
        const auto one = land.tiles().shape(north);
        const auto other = land.tiles().shape({level, north.x, north.z + 1});
        for (int row = -6; row <= 6; ++row) {
            for (int column = 0; column <= tile_cells; ++column) {
                ASSERT_EQ(one->height_m()[tile_cells + row][column], other->height_m()[row][column])
                    << level << " " << row;
            }
        }
    }
}

} // namespace

} // namespace flyover::testing
