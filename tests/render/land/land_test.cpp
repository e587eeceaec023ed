#include "render/renderer.h"
#include "support/program.h"
#include "world/land/grounds.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <glm/trigonometric.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

namespace flyover::testing {
namespace {

class LandShot {
public:
    explicit LandShot(const std::string& tables)
        : world(parse_scene("version = 1\n" + tables)), renderer_(world, {.device = {"cpu"}, .aovs = true}) {}

    RenderedFrame frame(int width_px, int height_px, double time_s = 0, int samples = 1) {
        return renderer_.render({time_s, width_px, height_px, samples});
    }

    const World world;

private:
    Renderer renderer_;
};

std::string land_camera(const std::string& position, double pitch_deg, double fov_deg) {
    return fmt::format(
        "\n[camera]\nfov = {}\nkey = [{{ time = 0, position = {}, heading = 0, pitch = {} }}]\n", fov_deg,
        position, pitch_deg);
}

const std::string lone_mountain = R"([sky]
sun = { elevation = 30, azimuth = 100 }
[terrain]
source = "flat"
mountain = [{ at = { x = 0, z = 0 }, radius = 3000, height = 1500 }]
)";

TEST(Land, TheHorizonIsWhereASpherePutsIt) {
    for (const double height_m : {100.0, 10e3, 400e3}) {
        const double dip_deg = glm::degrees(std::acos(earth_radius_m / (earth_radius_m + height_m)));
        const Image matte = LandShot("[terrain]\nsource = 'flat'" +
                                     land_camera(fmt::format("[0, {}, 0]", height_m), -dip_deg, 20))
                                .frame(16, 320)
                                .matte;
        double land_rows = 0;
        for (int row = 0; row < matte.height; ++row) {
            land_rows += *matte.at(8, row);
        }
        EXPECT_NEAR(land_rows, 160, 0.5) << height_m;
    }
}

TEST(Land, APeaksShadowHasTheLengthThatTheSunGives) {
    const ScratchFolder folder;
    const auto file = folder.write(
        "cone.asc", ascii_grid(60, [](int x, int z) { return std::max(800 - 20 * std::hypot(x, z), 0.0); }));
    for (const double elevation_deg : {6, 15}) {
        const double length_m = 800 / std::tan(glm::radians(elevation_deg));
        const Image picture =
            LandShot(
                fmt::format(
                    "[sky]\nhaze = 0\nsun = {{ elevation = {}, azimuth = 270 }}\n[terrain]\nfile = '{}'\n"
                    "surroundings = 'flat'\ndetail = 0\ncover = 'gray'",
                    elevation_deg, file.string()) +
                land_camera(fmt::format("[{}, 1500, 0]", length_m), -90, 9))
                .frame(200, 21)
                .radiance;
        const double pixel_m = 2 * 1500 * std::tan(glm::radians(4.5)) / 21;
        const float dark = *picture.at(0, 10);
        const float bright = *picture.at(199, 10);
        double shaded_px = 0;
        for (int column = 0; column < 200; ++column) {
            shaded_px += (bright - *picture.at(column, 10)) / (bright - dark);
        }
        ASSERT_GT(bright, 1.3 * dark);
        EXPECT_NEAR(length_m + (shaded_px - 100) * pixel_m, length_m, 0.05 * length_m) << elevation_deg;
    }
}

double mean_relative_change(const Image& before, const Image& after) {
    double change = 0;
    double sum = 0;
    for (std::size_t i = 0; i < before.samples.size(); ++i) {
        change += std::abs(after.samples[i] - before.samples[i]);
        sum += before.samples[i];
    }
    return change / sum;
}

TEST(Land, ASlowApproachHasNoPopAndNoCrack) {
    // Halving the distance takes every part of the picture through a whole change of level.
    LandShot shot(lone_mountain +
                  "[camera]\nkey = [{ time = 0, position = [0, 4200, 2400], heading = 0, pitch = -60 },"
                  "{ time = 1, position = [0, 2300, 1300], heading = 0, pitch = -60 }]");
    constexpr int steps = 150;
    RenderedFrame before = shot.frame(128, 96);
    std::vector<double> changes;
    for (int step = 1; step <= steps; ++step) {
        RenderedFrame frame = shot.frame(128, 96, 1.0 * step / steps);
        ASSERT_EQ(std::ranges::count(frame.id.samples, 1.0F), 128 * 96)
            << "sky shows through at step " << step;
        changes.push_back(mean_relative_change(before.radiance, frame.radiance));
        // A tile that popped would change the level of its pixels by up to 1.
        ASSERT_LT(mean_relative_change(before.level, frame.level), 0.01) << step;
        before = std::move(frame);
    }
    for (std::size_t step = 1; step + 1 < changes.size(); ++step) {
        EXPECT_LT(changes[step], 1.15 * (changes[step - 1] + changes[step + 1]) / 2) << step;
    }
}

TEST(Land, AFrameDoesNotDependOnThoseBeforeIt) {
    const std::string scene =
        lone_mountain +
        "forest = 0.6\n[camera]\nmode = 'orbit'\ndistance = 2600\npitch = -20\n[output]\nduration = 10";
    LandShot travelled(scene);
    for (const double time_s : {9, 6, 4}) {
        travelled.frame(96, 54, time_s);
    }
    const Image in_sequence = travelled.frame(96, 54, 1).radiance;
    EXPECT_EQ(in_sequence.samples, LandShot(scene).frame(96, 54, 1).radiance.samples);
}

TEST(Land, FarFromTheOriginThePictureIsAsSteady) {
    // A float there moves in steps of 3 cm, so a camera that used one would stand still and then jump.
    LandShot shot("[sky]\nsun = { elevation = 40 }\n[terrain]\nsource = 'flat'\n[camera]\n"
                  "key = [{ time = 0, position = [500000, 3, 0], heading = 0, pitch = -90 }, { time = 1, "
                  "position = [500000.04, 3, 0], heading = 0, pitch = -90 }]");
    std::vector<double> changes(8);
    for (int step = 0; step < 8; ++step) {
        changes[step] = mean_relative_change(shot.frame(64, 64, step / 8.0).radiance,
                                             shot.frame(64, 64, (step + 1) / 8.0).radiance);
    }
    EXPECT_GT(std::ranges::min(changes), 0.85 * std::ranges::max(changes));
}

TEST(Land, ASilhouetteHasTheCoverThatManySamplesGive) {
    LandShot shot(lone_mountain + land_camera("[0, 200, 5000]", 8, 30));
    const Image one = shot.frame(160, 90).matte;
    const Image many = shot.frame(160, 90, 0, 32).matte;
    double error = 0;
    int edge_pixels = 0;
    for (std::size_t i = 0; i < one.samples.size(); ++i) {
        error += std::abs(one.samples[i] - many.samples[i]);
        edge_pixels += many.samples[i] > 0 && many.samples[i] < 1 ? 1 : 0;
    }
    // With no smoothing it is 0.25.
    ASSERT_GT(edge_pixels, 100);
    EXPECT_LT(error / edge_pixels, 0.09);
}

/// The mean radiance of the same 800 m of ground, from straight above.
glm::dvec3 district_radiance(const std::string& terrain, double height_m, int size_px) {
    const double fov_deg = glm::degrees(2 * std::atan(400 / height_m));
    const Image picture =
        LandShot("[sky]\nhaze = 0\nsun = { elevation = 45 }\n[terrain]\nsource = 'flat'\n" + terrain +
                 land_camera(fmt::format("[900, {}, 700]", height_m), -90, fov_deg))
            .frame(size_px, size_px)
            .radiance;
    glm::dvec3 sum(0);
    for (std::size_t i = 0; i < picture.samples.size(); ++i) {
        sum[static_cast<int>(i % 3)] += picture.samples[i] / static_cast<double>(picture.pixel_count());
    }
    return sum;
}

TEST(Land, TreesHideTheCloudsBehindThemAndCloudsHideTheTreesBelow) {
    const std::string overcast =
        "[sky]\nclouds = 1\ncloud_base = 300\ncloud_thickness = 500\nsun = { elevation = 50, azimuth = 180 "
        "}\n[terrain]\nsource = 'flat'\nheight = 20\nforest = 1\nconifers = 1";
    const RenderedFrame below = LandShot(overcast + land_camera("[0, 32, 0]", 25, 45)).frame(160, 90);
    std::array<double, 4> light{};
    std::array<int, 4> pixels{};
    for (std::size_t i = 0; i < below.id.samples.size(); ++i) {
        const auto id = static_cast<std::size_t>(below.id.samples[i]);
        light.at(id) += below.radiance.samples[3 * i + 1];
        ++pixels.at(id);
    }
    ASSERT_GT(std::min(pixels[0], pixels[3]), 300);
    EXPECT_LT(light[3] / pixels[3], 0.2 * light[0] / pixels[0]);

    const RenderedFrame above = LandShot(overcast + land_camera("[0, 900, 0]", -90, 6)).frame(160, 160);
    ASSERT_GT(std::ranges::count(above.id.samples, 3), 300);
    EXPECT_GT(std::ranges::min(above.radiance.samples), 0.4 * std::ranges::max(above.radiance.samples));
}

TEST(Land, ADistrictKeepsItsColourFromOneKilometreToTen) {
    const std::array<std::string, 3> districts{"farmland = 1", "forest = 1", "forest = 0.5\nfarmland = 0.8"};
    std::array<glm::dvec3, 3> ratios{};
    for (const double height_m : {1000, 10'000}) {
        // Black ground and grey ground show what the air adds and takes.
        const glm::dvec3 black = district_radiance("layers.grass.color = [0, 0, 0]", height_m, 32);
        const glm::dvec3 grey = district_radiance("layers.grass.color = [0.1, 0.1, 0.1]", height_m, 32);
        for (std::size_t i = 0; i < districts.size(); ++i) {
            // With the pixels of a frame 720 high.
            const glm::dvec3 colour =
                (district_radiance(districts[i], height_m, static_cast<int>(696'000 / height_m)) - black) /
                (grey - black);
            ratios[i] = height_m == 1000 ? colour : colour / ratios[i];
        }
    }
    for (const glm::dvec3& ratio : ratios) {
        fmt::print("{:.3f} {:.3f} {:.3f}\n", ratio.r, ratio.g, ratio.b);
        EXPECT_TRUE(glm::all(glm::lessThan(glm::abs(ratio - 1.0), glm::dvec3(0.03))));
    }
}

struct DemWindow {
    const char* file;
    glm::ivec2 corner;
};

class RealDem : public ::testing::TestWithParam<DemWindow> {};

/// The rows of three numbers that a shell command prints.
std::vector<glm::dvec3> gdal_rows(const std::string& command, const std::filesystem::path& file) {
    const ProgramRun run = run_tool({"sh", "-c", command, file.string()});
    EXPECT_EQ(run.exit_code, 0) << run;
    std::istringstream text(run.output);
    std::vector<glm::dvec3> rows;
    for (glm::dvec3 row; text >> row.x >> row.y >> row.z;) {
        rows.push_back(row);
    }
    return rows;
}

TEST_P(RealDem, TheDepthChannelGivesGdalsHeights) {
    SKIP_WITHOUT_SHARED_DATA();
    constexpr int across = 48;
    constexpr int size_px = 400;
    const auto file = shared_file("data/dem") / GetParam().file;
    const std::string dump =
        fmt::format(R"(gdal_translate -q -of XYZ -srcwin {0} {1} {2} {2} "$0" /vsistdout/)",
                    GetParam().corner.x, GetParam().corner.y, across);
    const bool has_projection = file.extension() != ".asc";
    const auto samples = gdal_rows(
        has_projection
            ? dump +
                  R"x( | gdaltransform -s_srs "$(gdalsrsinfo -o wkt1 "$0" | tr -d '\n')" -t_srs "+proj=longlat +ellps=WGS84")x"
            : dump,
        file);
    ASSERT_EQ(samples.size(), across * across);
    const glm::dvec3 middle = samples[across * (across + 1) / 2];
    const auto place = [](const glm::dvec3& sample) { return GeoPoint{sample.y, sample.x}; };
    const double height_m = 6 * glm::length(world_from_geo(place(middle), place(samples.front())));
    LandShot shot(fmt::format("[terrain]\nfile = '{}'\ndetail = 0", file.string()) +
                  land_camera(fmt::format("{{ lat = {}, lon = {}, agl = {} }}", middle.y, middle.x, height_m),
                              -90, 18));
    const Image depth_m = shot.frame(size_px, size_px).depth_m;
    const CameraState camera = shot.world.at(0).camera;
    int count = 0;
    int close = 0;
    for (int i = across; i < across * (across - 1); ++i) {
        std::vector<double> near_m;
        for (int j = 0; j < 9 && i % across > 0 && i % across < across - 1; ++j) {
            near_m.push_back(samples[i + (j / 3 - 1) * across + j % 3 - 1].z);
        }
        if (near_m.empty() || !std::ranges::all_of(near_m, [](double m) { return std::abs(m) < 9000; })) {
            continue;
        }
        const glm::dvec2 xz_m = world_from_geo(shot.world.ground().origin(), place(samples[i]));
        const glm::dvec3 seen_m = tangent_offset_m(camera.pose.position_m, {xz_m.x, samples[i].z, xz_m.y}) *
                                  camera.pose.tangent_from_body;
        const glm::ivec2 pixel(
            size_px / 2.0 *
            (1.0 + glm::dvec2(-seen_m.x, seen_m.y) / (seen_m.z * std::tan(glm::radians(9.0)))));
        ++count;
        close += std::abs(*depth_m.at(pixel.x, pixel.y) + seen_m.z) <=
                         1 + 0.1 * (std::ranges::max(near_m) - std::ranges::min(near_m))
                     ? 1
                     : 0;
    }
    fmt::print("{} of {} within the bound\n", close, count);
    ASSERT_GT(count, 1000);
    EXPECT_GE(close, 0.95 * count);
}

INSTANTIATE_TEST_SUITE_P(
    Shared, RealDem,
    ::testing::Values(DemWindow{"N42E001.hgt", {600, 600}}, DemWindow{"N43E007.hgt", {300, 100}},
                      DemWindow{"bigtujunga_utm.tif", {900, 200}},
                      DemWindow{"exploradores_cog.tif", {250, 250}},
                      DemWindow{"exploradores_utm_f32.tif", {300, 200}},
                      DemWindow{"front_range_srtm.asc", {60, 40}}, DemWindow{"fuji_1arcsec.tif", {830, 690}},
                      DemWindow{"new_zealand_1km_f32.tif", {330, 1060}},
                      DemWindow{"oetztal_srtm.tif", {200, 250}}, DemWindow{"olinda_dem_utm.tif", {20, 20}}),
    [](const auto& named) { return std::filesystem::path(named.param.file).stem().string(); });

} // namespace
} // namespace flyover::testing
