#include "image/png_writer.h"
#include "render/mesh/set.h"

#include <algorithm>

namespace flyover::mesh_test {
namespace {

constexpr std::array<double, 10> incidences_deg{0, 10, 20, 30, 40, 50, 60, 70, 80, 85};

std::string ball_of(const std::string& material, const std::string& more = "") {
    return fmt::format("[[object]]\nmodel = 'sphere'\nposition = [0, 100, 0]\nmaterial = {{ {} }}\n{}\n",
                       material, more);
}

/// A sheet that faces the camera, and by second N has leant back to the Nth incidence.
std::string leaning_sheet_of(const std::string& material) {
    std::string text = camera_facing_north(1) +
                       "[[object]]\nmodel = 'plane'\nscale = 4\nposition = [0, 100, 0]\n" +
                       fmt::format("material = {{ {} }}\n", material);
    for (std::size_t index = 0; index < incidences_deg.size(); ++index) {
        text += fmt::format("[[object.key]]\ntime = {}\npitch = {}\n", index, 90 - incidences_deg[index]);
    }
    return text;
}

glm::dvec3 sky_of_elevations(const glm::dvec3& direction) {
    return glm::dvec3(100 + glm::degrees(std::asin(direction.y)));
}

glm::dvec3 sky_of_directions(const glm::dvec3& direction) {
    return direction + 2.0;
}

TEST(MeshMaterials, MirrorAndGlassSpheresVanishUnderAUniformMap) {
    for (const char* material : {"type = 'mirror'", "type = 'glass'", "type = 'glass', thin = true",
                                 "type = 'glass', ior = 2.4, dispersion = 0.05, solid = true",
                                 "type = 'matte', color = [1, 1, 1]"}) {
        const RenderedFrame frame = Set(camera_facing_north(7) + ball_of(material), uniform_sky).render();
        ASSERT_EQ(*frame.id.at(16, 16), 5) << material;
        ASSERT_EQ(*frame.id.at(0, 0), 0);
        EXPECT_NEAR(std::ranges::min(frame.radiance.samples), 1, 0.002) << material;
        EXPECT_NEAR(std::ranges::max(frame.radiance.samples), 1, 0.002) << material;
    }
}

TEST(MeshMaterials, ReflectanceFollowsSchlickFrom0To85Degrees) {
    for (const double ior : {1.33, 2.4}) {
        // Black glass passes nothing, so under a map of 1 a pixel is the reflectance.
        Set set(leaning_sheet_of(fmt::format("type = 'glass', color = [0, 0, 0], ior = {}", ior)),
                uniform_sky);
        const double facing = std::pow((ior - 1) / (ior + 1), 2);
        for (int index = 0; index < std::ssize(incidences_deg); ++index) {
            const double schlick =
                facing + (1 - facing) * std::pow(1 - std::cos(glm::radians(incidences_deg[index])), 5);
            EXPECT_NEAR(light_at_centre(set.render(index)).g, schlick, 0.001) << incidences_deg[index];
        }
    }
}

TEST(MeshMaterials, RefractionFollowsSnellForEachColor) {
    Set set(leaning_sheet_of("type = 'glass', ior = 1.5, dispersion = 0.1, fresnel = false"),
            sky_of_elevations);
    for (int index = 0; index < std::ssize(incidences_deg); ++index) {
        const glm::dvec3 elevations_deg = light_at_centre(set.render(index)) - 100.0;
        const double sine = std::sin(glm::radians(incidences_deg[index]));
        for (int channel = 0; channel < 3; ++channel) {
            EXPECT_NEAR(incidences_deg[index] + elevations_deg[channel],
                        glm::degrees(std::asin(sine / (1.4 + 0.1 * channel))), 0.1);
        }
    }
}

TEST(MeshMaterials, ReflectionsAreFixedToTheWorld) {
    const std::vector<glm::dvec3> eyes_m{{0, 0, 20}, {16, 12, 0}, {-12, -9, -12}};
    std::string text = ball_of("type = 'mirror'", "heading = 40\nroll = 25");
    for (int index = 0; index < std::ssize(eyes_m); ++index) {
        text += fmt::format(
            "[[camera.key]]\ntime = {}\nposition = [{}, {}, {}]\nlook_at = [0, 100, 0]\nroll = {}\nfov = 2\n",
            index, eyes_m[index].x, 100 + eyes_m[index].y, eyes_m[index].z, 50 * index);
    }
    Set set(text, sky_of_directions);
    for (int index = 0; index < std::ssize(eyes_m); ++index) {
        EXPECT_LT(glm::distance(light_at_centre(set.render(index)) - 2.0, glm::normalize(eyes_m[index])),
                  0.02);
    }
}

TEST(MeshMaterials, ADynamicMirrorShowsObjectsWhereTheyAreAsTheyMove) {
    const auto lamp = [](const char* glow, const char* place) {
        return fmt::format("[[object]]\nmodel = 'sphere'\nscale = 12\n"
                           "material = {{ type = 'matte', color = [0, 0, 0], glow = {} }}\n{}\n",
                           glow, place);
    };
    const std::string lamps =
        lamp("[1, 0, 0]",
             "key = [{ time = 0, position = [30, 100, 0] }, { time = 1, position = [-30, 100, 0] }]") +
        lamp("[0, 1, 0]", "position = [0, 130, 0]") + lamp("[0, 0, 1]", "position = [0, 100, 40]");
    // The ball is 20 pixels in radius, and shows what is beside it 45 degrees from its middle.
    const std::string camera = camera_facing_north(glm::degrees(2 * std::atan(0.05 * 22.5 / 20)));
    Set live(camera + ball_of("type = 'mirror'", "reflections = 'dynamic'") + lamps, uniform_sky);
    const RenderedFrame before = live.render(0, 45);
    const RenderedFrame after = live.render(1, 45);
    EXPECT_LT(glm::distance(light_at(before, 22 + 14, 22), {1, 0, 0}), 0.1);
    EXPECT_LT(glm::distance(light_at(before, 22 - 14, 22), {1, 1, 1}), 0.1);
    EXPECT_LT(glm::distance(light_at(after, 22 - 14, 22), {1, 0, 0}), 0.1);
    EXPECT_LT(glm::distance(light_at(after, 22, 22 - 14), {0, 1, 0}), 0.1);
    EXPECT_LT(glm::distance(light_at(after, 22, 22), {0, 0, 1}), 0.1);
    EXPECT_EQ(live.render(0, 45).radiance.samples, before.radiance.samples);
}

TEST(MeshMaterials, MatteAndMetalReflectTheirColors) {
    for (const char* finish : {"type = 'matte'", "type = 'pbr', metallic = 1, roughness = 0"}) {
        Set set(camera_facing_north(7) + ball_of(fmt::format("{}, color = [0.8, 0.4, 0.1]", finish)),
                uniform_sky);
        EXPECT_LT(glm::distance(light_at_centre(set.render()), {0.8, 0.4, 0.1}), 0.01) << finish;
    }
}

TEST(MeshMaterials, ATextureIsUprightAndAveragesInLinearLight) {
    // A chequer of single texels, with a red top left quarter.
    Picture picture(256, 256);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const bool is_red = x < 128 && y < 128;
            std::fill_n(picture.row(y) + 3 * x, is_red ? 1 : 3, is_red || (x + y) % 2 == 0 ? 255 : 0);
        }
    }
    Set set(
        camera_facing_north(6) + "[[object]]\nmodel = 'card.obj'\nposition = [0, 100, 0]\n"
                                 "material = { type = 'matte', texture = 'card.png' }",
        uniform_sky,
        {{"card.png", encode_png(picture)},
         {"card.obj",
          "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"}});
    const RenderedFrame frame = set.render();
    EXPECT_LT(glm::distance(light_at(frame, 8, 8), {1, 0, 0}), 0.02);
    for (const glm::ivec2 pixel : {glm::ivec2(24, 8), glm::ivec2(8, 24), glm::ivec2(23, 24)}) {
        EXPECT_LT(glm::distance(light_at(frame, pixel.x, pixel.y), glm::dvec3(0.5)), 0.03);
    }
}

} // namespace
} // namespace flyover::mesh_test
