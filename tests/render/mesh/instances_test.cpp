#include "render/mesh/set.h"

#include <algorithm>
#include <numeric>

namespace flyover::mesh_test {
namespace {

double covered_px(const RenderedFrame& frame) {
    return std::accumulate(frame.matte.samples.begin(), frame.matte.samples.end(), 0.0);
}

/// The field of view at which 33 pixels are this wide, 20 m away.
double fov_spanning_deg(double width_m) {
    return glm::degrees(2 * std::atan(width_m / 40));
}

TEST(MeshInstances, ChannelsGiveDepthNormalAndIds) {
    const RenderedFrame frame = Set(camera_facing_north(40) + R"(
        [aircraft]
        model = 'box'
        position = [0, 100, 0]
        [[object]]
        model = 'box'
        position = [-5, 100, 0]
        [[object]]
        model = 'box'
        position = [5, 100, 0])",
                                    uniform_sky)
                                    .render();
    EXPECT_EQ(glm::vec3(*frame.id.at(5, 16), *frame.id.at(16, 16), *frame.id.at(27, 16)), glm::vec3(5, 4, 6));
    EXPECT_NEAR(*frame.depth_m.at(16, 16), 19, 0.001);
    EXPECT_NEAR(frame.normal.at(16, 16)[2], 1, 0.001);
}

TEST(MeshInstances, AWireAFifthOfAPixelWideIsUnbrokenAndKeepsItsArea) {
    Set set(camera_facing_north(fov_spanning_deg(3.3)) + R"(
        [[object]]
        model = 'box'
        scale = [0.01, 1.8, 0.01]
        roll = 12
        key = [{ time = 0, position = [0, 100, 0] }, { time = 4, position = [0.1, 100, 0] }])",
            uniform_sky);
    const double width_px = 0.2 / std::cos(glm::radians(12.0));
    double mean_area_px = 0;
    for (const double time_s : {0, 1, 2, 3}) {
        const RenderedFrame frame = set.render(time_s);
        mean_area_px += covered_px(frame) / 4;
        for (int y = 0; y < 33; ++y) {
            EXPECT_NEAR(std::accumulate(frame.matte.at(0, y), frame.matte.at(0, y) + 33, 0.0), width_px,
                        0.05);
        }
    }
    EXPECT_NEAR(mean_area_px, 33 * width_px, 0.2);
}

/// The camera looks straight down from 20 m on the origin, a metre to a pixel, with north up. The sun is in
/// the east, and a box 4 m up casts its shadow from 2 to 6 m west.
std::string shadow_scene(const std::string& floor) {
    return fmt::format(R"(
        sky.sun = {{ elevation = 45, azimuth = 90 }}
        camera.key = [{{ position = {{ x = 0, z = 0, agl = 20 }}, heading = 0, pitch = -90, fov = {} }}]
        [[object]]
        model = 'box'
        position = {{ x = 0, z = 0, agl = 4 }}
        {})",
                       fov_spanning_deg(33), floor);
}

void expect_shadow_to_the_west(const RenderedFrame& frame) {
    const double sunlit = light_at(frame, 16 + 4, 16).g;
    EXPECT_LT(light_at(frame, 16 - 4, 16).g, 0.4 * sunlit);
    EXPECT_GT(light_at(frame, 16 - 4, 16).g, 0.05 * sunlit);
    EXPECT_GT(light_at(frame, 16 - 8, 16).g, 0.75 * sunlit);
    EXPECT_GT(light_at(frame, 16 - 4, 16 + 3).g, 0.75 * sunlit);
}

TEST(MeshInstances, MeshesShadowEachOther) {
    expect_shadow_to_the_west(
        Set(shadow_scene("[[object]]\nmodel = 'plane'\nscale = 12\nmaterial.type = 'matte'")).render());
}

TEST(MeshInstances, MeshesShadowTheLand) {
    expect_shadow_to_the_west(Set(shadow_scene("[terrain]\nsource = 'flat'\ncover = 'grey'")).render());
}

TEST(MeshInstances, ABallHidesItsFormFactorOfTheSkyFromTheFloor) {
    // A dark floor bounces no light, and from close by the air adds none.
    const RenderedFrame frame = Set(fmt::format(R"(
        camera.key = [{{ position = [0.2, 1, 0], heading = 0, pitch = -90, fov = {} }}]
        object = [{{ model = 'sphere', scale = 0.1, position = [0, 0.15, 0] }},
                  {{ model = 'plane', scale = 0.45, material = {{ type = 'matte', color = [0.01, 0.01, 0.01] }} }}])",
                                                fov_spanning_deg(8)),
                                    uniform_sky)
                                    .render();
    EXPECT_NEAR(light_at_centre(frame).g / 0.01, 1 - (3.0 / 5) * std::pow(2.0 / 5, 2), 0.005);
}

TEST(MeshInstances, AFarBlackWallFadesIntoTheSkyBesideIt) {
    const auto share_of_sky = [](double distance_m) {
        const RenderedFrame frame =
            Set(camera_facing_north(4) + fmt::format(R"(
            [sky]
            haze = 10
            sun = {{ elevation = 45, azimuth = 90 }}
            [[object]]
            model = 'sphere'
            material = {{ type = 'matte', color = [0, 0, 0] }}
            position = [0, {}, {}]
            scale = {})",
                                                     100 + distance_m * 0.01, -distance_m, distance_m / 50))
                .render();
        return light_at(frame, 16, 13).g / light_at(frame, 1, 13).g;
    };
    EXPECT_LT(share_of_sky(30), 0.02);
    EXPECT_GT(share_of_sky(30'000), 0.8);
}

std::string two_blades_at(double rate_deg_s) {
    return camera_facing_north(fov_spanning_deg(3.3)) + fmt::format(R"(
        [[object]]
        position = [0, 100, 0]
        part = [{{ file = 'blades.obj', spin.rate = {} }}])",
                                                                    rate_deg_s);
}

const std::map<std::string, std::string> blades_file{
    {"blades.obj", "v 0 0 0\nv -0.3 1.5 0\nv 0.3 1.5 0\nv 0.3 -1.5 0\nv -0.3 -1.5 0\nf 1 2 3\nf 1 4 5\n"}};

TEST(MeshInstances, SlowBladesTurnClockwise) {
    const RenderedFrame frame = Set(two_blades_at(45), uniform_sky, blades_file).render(1);
    EXPECT_EQ(*frame.matte.at(16 + 8, 16 - 8), 1);
    EXPECT_EQ(*frame.matte.at(16 - 8, 16 - 8), 0);
}

TEST(MeshInstances, FastBladesBecomeASteadyDiscOfTheSameCover) {
    // A quarter turn a frame, which unblurred would flicker between upright and level.
    Set set(two_blades_at(90 * 30), uniform_sky, blades_file);
    const double solidity = 4 * std::atan(0.2) / glm::two_pi<double>();
    for (const double time_s : {0.0, 1.0 / 30}) {
        const RenderedFrame frame = set.render(time_s);
        for (const glm::ivec2 pixel : {glm::ivec2(16, 6), glm::ivec2(26, 16), glm::ivec2(9, 23)}) {
            EXPECT_NEAR(*frame.matte.at(pixel.x, pixel.y), solidity, 0.015);
        }
    }
}

TEST(MeshInstances, EveryRealModelRendersInFiniteLight) {
    SKIP_WITHOUT_SHARED_DATA();
    const std::vector<std::vector<std::string>> models{
        {"Cesium_Air.glb"},  {"c172/C172_r2.gltf"}, {"cessna/fuselage.obj", "cessna/propellor.obj"},
        {"cornell_box.obj"}, {"falcon/falcon.obj"}, {"teapot.obj"}};
    for (const std::vector<std::string>& files : models) {
        std::string text = camera_facing_north(70) +
                           "[aircraft]\nwingspan = 6\nposition = [0, 100, 0]\nheading = 60\nroll = 40\n";
        for (const std::string& file : files) {
            text += fmt::format("[[aircraft.part]]\nfile = '{}'\n",
                                testing::shared_file("data/model/" + file).string());
        }
        const RenderedFrame frame = Set(text, uniform_sky).render(0, 65);
        EXPECT_GT(std::ranges::count(frame.id.samples, 4), 10) << text;
        EXPECT_LT(std::ranges::min(frame.radiance.samples), 0.9) << text;
        EXPECT_EQ(frame.non_finite_pixels, 0) << text;
    }
}

TEST(MeshInstances, TheCockpitCameraSeesOutThroughTheWindscreen) {
    const RenderedFrame frame = Set(R"(
        camera.mode = 'cockpit'
        flight.key = [{ time = 0, position = [0, 500, 0] }, { time = 2, position = [0, 500, -100] }]
        [aircraft])",
                                    uniform_sky)
                                    .render(1);
    EXPECT_GT(light_at(frame, 16, 10).g, 0.6);
    EXPECT_LT(light_at(frame, 16, 31).g, 0.2);
}

} // namespace
} // namespace flyover::mesh_test
