#include "world/land/grounds.h"
#include "world/land/tile_pyramid.h"

#include <gtest/gtest.h>

namespace flyover::testing {

namespace {

Ground earth_about(const GeoPoint& origin) {
    return ground_of(
        fmt::format("[terrain]\nsurroundings = 'earth'\n[water]\n[world]\nlatitude = {}\nlongitude = {}",
                    origin.latitude_deg, origin.longitude_deg));
}

/// The middles of a grid of squares.
std::vector<glm::dvec2> places_over(const Bounds& bounds, int across) {
    std::vector<glm::dvec2> places_m(static_cast<std::size_t>(across) * across);
    for (int i = 0; i < across * across; ++i) {
        places_m[i] = glm::mix(bounds.least_m, bounds.most_m,
                               (glm::dvec2(glm::ivec2(i % across, i / across)) + 0.5) / (1.0 * across));
    }
    return places_m;
}

TEST(Surroundings, TheEarthAloneHasTheCoastsAndHeightsOfARealDem) {
    SKIP_WITHOUT_SHARED_DATA();
    const Ground real =
        ground_from_file(shared_file("data/dem/new_zealand_1km_f32.tif"), "detail = 0\n[water]");
    const Ground earth = earth_about(real.origin());
    int on_either = 0;
    int on_both = 0;
    glm::dvec2 sums_m(0);
    double error_m = 0;
    for (const glm::dvec2& xz_m : places_over(*real.data_bounds(), 250)) {
        const glm::dvec2 heights_m(real.land_height_m(xz_m, 2048), earth.land_height_m(xz_m, 2048));
        on_either += std::max(heights_m.x, heights_m.y) > 0 ? 1 : 0;
        if (std::min(heights_m.x, heights_m.y) > 0) {
            ++on_both;
            sums_m += heights_m;
            error_m += std::abs(heights_m.x - heights_m.y);
        }
    }
    EXPECT_GT(on_both, 0.93 * on_either);
    EXPECT_NEAR(sums_m.y / sums_m.x, 1, 0.15);
    EXPECT_LT(error_m / sums_m.x, 0.35);
}

TEST(Surroundings, TheEarthsTilesMeetAcrossTheDateLineAndThePole) {
    for (const GeoPoint origin : {GeoPoint{67, 179.99}, {-89.99, 0}}) {
        const Ground ground = earth_about(origin);
        const TileAddress west = TileAddress::containing({0, 0}, 13);
        const auto one = ground.tiles().shape(west);
        const auto other = ground.tiles().shape({13, west.x + 1, west.z});
        for (int i = 0; i < tile_cells * tile_cells; ++i) {
            const float* row = one->height_m()[i / tile_cells];
            ASSERT_EQ(row[tile_cells], other->height_m()[i / tile_cells][0]);
            ASSERT_LT(std::abs(row[i % tile_cells + 1] - row[i % tile_cells]), 1024)
                << "steeper than 45 degrees over a kilometre";
        }
    }
}

TEST(Surroundings, TheEarthMeetsADemWithNoStepOrCliff) {
    SKIP_WITHOUT_SHARED_DATA();
    const Ground ground =
        ground_from_file(shared_file("data/dem/oetztal_srtm.tif"), "surroundings = 'earth'");
    const Bounds data = *ground.data_bounds();
    // The mean height and fall across the north and south edges, at some distance outside them.
    const auto profile = [&](double out_m) {
        glm::dvec2 sums(0);
        for (int i = 0; i < 200; ++i) {
            const double outward = i % 2 == 0 ? -1 : 1;
            const glm::dvec2 xz_m = data.centre_m() + glm::dvec2((i / 200.0 - 0.5) * 0.9 * data.size_m().x,
                                                                 outward * (data.size_m().y / 2 + out_m));
            const double height_m = ground.land_height_m(xz_m, 128);
            sums += glm::dvec2(
                height_m, std::abs(ground.land_height_m(xz_m + glm::dvec2(0, 250), 128) - height_m) / 250);
        }
        return sums / 200.0;
    };
    const glm::dvec2 inside = (profile(-1000) + profile(-2500)) / 2.0;
    for (const double out_m : {0, 1000, 2000, 3000, 4000, 6000}) {
        EXPECT_NEAR(profile(out_m).x / profile(out_m - 500).x, 1, 0.07) << out_m;
        EXPECT_NEAR(profile(out_m).y / inside.y, 1, 0.5) << out_m;
    }
}

TEST(Surroundings, InventedPeaksNeverTowerOverRealOnes) {
    SKIP_WITHOUT_SHARED_DATA();
    for (const char* dem : {"data/place/aletsch/dem.tif", "data/dem/bigtujunga_utm.tif"}) {
        for (const char* kind : {"matching", "procedural"}) {
            const Ground ground =
                ground_from_file(shared_file(dem), fmt::format("surroundings = '{}'", kind));
            const Bounds data = *ground.data_bounds();
            glm::dvec2 highest_m(0);
            for (const glm::dvec2& xz_m : places_over(data.grown(30e3), 300)) {
                double& own_m = highest_m[data.nearest_m(xz_m) == xz_m ? 0 : 1];
                own_m = std::max(own_m, ground.land_height_m(xz_m, 256));
            }
            EXPECT_LT(highest_m.y, 1.05 * highest_m.x) << dem << ", " << kind;
            EXPECT_GT(highest_m.y, 0.7 * highest_m.x) << dem << ", " << kind;
        }
    }
}

/// A slope of 45 degrees down to the east.
Ground cliff_of(const ScratchFolder& folder, const std::string& keys) {
    return ground_from_file(
        folder.write("cliff.asc", ascii_grid(40, [](int x, int) { return 1500.0 - 30 * x; })), keys);
}

TEST(Rock, SandstoneHasLedgesAndSheerStepsThatTheDataLacks) {
    const ScratchFolder folder;
    const auto stepped_share = [&](const std::string& keys) {
        const Ground ground = cliff_of(folder, keys);
        glm::dvec2 counts(0);
        for (const glm::dvec2& xz_m : places_over({{-600, -600}, {600, 600}}, 60)) {
            const double fall =
                (ground.land_height_m(xz_m, 2) - ground.land_height_m(xz_m + glm::dvec2(4, 0), 2)) / 4;
            counts += glm::dvec2(fall < 0.4 ? 1 : 0, fall > 1.9 ? 1 : 0);
        }
        return std::min(counts.x, counts.y) / 3600;
    };
    EXPECT_EQ(stepped_share("rock = 'sandstone'\ndetail = 0"), 0);
    EXPECT_GT(stepped_share("rock = 'sandstone'"), 0.06);
    EXPECT_GT(stepped_share("rock = 'sandstone'"), 1.3 * stepped_share("rock = 'volcanic'"));
}

TEST(Rock, ScreeLiesUnderACliffAndNotAboveIt) {
    const ScratchFolder folder;
    const Ground ground = ground_from_file(folder.write(
        "scarp.asc", ascii_grid(40, [](int x, int) { return 2000.0 - 15 * x - 40 * std::clamp(x, -5, 5); })));
    const auto talus = [&](double x_m) {
        const TileAddress address = TileAddress::containing({x_m, 0}, 7);
        return crop(ground.tiles().shape(address)->talus).interpolate(address.sample_at({x_m, 0}));
    };
    EXPECT_GT(talus(230), 0.5);
    EXPECT_LT(talus(-300), 0.05);
    EXPECT_LT(talus(700), 0.05);
}

} // namespace

} // namespace flyover::testing
