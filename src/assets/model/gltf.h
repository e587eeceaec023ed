#pragma once

#include "assets/model/model.h"
#include "assets/model/model_folder.h"

#include <glm/mat3x2.hpp>
#include <nlohmann/json.hpp>

#include <map>

namespace flyover {

/// The textures of a material.
enum class TextureSlot { color, metal_roughness, normal, glow };

/// How a material lays an image on a mesh.
struct GltfTexture {
    /// None where it is only in a format of some extension that we do not know.
    std::optional<std::size_t> image;
    std::array<TextureWrap, 2> wrap{};
    /// Which TEXCOORD it reads, and KHR_texture_transform's change to that.
    unsigned uv_set = 0;
    glm::mat3x2 uv_transform{1};
};

/// A glTF or GLB file. assimp reads its nodes, meshes and factors, but misreads quantised vertices and
/// differs from version to version on textures, so it is given floats and no textures.
class GltfFile {
public:
    /// Throws an InputError unless it is valid.
    GltfFile(std::string_view bytes, bool is_binary, const ModelFolder& folder);

    /// The JSON under `name`, and the buffers that have no file. Each material is named by its index.
    std::map<std::string, std::string> files_for_assimp(const std::string& name);

    std::optional<GltfTexture> texture(std::size_t material, TextureSlot slot) const;
    /// For messages.
    std::string image_name(std::size_t image) const;
    /// Throws an InputError if they are missing.
    std::string image_bytes(std::size_t image) const;

private:
    void gather_textures();
    void make_vertices_floats();
    /// Appends the accessor's values to `floats_`, and points it at them.
    void convert_accessor(nlohmann::json& accessor);
    std::string_view buffer_view(std::size_t index) const;

    const ModelFolder& folder_;
    nlohmann::json json_;
    mutable std::map<std::size_t, std::string> buffers_;
    std::string floats_;
    std::map<std::pair<std::size_t, TextureSlot>, GltfTexture> textures_;
};

} // namespace flyover
