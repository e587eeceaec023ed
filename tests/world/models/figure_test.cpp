#include "core/error.h"
#include "scene/scene.h"
#include "support/places.h"
#include "world/land/ground.h"
#include "world/models/ambient_occlusion.h"
#include "world/models/instances.h"
#include "world/models/spin_blur.h"
#include "world/motion/course.h"

#include <gmock/gmock.h>

namespace flyover::figure_test {
namespace {

using ::testing::HasSubstr;
using testing::ScratchFolder;

/// A dart along +X with +Z up, two units wide, whose fin stands one unit high and whose three blades are
/// centred on (3, 0, 0.5).
constexpr std::string_view dart_obj = R"(o body
v 2 0 0
v -1 1 0
v -1 -1 0
v -1 0 1
f 1 2 3
f 1 4 3
o fan
v 3 0 1.5
v 3 0.8660254 0
v 3 -0.8660254 0
f 5 6 7
)";

std::vector<Instance> instances_of(const std::string& text, const std::filesystem::path& folder = ".") {
    const Scene scene = parse_scene("version = 1\ncamera.mode = 'orbit'\n" + text, folder / "scene.toml");
    return read_scene_models(scene, Ground(scene), {}).instances;
}

Figure dart(const std::string& keys) {
    const ScratchFolder folder;
    folder.write("dart.obj", dart_obj);
    return instances_of("[aircraft]\nmodel = 'dart.obj'\nforward = '+x'\nup = '+z'\n" + keys, folder.path())
        .at(0)
        .figure;
}

Box box_of(const Piece& piece, const glm::dmat4& moved = glm::dmat4(1)) {
    Box box;
    for (const Mesh& mesh : piece.meshes) {
        for (const MeshVertex& vertex : mesh.vertices) {
            box.include(moved * glm::dvec4(vertex.position, 1));
        }
    }
    return box;
}

MATCHER_P(IsAt, point, "") {
    *result_listener << "it is at " << arg.x << ", " << arg.y << ", " << arg.z;
    return glm::distance(arg, point) < 1e-4;
}

/// It turns in its own plane, which faces forward, and a turn brings another blade to each blade's place.
void expect_true_running(const Piece& propeller, int blade_count) {
    ASSERT_TRUE(propeller.spin);
    EXPECT_GT(std::abs(propeller.spin->axis.z), 0.999);
    const Box rest = box_of(propeller);
    const glm::dvec3 size_m = rest.most - rest.least;
    const double diameter_m = std::max(size_m.x, size_m.y);
    EXPECT_LT(size_m.z, diameter_m / 2);
    const Box turned =
        box_of(propeller, propeller.spin->at(360.0 / blade_count / propeller.spin->rate_deg_s));
    EXPECT_LT(glm::distance(rest.least, turned.least) + glm::distance(rest.most, turned.most),
              0.02 * diameter_m);
}

TEST(Figure, ForwardUpAndWingspanPlaceAModel) {
    const Box box = box_of(dart("wingspan = 10").pieces.at(0));
    EXPECT_THAT(box.least, IsAt(glm::dvec3(-5, 0, -15)));
    EXPECT_THAT(box.most, IsAt(glm::dvec3(5, 7.5, 5)));
}

TEST(Figure, APartSpinsClockwiseAboutItsMiddleAt700DegreesASecond) {
    const Spin spin = dart("part = [{ node = 'fan', spin = {} }]").pieces.at(1).spin.value();
    EXPECT_THAT(spin.centre_m, IsAt(glm::dvec3(0, 0.5, -3)));
    EXPECT_THAT(glm::dvec3(spin.at(90.0 / 700) * glm::dvec4(0, 1.5, -3, 1)), IsAt(glm::dvec3(1, 0.5, -3)));
}

TEST(Figure, ASpinAxisIsThePartsOwnAndMovesWithIt) {
    const Figure figure =
        dart("[[aircraft.part]]\nnode = 'fan'\nrotate = [0, -90, 0]\nscale = 2\ntranslate = [1, 0, 0]\n"
             "spin = { axis = [1, 0, 0] }");
    EXPECT_THAT(figure.pieces.at(1).spin.value().axis, IsAt(glm::dvec3(0, 1, 0)));
    EXPECT_THAT(figure.pieces.at(1).spin.value().centre_m, IsAt(glm::dvec3(0, 6, 0)));
}

TEST(Figure, APartTakesItsOwnMaterialOrIsHidden) {
    const Figure figure =
        dart("material.color = [1, 0, 0]\npart = [{ node = 'fan', material.type = 'mirror' }]");
    EXPECT_EQ(figure.pieces.at(0).meshes.at(0).material.color, glm::vec3(1, 0, 0));
    EXPECT_EQ(figure.pieces.at(0).meshes.at(1).material.type, MaterialType::mirror);
    EXPECT_EQ(box_of(dart("part = [{ node = 'fan', material.opacity = 0 }]").pieces.at(0)).least.z, -2);
}

TEST(Figure, AnUnknownNodeSuggestsTheNearest) {
    EXPECT_THAT(
        [] { dart("part = [{ node = 'fann' }]"); },
        ::testing::ThrowsMessage<InputError>(::testing::AllOf(HasSubstr("scene.toml:7"), HasSubstr("fan'"))));
}

TEST(Figure, ASceneOfTooManyTrianglesIsRefused) {
    std::string objects;
    for (int index = 0; index < 600; ++index) {
        objects += "[[object]]\nmodel = 'light-plane'\n";
    }
    EXPECT_THAT([&] { instances_of(objects); },
                ::testing::ThrowsMessage<InputError>(HasSubstr("5000000 triangles")));
}

TEST(Figure, TheBuiltInPlaneStandsOnItsWheelsAndItsPropellerRunsTrue) {
    const Figure plane = instances_of("[aircraft]").at(0).figure;
    const Box box = box_of(plane.pieces.at(0));
    EXPECT_NEAR(box.least.y, -FlightSettings{}.gear_height_m, 0.002);
    EXPECT_NEAR(box.most.x - box.least.x, 11, 0.01);
    expect_true_running(plane.pieces.at(1), 2);
}

TEST(Figure, TheCessnasSeparatePropellerTurnsAboutItsSpinner) {
    SKIP_WITHOUT_SHARED_DATA();
    const Figure cessna = instances_of("[aircraft]\nmodel = 'fuselage.obj'\nforward = '+x'\n"
                                       "part = [{ file = 'propellor.obj', spin = {} }]",
                                       testing::shared_file("data/model/cessna"))
                              .at(0)
                              .figure;
    // The spinner is on the file's X axis, but the blades were modelled 6 cm above it.
    EXPECT_THAT(cessna.pieces.at(1).spin.value().axis, IsAt(glm::dvec3(0, 0, -1)));
    EXPECT_LT(glm::length(glm::dvec2(cessna.pieces.at(1).spin.value().centre_m)), 0.06);
    EXPECT_LT(cessna.pieces.at(1).spin.value().centre_m.z, 0.8 * box_of(cessna.pieces.at(0)).least.z);
}

TEST(Figure, CesiumAirsTwoPropellersRunTrueOnEitherSide) {
    SKIP_WITHOUT_SHARED_DATA();
    const Figure air = instances_of("[aircraft]\nmodel = 'Cesium_Air.glb'\n"
                                    "part = [{ node = 'Prop', spin = {} }, { node = 'Prop__2_', spin = {} }]",
                                    testing::shared_file("data/model"))
                           .at(0)
                           .figure;
    expect_true_running(air.pieces.at(1), 4);
    expect_true_running(air.pieces.at(2), 4);
    EXPECT_LT(air.pieces.at(1).spin.value().centre_m.x * air.pieces.at(2).spin.value().centre_m.x, 0);
}

TEST(Figure, AmbientOcclusionUnderARoofIsOneLessItsFormFactor) {
    const ScratchFolder folder;
    folder.write(
        "porch.obj",
        "v -1 1 -1\nv 1 1 -1\nv 1 1 1\nv -1 1 1\nf 4 3 2 1\nv 0 0 0\nv 0 0 .01\nv .01 0 0\nf 5 6 7\n");
    const Figure porch = instances_of("[[object]]\nmodel = 'porch.obj'", folder.path()).at(0).figure;
    const double form_factor = 4 / std::numbers::pi * std::sqrt(0.5) * std::atan(std::sqrt(0.5));
    for (const MeshVertex& vertex : porch.pieces.at(0).meshes.at(0).vertices) {
        EXPECT_NEAR(vertex.ambient_occlusion, vertex.position.y > 0 ? 1 : 1 - form_factor, 0.05);
    }
}

TEST(Figure, ASpinIsSmearedByTheShutterUntilItWouldStrobe) {
    EXPECT_DOUBLE_EQ(smear_deg(700, 30, 0.5), 700.0 / 60);
    EXPECT_EQ(smear_deg(-14'400, 30, 0), 360);
    EXPECT_EQ(smear_deg(90 * 24, 24, 0.1), 360);
}

TEST(Figure, TheBuiltInCraftAreLifeSizeAndFaceOutwards) {
    for (const auto& [name, span_m] : {std::pair{"paraglider", 9.7}, {"glider", 15.0}, {"drone", 0.33}}) {
        const Figure figure = instances_of(std::string("aircraft.model = '") + name + "'").at(0).figure;
        const Box box = box_of(figure.pieces.at(0));
        EXPECT_NEAR(box.most.x - box.least.x, span_m, 0.03 * span_m) << name;
        for (const Mesh& mesh : figure.pieces.at(0).meshes) {
            const MeshVertex top =
                std::ranges::max(mesh.vertices, {}, [](const MeshVertex& one) { return one.position.y; });
            EXPECT_GT(top.normal.y, -0.7) << name;
        }
        EXPECT_EQ(figure.pieces.size(), span_m < 1 ? 5 : 1) << name;
    }
}

TEST(Figure, AGltfsNodesMoveAsItsAnimationsSayAndCarryTheirChildren) {
    const ScratchFolder folder;
    // A triangle; two times; two translations; no turn, and a quarter turn about Y.
    const std::array<float, 25> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0,           2, 0,          0,
                                        0, 0, 8, 0, 0, 0, 0, 1, 0, 0.70710678F, 0, 0.70710678F};
    folder.write("arm.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof numbers});
    folder.write("arm.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "lift", "children": [1]}, {"translation": [3, 0, 0], "children": [2]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"},
            {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 68, "componentType": 5126, "count": 2, "type": "VEC4"}],
        "bufferViews": [{"buffer": 0, "byteLength": 100}], "buffers": [{"uri": "arm.bin", "byteLength": 100}],
        "animations": [
            {"name": "rise", "samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
            {"name": "swing", "samplers": [{"input": 1, "output": 3}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}]}]})");
    const auto arm = [&](const std::string& more) {
        return instances_of("[[object]]\nmodel = 'arm.gltf'\nscale = 2\n" + more, folder.path()).at(0).figure;
    };
    const auto tip_m = [](const Figure& figure, double time_s) {
        return glm::dvec3(figure.pieces.back().movement()(time_s) * glm::dvec4(8, 0, 0, 1));
    };
    const Figure both = arm("");
    EXPECT_THAT(tip_m(both, 0), IsAt(glm::dvec3(8, 0, 0)));
    EXPECT_THAT(tip_m(both, 5), IsAt(glm::dvec3(6 + std::sqrt(2), 8, -std::sqrt(2))));
    EXPECT_GE(both.radius_m, glm::distance(tip_m(both, 1.98), both.centre_m));
    EXPECT_THAT(tip_m(arm("animation = 'rise'"), 0.5), IsAt(glm::dvec3(8, 4, 0)));
    EXPECT_EQ(arm("animation = 'none'").pieces.size(), 1);
    EXPECT_THROW(arm("animation = 'raise'"), InputError);
}

} // namespace
} // namespace flyover::figure_test
