#include "assets/sky/panorama.h"
#include "image/exr_writer.h"
#include "render/renderer.h"
#include "render/sky/sky_shot.h"
#include "support/places.h"
#include "world/sky/almanac.h"
#include "world/sky/sky_map.h"
#include "world/world.h"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>
#include <gtest/gtest.h>

#include <numbers>
#include <random>

namespace flyover {
namespace {

/// The light in a square picture, and where its centre lies, in pixels from the middle.
struct LightSpot {
    double illuminance_lx = 0;
    glm::dvec2 centre_px{0};
};

LightSpot light_spot(const Image& picture, double fov_deg) {
    LightSpot spot;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const double luminance = luminance_of(rgb_at(picture, x, y));
            spot.illuminance_lx += luminance;
            spot.centre_px += luminance * (glm::dvec2(x, y) + 0.5 - picture.width / 2.0);
        }
    }
    spot.centre_px /= spot.illuminance_lx;
    spot.illuminance_lx *= std::pow(2 * std::tan(glm::radians(fov_deg) / 2) / picture.height, 2);
    return spot;
}

double mean_sky_luminance(const Image& picture) {
    return light_spot(picture, 90).illuminance_lx / 4 * picture.height / picture.width;
}

TEST(SkyPicture, TheSunIsWhereTheEphemerisSaysAndHasItsLight) {
    // A row of tests/world/sky/sun.csv, lifted 0.009 degrees by refraction. The picture has 50 pixels to a
    // degree.
    const SkyShot shot{
        "sky.haze = 0\nworld = { latitude = 51.4769, longitude = -0.0005, time = 2024-06-21T12:00:00Z }",
        1,
        {61.9656, 179.0616},
        2};
    const LightSpot spot = light_spot(shot.render(100, 100).radiance, 2);
    EXPECT_LT(glm::length(spot.centre_px), 0.25);
    EXPECT_NEAR(spot.illuminance_lx, 110'000, 3000);
}

TEST(SkyPicture, TheSunSetsRedBehindTheCurvedHorizon) {
    // From 3,880 m the horizon is 2 degrees down.
    const auto look = [](double sun_deg) {
        return SkyShot{fmt::format("sky = {{ haze = 0, sun.elevation = {} }}", sun_deg), 3880, {-2, 180}, 2}
            .render(64, 64)
            .radiance;
    };
    const Image half_set = look(-2);
    const glm::vec3 upper = rgb_at(half_set, 32, 28);
    EXPECT_GT(upper.r, 1e6);
    EXPECT_GT(upper.r, 10 * upper.g);
    EXPECT_LT(rgb_at(half_set, 32, 35).r, 1e5);
    EXPECT_LT(std::ranges::max(look(-2.4).samples), 1e5);
}

TEST(SkyPicture, TheHalfMoonIsLitFromTheSunsSide) {
    const std::string world = "world = { latitude = 0, longitude = 0, time = 2024-03-17T20:00:00Z }";
    const Heavens heavens = Almanac(SkyShot{world}.scene(), {0, 0}).at(0);
    const Bearing moon = bearing_of(refracted(heavens.moon.direction, 1));
    const LightSpot spot = light_spot(SkyShot{world, 1, moon, 1}.render(64, 64).radiance, 1);
    const glm::dvec3 right = glm::normalize(glm::cross(heavens.moon.direction, {0, 1, 0}));
    const glm::dvec2 to_sun(glm::dot(heavens.sun.direction, right),
                            glm::dot(heavens.sun.direction, glm::cross(heavens.moon.direction, right)));
    EXPECT_GT(glm::dot(spot.centre_px, glm::normalize(to_sun)), 5);
    EXPECT_NEAR(spot.illuminance_lx / heavens.moon.illuminance_lx, 0.75, 0.25);
}

TEST(SkyPicture, TheZenithHasTheLuminanceOfASeparateImplementation) {
    for (const auto& [sun_deg, expected] : {std::pair{60, 2000}, {30, 1250}, {10, 700}, {0, 160}}) {
        const SkyShot shot{fmt::format("sky = {{ haze = 0, sun.elevation = {} }}", sun_deg), 1, {90, 0}, 2};
        EXPECT_NEAR(mean_sky_luminance(shot.render(8, 8).radiance), expected, 0.15 * expected) << sun_deg;
    }
}

TEST(SkyPicture, FromOrbitTheLimbIsBlueAndSpaceIsBlack) {
    // From 400 km the horizon is 19.79 degrees down, and a degree there is 40 km of height.
    const Image picture =
        SkyShot{"sky.sun.elevation = 50", 400'000, {-19.79, 90}, 10}.render(8, 100).radiance;
    const glm::vec3 limb = rgb_at(picture, 4, 44);
    EXPECT_GT(limb.b, 1000);
    EXPECT_GT(limb.b, 2 * limb.r);
    EXPECT_LT(luminance_of(rgb_at(picture, 4, 10)), 1);
}

TEST(SkyPicture, StarsKeepTheirLightAsTheCameraTurns) {
    std::vector<double> totals_lx;
    for (const double heading_deg : {0.0, 0.03, 0.07, 0.1}) {
        Image picture =
            SkyShot{"world.time = 2024-12-01T23:45:00Z", 10, {50, heading_deg}, 20}.render(128, 128).radiance;
        // Follows one bright star, clear of the edges.
        glm::ivec2 peak(8);
        for (int y = 8; y < 120; ++y) {
            for (int x = 8; x < 120; ++x) {
                peak = picture.at(x, y)[1] > picture.at(peak.x, peak.y)[1] ? glm::ivec2(x, y) : peak;
            }
        }
        double total = 0;
        for (int i = 0; i < 49; ++i) {
            total += picture.at(peak.x + i % 7 - 3, peak.y + i / 7 - 3)[1];
        }
        EXPECT_GT(picture.at(peak.x, peak.y)[1], 5 * picture.at(peak.x + 3, peak.y + 3)[1]);
        totals_lx.push_back(total);
    }
    EXPECT_LT(std::ranges::max(totals_lx) / std::ranges::min(totals_lx), 1.02);
}

/// Straight down from just under the height at which fronts appear, onto 43 km of clouds.
SkyShot clouds_from_above(double cover, const std::string& world = "") {
    return {fmt::format(
                "{}\nsky = {{ clouds = {}, cloud_base = 500, cloud_thickness = 700, sun.elevation = 80 }}",
                world, cover),
            12'900,
            {-90, 0},
            120};
}

TEST(Clouds, CoverTheShareAskedFor) {
    for (const double cover : {0.1, 0.5, 1.0}) {
        const Image picture = clouds_from_above(cover).render(240, 240).radiance;
        double cloudy = 0;
        for (std::size_t pixel = 0; pixel < picture.pixel_count(); ++pixel) {
            cloudy += picture.samples[3 * pixel] > 9000 ? 1 : 0;
        }
        EXPECT_NEAR(cloudy / picture.pixel_count(), cover, cover == 1 ? 0.01 : 0.1);
    }
}

TEST(Clouds, DriftDownwind) {
    const SkyShot shot =
        clouds_from_above(0.4, "world = { wind = { speed = 10, from = 270 }, time_scale = 10 }");
    const Image before = shot.render(120, 120, 0).radiance;
    const Image after = shot.render(120, 120, 6.5).radiance;
    const auto mismatch = [&](int shift_px) {
        double sum = 0;
        for (int y = 20; y < 100; ++y) {
            for (int x = 20; x < 100; ++x) {
                sum += std::abs(*before.at(x, y) - *after.at(x + shift_px, y));
            }
        }
        return sum;
    };
    // 65 s at 16 m/s is 1,040 m, and a pixel is 350 m.
    EXPECT_LT(mismatch(3), 0.5 * mismatch(0));
    EXPECT_LT(mismatch(3), mismatch(2));
    EXPECT_LT(mismatch(3), mismatch(4));
}

TEST(Clouds, OvercastHidesTheSunAndHasAnOvercastSkysLuminance) {
    const Image picture =
        SkyShot{"sky = { clouds = 1, sun.elevation = 50 }", 10, {50, 180}}.render(64, 64).radiance;
    EXPECT_LT(std::ranges::max(picture.samples), 20'000);
    // Published: 10,000 to 25,000 lx at an overcast noon.
    EXPECT_NEAR(mean_sky_luminance(picture) * std::numbers::pi, 17'500, 7500);
}

TEST(Clouds, AFrameDoesNotDependOnThoseBeforeIt) {
    const World world(SkyShot{"sky.clouds = 0.4\nworld.time_scale = 3000\n[water]", 300}.scene());
    const Image alone = Renderer(world, {.device = {"cpu"}}).render({2, 96, 54}).radiance;
    Renderer renderer(world, {.device = {"cpu"}});
    EXPECT_NE(renderer.render({13, 96, 54}).radiance, alone);
    renderer.probe(2, 1.5);
    EXPECT_EQ(renderer.render({2, 96, 54}).radiance, alone);
}

TEST(Clouds, KeepTheirCoverFromOrbit) {
    const Image picture = SkyShot{"sky = { clouds = 0.3, sun.elevation = 80 }", 400'000, {-90, 0}, 120}
                              .render(160, 160)
                              .radiance;
    double cloudy = 0;
    for (std::size_t pixel = 0; pixel < picture.pixel_count(); ++pixel) {
        cloudy += picture.samples[3 * pixel] > 14'000 ? 1 : 0;
    }
    EXPECT_NEAR(cloudy / picture.pixel_count(), 0.3, 0.12);
}

TEST(Clouds, ShadeTheGroundWhereTheyHideTheSunFromIt) {
    // From the ground, the sun's disc is either there or not as the wind carries clouds past.
    const std::string tables =
        "sky = { clouds = 0.5, sun.elevation = 60 }\nworld = { time_scale = 1000, wind.speed = 5 }\n"
        "[[object]]\nmodel = 'plane'\nposition = [0, 9, 0]\nmaterial = { type = 'matte', color = [1, 1, 1] }";
    const auto film = [&](const Bearing& toward) {
        const World world(SkyShot{tables, 10, toward, 2}.scene());
        Renderer renderer(world, {.device = {"cpu"}});
        std::vector<double> means_cd_m2(40);
        for (std::size_t second = 0; second < means_cd_m2.size(); ++second) {
            means_cd_m2[second] = mean_sky_luminance(renderer.render({0.19 * second, 8, 8}).radiance);
        }
        return means_cd_m2;
    };
    const std::vector<double> sun = film({60, 180});
    const std::vector<double> ground = film({-90, 0});
    std::array<std::array<int, 2>, 2> counts{};
    for (std::size_t i = 0; i < sun.size(); ++i) {
        ++counts[sun[i] > 1e7 ? 1 : 0][ground[i] > 22'000 ? 1 : 0];
    }
    EXPECT_GE(counts[0][0], 10);
    EXPECT_GE(counts[1][1], 10);
    EXPECT_LE(counts[0][1] + counts[1][0], 6);
}

std::string map_table(const std::filesystem::path& file, double rotation_deg = 0) {
    return fmt::format("sky = {{ map = '{}', rotation = {} }}", file.string(), rotation_deg);
}

SkyShot all_around(const std::string& tables, double heading_deg) {
    return {tables, 10, {0, heading_deg}, 45, "projection = 'equirect'"};
}

TEST(MapPicture, APanoramaRenderedBackIsItselfAndTurnsClockwise) {
    // Noise shows any blur, and the sun any leak into its neighbours.
    Image panorama(64, 32, 3);
    std::mt19937 engine(1);
    std::ranges::generate(panorama.samples, [&] { return static_cast<float>(engine() % 1000); });
    set_rgb(panorama, 0, 9, glm::vec3(1e9));
    const testing::ScratchFolder folder;
    const auto file = folder.write("map.exr", encode_exr({{&panorama, {"R", "G", "B"}}}));
    for (const double rotation_deg : {0, 70}) {
        EXPECT_EQ(all_around(map_table(file, rotation_deg), 90 + rotation_deg).render(64, 32).radiance,
                  panorama);
    }
}

TEST(MapPicture, BothCamerasSeeEachDirectionOfAMapWhereItBelongs) {
    Image panorama(256, 128, 3);
    for (int y = 0; y < panorama.height; ++y) {
        for (int x = 0; x < panorama.width; ++x) {
            set_rgb(panorama, x, y, 1.0 + panorama_direction(panorama, x + 0.5, y + 0.5));
        }
    }
    const testing::ScratchFolder folder;
    const std::string table =
        map_table(folder.write("map.exr", encode_exr({{&panorama, {"R", "G", "B"}}})), 30);
    const auto expect_shows = [](const Image& picture, int x, int y, const Bearing& in_map) {
        EXPECT_LT(glm::distance(glm::dvec3(rgb_at(picture, x, y)), 1.0 + direction_of(in_map)), 0.005);
    };
    // The middle of the picture is on the map's seam.
    const Image ahead = SkyShot{table, 10, {0, 300}, 90}.render(65, 65).radiance;
    const double edge_deg = glm::degrees(std::atan(64.0 / 65));
    expect_shows(ahead, 32, 32, {0, 270});
    expect_shows(ahead, 64, 32, {0, 270 + edge_deg});
    expect_shows(ahead, 32, 0, {edge_deg, 270});
    expect_shows(all_around(table, 0).render(90, 45).radiance, 67, 7, {60, 60});
}

TEST(SkyPicture, AFrameAllAroundServesAsAMap) {
    const std::string sun = "sky.sun = { elevation = 25, azimuth = 200 }";
    const Image around = all_around(sun, 90).render(512, 256).radiance;
    const testing::ScratchFolder folder;
    const SkyMap map = load_sky_map({{folder.write("around.exr", encode_exr({{&around, {"R", "G", "B"}}}))}});
    ASSERT_TRUE(map.sun);
    EXPECT_LT(glm::distance(glm::dvec3(map.sun->direction), direction_of({25, 200})), glm::radians(0.2));
    const LightSpot direct = light_spot(SkyShot{sun, 10, {25, 200}, 2}.render(32, 32).radiance, 2);
    EXPECT_NEAR(luminance_of(map.sun->illuminance_lx) / direct.illuminance_lx, 1, 0.08);
}

/// The worst relative error of a white sphere's luminance against a direct sum over the map, where it faces
/// the eye.
double white_sphere_error(const std::filesystem::path& file, double heading_deg) {
    const glm::dvec3 centre_m = glm::dvec3(0, 10, 0) + 20.0 * direction_of({0, heading_deg});
    const std::string sphere = fmt::format("\n[[object]]\nmodel = 'sphere'\nposition = [{}, {}, {}]\n"
                                           "material = {{ type = 'matte', color = [1, 1, 1] }}",
                                           centre_m.x, centre_m.y, centre_m.z);
    const RenderedFrame frame = SkyShot{map_table(file) + sphere, 10, {0, heading_deg}, 6}.render(96, 96);
    const Image whole = read_panorama({{file}});
    const Image map = shrink_panorama(whole, std::min(whole.width, 256), std::min(whole.height, 128));
    double worst = 0;
    for (const glm::ivec2 pixel : {glm::ivec2(48, 48), {48, 8}, {48, 87}, {8, 48}, {87, 48}, {70, 25}}) {
        const glm::dvec3 normal = rgb_at(frame.normal, pixel.x, pixel.y);
        double lux = 0;
        for (int y = 0; y < map.height; ++y) {
            for (int x = 0; x < map.width; ++x) {
                lux += luminance_of(rgb_at(map, x, y)) * panorama_pixel_sr(map, y) *
                       std::max(glm::dot(normal, panorama_direction(map, x + 0.5, y + 0.5)), 0.0);
            }
        }
        const double shown = luminance_of(rgb_at(frame.radiance, pixel.x, pixel.y));
        worst = std::max(worst, std::abs(shown * std::numbers::pi / lux - 1));
    }
    return worst;
}

TEST(MapLight, WhiteUnderAUniformMapHasItsLuminance) {
    const Image uniform(64, 32, 3, 3);
    const testing::ScratchFolder folder;
    EXPECT_LT(white_sphere_error(folder.write("even.exr", encode_exr({{&uniform, {"R", "G", "B"}}})), 0),
              0.005);
}

TEST(MapLight, WhiteUnderEachRealMapGetsTheDirectSum) {
    SKIP_WITHOUT_SHARED_DATA();
    for (const auto& entry : std::filesystem::directory_iterator(testing::shared_file("data/env"))) {
        EXPECT_LT(white_sphere_error(entry.path(), 300), 0.05) << entry.path();
    }
}

} // namespace
} // namespace flyover
