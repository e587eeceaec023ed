#include "assets/model/model.h"
#include "core/error.h"
#include "image/png_writer.h"
#include "support/places.h"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

// Triangles made from the specifications of glTF and its extensions.

namespace flyover::gltf_test {
namespace {

using nlohmann::json;

/// Its positions are shorts, of which a sparse accessor replaces the last, and its two sets of texture
/// coordinates are interleaved bytes: the corners (0, 0), (1, 0), (0, 1), and a fifth of those.
json quantised_triangle() {
    return json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "extensionsRequired": ["KHR_mesh_quantization", "KHR_texture_transform"],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}, "material": 1}]}],
    "materials": [{}, {}], "images": [{"uri": "a.png"}], "samplers": [{"wrapS": 33648, "wrapT": 33071}],
    "textures": [{"source": 0}, {"source": 0, "sampler": 0}],
    "buffers": [{"uri": "a.bin", "byteLength": 56}],
    "bufferViews": [{"buffer": 0, "byteLength": 24, "byteStride": 8}, {"buffer": 0, "byteOffset": 24, "byteLength": 24, "byteStride": 8},
                    {"buffer": 0, "byteOffset": 48, "byteLength": 8}],
    "accessors": [{"bufferView": 0, "componentType": 5122, "count": 3, "type": "VEC3", "sparse": {"count": 1,
                   "indices": {"bufferView": 2, "byteOffset": 6, "componentType": 5123}, "values": {"bufferView": 2}}},
                  {"bufferView": 1, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC2"},
                  {"bufferView": 1, "byteOffset": 4, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC2"}]})");
}

Mesh mesh_of(const json& gltf) {
    const std::array<std::int16_t, 28> shorts{0, 0, 0,    0, -300, 0, 0,    0, 9,      9, 9, 0,   0, 0,
                                              0, 0, 0xff, 0, 0x33, 0, -256, 0, 0x3300, 0, 0, 700, 0, 2};
    const testing::ScratchFolder folder;
    folder.write("a.bin", {reinterpret_cast<const char*>(shorts.data()), sizeof shorts});
    folder.write("a.png", encode_png(Picture(4, 2)));
    folder.write("a.webp", "RIFF....WEBP");
    return read_model(folder.write("a.gltf", gltf.dump())).nodes.at(0).meshes.at(0);
}

TEST(Gltf, QuantisedVerticesAreRead) {
    const Mesh mesh = mesh_of(quantised_triangle());
    EXPECT_EQ(mesh.vertices.at(1).position, glm::vec3(-300, 0, 0));
    EXPECT_EQ(mesh.vertices.at(2).position, glm::vec3(0, 700, 0));
    EXPECT_EQ(mesh.vertices.at(2).uv, glm::vec2(0, 1));
}

TEST(Gltf, EachTextureHasItsOwnSetTransformAndWrap) {
    json gltf = quantised_triangle();
    // The colour's is the example of KHR_texture_transform: the lower left quadrant, turned clockwise.
    gltf["materials"][1] =
        json::parse(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions":
        {"KHR_texture_transform": {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5]}}},
        "metallicRoughnessTexture": {"index": 1, "texCoord": 1}}, "normalTexture": {"index": 0},
        "emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 1, "scale": [10, 1]}}}})");
    const Mesh mesh = mesh_of(gltf);
    const MeshVertex& right = mesh.vertices.at(1);
    EXPECT_LT(glm::distance(right.uv, {0, 0.5}), 1e-6);
    EXPECT_LT(glm::distance(mesh.vertices.at(2).uv, {0.5, 1}), 1e-6);
    EXPECT_LT(glm::distance(right.metal_roughness_uv, {0.2, 0}), 1e-6);
    EXPECT_LT(glm::distance(right.normal_uv, {1, 0}), 1e-6);
    EXPECT_LT(glm::distance(right.glow_uv, {2, 0}), 1e-6);
    ASSERT_TRUE(mesh.material.color_texture && mesh.material.metal_roughness_texture);
    EXPECT_THAT(mesh.material.color_texture->wrap, ::testing::Each(TextureWrap::repeat));
    EXPECT_THAT(mesh.material.metal_roughness_texture->wrap,
                ::testing::ElementsAre(TextureWrap::mirror, TextureWrap::clamp));
}

TEST(Gltf, ATextureInAnotherFormatGivesWayToItsFallback) {
    json gltf = quantised_triangle();
    gltf["images"].push_back({{"uri", "a.webp"}});
    gltf["textures"][0]["extensions"]["EXT_texture_webp"]["source"] = 1;
    gltf["materials"][1]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    EXPECT_NE(mesh_of(gltf).material.color_texture, nullptr);
}

TEST(Gltf, AnAccessorPastItsBufferOrTheLimitIsRefused) {
    for (const auto& change :
         std::vector<std::pair<const char*, json>>{{"/accessors/0/count", 4},
                                                   {"/accessors/0/count", 1LL << 40},
                                                   {"/accessors/1/byteOffset", 99},
                                                   {"/accessors/0/sparse/count", 2},
                                                   {"/accessors/1/byteOffset", -0.5},
                                                   {"/accessors/1/componentType", 3.3e72},
                                                   {"/accessors/2/bufferView", 7}}) {
        json gltf = quantised_triangle();
        gltf[json::json_pointer(change.first)] = change.second;
        EXPECT_THROW(mesh_of(gltf), InputError) << change.first;
    }
}

} // namespace
} // namespace flyover::gltf_test
