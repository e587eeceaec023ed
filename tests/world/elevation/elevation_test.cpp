#include "core/error.h"
#include "core/files.h"
#include "support/program.h"
#include "world/land/grounds.h"
#include "world/space/sphere.h"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <cmath>

namespace flyover::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

double rolling_hills_m(int x, int z) {
    return 900 + 60 * std::sin(0.5 * x) * std::cos(0.37 * z) + 2 * x;
}

void run_gdal(const std::vector<std::string>& arguments, const ScratchFolder& folder) {
    const ProgramRun run = run_tool(arguments, folder.path());
    ASSERT_EQ(run.exit_code, 0) << run;
}

TEST(Elevation, TheSurfacePassesThroughTheSamples) {
    const ScratchFolder folder;
    const Ground ground =
        ground_from_file(folder.write("hills.asc", ascii_grid(20, rolling_hills_m)), "detail = 0");
    for (int i = -12; i <= 12; ++i) {
        EXPECT_NEAR(ground.land_height_m({30 * i, -15 * (i & ~1)}), rolling_hills_m(i, -(i & ~1) / 2), 0.1)
            << i;
    }
}

TEST(Elevation, FeetBecomeMetres) {
    const ScratchFolder folder;
    const auto file = folder.write("feet.asc", ascii_grid(8, [](int, int) { return 1000; }));
    EXPECT_NEAR(ground_from_file(file, "units = 'feet'").land_height_m({0, 0}), 304.8, 0.01);
}

TEST(Elevation, AVoidIsFilledFromTheSlopeAroundIt) {
    const ScratchFolder folder;
    const auto height = [](int x, int z) {
        return std::abs(x - 3) < 4 && std::abs(z) < 3 ? -9999 : 500 + 10 * x;
    };
    EXPECT_NEAR(ground_from_file(folder.write("void.asc", ascii_grid(20, height)), "detail = 0")
                    .land_height_m({90, 0}),
                530, 3);
}

TEST(Elevation, DetailRoughensTheFlanksAndLeavesTheSummit) {
    const ScratchFolder folder;
    const auto file = folder.write("peak.asc", ascii_grid(30, [](int x, int z) {
                                       return 500 + 500 * std::exp(-(x * x + z * z) / 300.0);
                                   }));
    const Ground plain = ground_from_file(file, "detail = 0");
    const Ground detailed = ground_from_file(file);
    double largest_change_m = 0;
    for (int z_m = -100; z_m < 100; z_m += 5) {
        largest_change_m = std::max(
            largest_change_m, std::abs(detailed.land_height_m({360, z_m}) - plain.land_height_m({360, z_m})));
    }
    EXPECT_GT(largest_change_m, 1.5);
    EXPECT_NEAR(detailed.land_height_m({0, 0}), 1000, 1);
}

TEST(Elevation, TheGroundCarriesOnPastTheEdgeWithNoWall) {
    const ScratchFolder folder;
    const Ground ground =
        ground_from_file(folder.write("hills.asc", ascii_grid(60, rolling_hills_m)), "detail = 0");
    for (int x_m = 1500; x_m < 9000; x_m += 32) {
        const double height_m = ground.land_height_m({x_m, 100}, 32);
        ASSERT_LT(std::abs(height_m - ground.land_height_m({x_m + 32, 100}, 32)), 40) << x_m;
        ASSERT_THAT(height_m, AllOf(::testing::Gt(700), ::testing::Lt(1500))) << x_m;
    }
}

TEST(Elevation, AFolderOfTilesIsTheWholeDem) {
    const ScratchFolder folder;
    folder.write("hills.asc", ascii_grid(30, rolling_hills_m));
    std::filesystem::create_directory(folder / "tiles");
    run_gdal({"gdal_translate", "-a_srs", "EPSG:32632", "hills.asc", "whole.tif"}, folder);
    run_gdal({"gdal_translate", "-srcwin", "0", "0", "28", "61", "whole.tif", "tiles/west.tif"}, folder);
    run_gdal({"gdal_translate", "-srcwin", "28", "0", "33", "61", "whole.tif", "tiles/east.tif"}, folder);
    const Ground whole = ground_from_file(folder / "whole.tif", "detail = 0");
    const Ground tiled = ground_from_file(folder / "tiles", "detail = 0");
    EXPECT_NEAR(tiled.origin().latitude_deg, 45.154, 0.002);
    for (int x_m = -300; x_m <= 300; x_m += 20) {
        EXPECT_NEAR(tiled.land_height_m({x_m, 50}), whole.land_height_m({x_m, 50}), 0.01) << x_m;
    }
}

TEST(Elevation, AMosaicMaySpanMoreThanAnImageCan) {
    const ScratchFolder folder;
    folder.write("plateau.asc", ascii_grid(30, [](int, int) { return 700; }));
    std::filesystem::create_directory(folder / "tiles");
    // Three tiles on a diagonal of 20,000 samples, with the origin in the middle one.
    for (const int step : {-1, 0, 1}) {
        const int west_m = 500'000 + 300'000 * step;
        const int north_m = 5'000'000 + 300'000 * step;
        run_gdal({"gdal_translate", "-a_srs", "EPSG:32632", "-a_ullr", std::to_string(west_m),
                  std::to_string(north_m), std::to_string(west_m + 1830), std::to_string(north_m - 1830),
                  "plateau.asc", fmt::format("tiles/{}.tif", step + 1)},
                 folder);
    }
    EXPECT_NEAR(ground_from_file(folder / "tiles", "detail = 0").land_height_m({0, 0}), 700, 1);
}

TEST(Elevation, SeaStoredAsZeroGetsAShelf) {
    const ScratchFolder folder;
    const auto file =
        folder.write("coast.asc", ascii_grid(60, [](int x, int) { return x < 0 ? -3 * x : 0; }));
    const Ground ground = ground_from_file(file, "[water]");
    EXPECT_LT(ground.land_height_m({100, 0}, 16), 0);
    EXPECT_LT(ground.land_height_m({1200, 0}, 16), ground.land_height_m({100, 0}, 16) - 5);
    EXPECT_EQ(ground.surface_height_m({1200, 0}, 16), 0);
}

TEST(Elevation, AClosedHollowAndAPolderAreDryButASeaBedIsNot) {
    const ScratchFolder folder;
    const auto surface_m = [&](const std::string& corners, double sea_m, double dyke_m, double hollow_m) {
        folder.write("coast.asc", ascii_grid(40, [&](int x, int z) {
                         return x > 20 ? sea_m : x > 15 ? dyke_m : std::hypot(x, z) < 18 ? hollow_m : 30;
                     }));
        run_gdal(
            {"bash", "-c", "gdal_translate -a_srs EPSG:4326 -a_ullr " + corners + " coast.asc coast.tif"},
            folder);
        const Ground ground = ground_from_file(folder / "coast.tif", "detail = 0\n[water]\nlakes = false");
        EXPECT_EQ(ground.surface_height_m({1200, 0}, 16), 0);
        return ground.surface_height_m({0, 0}, 16);
    };
    const std::string anywhere = "8 46.03 8.04 46";
    const std::string holland = "4.5 52.53 4.545 52.5";
    EXPECT_NEAR(surface_m(anywhere, 0, 30, -80), -80, 0.1);
    EXPECT_NEAR(surface_m(holland, 0, 0, -5), -5, 0.1);
    EXPECT_EQ(surface_m(anywhere, 0, 0, -5), 0);
    EXPECT_EQ(surface_m(anywhere, -200, 30, -80), 0);
}

std::filesystem::path write_heightmap(const ScratchFolder& folder,
                                      const std::function<std::array<int, 3>(int)>& codes) {
    std::string pixmap = "P3 128 128 255\n";
    for (int pixel = 0; pixel < 128 * 128; ++pixel) {
        pixmap += fmt::format("{}\n", fmt::join(codes(pixel % 128), " "));
    }
    folder.write("map.ppm", pixmap);
    EXPECT_EQ(run_tool({"oiiotool", "map.ppm", "-d", "uint8", "-o", "map.png"}, folder.path()).exit_code, 0);
    return folder / "map.png";
}

TEST(Elevation, ColourEncodingsFollowTheirFormulas) {
    const ScratchFolder folder;
    const auto file = write_heightmap(folder, [](int) { return std::array{1, 173, 176}; });
    EXPECT_NEAR(ground_from_file(file, "encoding = 'terrain-rgb'").land_height_m({0, 0}, 16), 1000, 0.01);
    EXPECT_THAT([&] { ground_from_file(file); }, ThrowsMessage<InputError>(HasSubstr("terrain.encoding")));
    write_heightmap(folder, [](int) { return std::array{131, 232, 128}; });
    EXPECT_NEAR(ground_from_file(file, "encoding = 'terrarium'").land_height_m({0, 0}, 16), 1000.5, 0.01);
}

TEST(Elevation, AnEightBitHeightmapShowsNoTerraces) {
    const ScratchFolder folder;
    const auto file = write_heightmap(folder, [](int x) { return std::array{x / 8, x / 8, x / 8}; });
    const Ground ground = ground_from_file(file, "heights = [0, 2550]");
    for (int x_m = -600; x_m < 600; x_m += 30) {
        // Steps of 10 m every 240 m.
        EXPECT_NEAR(ground.land_height_m({x_m + 30, 0}, 16) - ground.land_height_m({x_m, 0}, 16), 1.25, 0.7)
            << x_m;
    }
}

TEST(Elevation, BrokenFilesAreNamed) {
    const ScratchFolder folder;
    folder.write("hills.asc", ascii_grid(60, rolling_hills_m));
    run_gdal({"gdal_translate", "-a_srs", "EPSG:32632", "hills.asc", "whole.tif"}, folder);
    folder.write("cut.tif", read_file(folder / "whole.tif").substr(0, 20'000));
    folder.write("cut.asc", read_file(folder / "hills.asc").substr(0, 20'000));
    folder.write("N45E006.hgt", std::string(1000, '\1'));
    folder.write("empty.tif", "");
    folder.write("voids.asc", ascii_grid(4, [](int, int) { return -9999; }));
    for (const char* name : {"cut.tif", "cut.asc", "N45E006.hgt", "empty.tif", "voids.asc", "absent.tif"}) {
        EXPECT_THAT([&] { ground_from_file(folder / name); }, ThrowsMessage<InputError>(HasSubstr(name)));
    }
}

TEST(Elevation, AMosaicOfCoarseAndFineVoidsIsRefused) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder / "tiles");
    // 2001 samples a side, so it is read at half size, with a row and a column to spare.
    for (const int cell_m : {2, 2001}) {
        folder.write(fmt::format("tiles/{}.asc", cell_m),
                     fmt::format("ncols 2\nnrows 2\nxllcorner 400000\nyllcorner 5000000\ncellsize {}\n"
                                 "NODATA_value -9999\n-9999 -9999\n-9999 -9999\n",
                                 cell_m));
    }
    EXPECT_THAT([&] { ground_from_file(folder / "tiles"); },
                ThrowsMessage<InputError>(HasSubstr("only voids")));
}

TEST(Sphere, ADegreeOfLatitudeIsItsArc) {
    const glm::dvec2 xz_m = world_from_geo({46, 8}, {47, 8});
    EXPECT_NEAR(xz_m.x, 0, 1e-6);
    EXPECT_NEAR(xz_m.y, -111'194.93, 0.01);
    EXPECT_NEAR(geo_from_world({46, 8}, world_from_geo({46, 8}, {40, 20})).longitude_deg, 20, 1e-9);
}

TEST(Sphere, TheGroundDropsAsItDoesOnEarthWhereverTheEyeIs) {
    EXPECT_NEAR(tangent_offset_m({0, 0, 0}, {80e3, 0, 0}).y, -502.27, 0.01);
    EXPECT_NEAR(tangent_offset_m({500e3, 0, 0}, {580e3, 0, 0}).y, -502.27, 0.01);
}

} // namespace
} // namespace flyover::testing
