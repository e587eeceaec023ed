#include "assets/model/read_model.h"

#include "assets/model/materials.h"
#include "assets/model/model_checks.h"
#include "assets/model/normals.h"
#include "assets/model/obj_text.h"
#include "core/error.h"
#include "core/files.h"
#include "core/log.h"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <set>
#include <utility>

namespace flyover {
namespace {

constexpr std::uintmax_t most_model_bytes = 1U << 30U;
constexpr float farthest_vertex = 1e9F;

std::string without_byte_order_mark(std::string text) {
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.erase(0, 3);
    }
    return text;
}

/// Gives assimp the model and the files that it names, and nothing else. The model goes by a plain name, so
/// that no odd character in its real one can matter.
class ModelFileSystem : public Assimp::IOSystem {
public:
    ModelFileSystem(const ModelFolder& folder, bool is_obj, std::map<std::string, std::string> files)
        : folder_(folder), is_obj_(is_obj), files_(std::move(files)) {}

    bool Exists(const char* name) const override { return files_.contains(name) || folder_.read(name); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!files_.contains(name)) {
            std::optional<std::string> bytes = folder_.read(name);
            if (!bytes && is_obj_) {
                bytes = stand_in_for_mtl(name);
            }
            if (!bytes) {
                missing_file = name;
                return nullptr;
            }
            files_[name] = is_obj_ ? tidied_obj_text(without_byte_order_mark(*bytes)) : *bytes;
        }
        const std::string& bytes = files_[name];
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }

    /// The last that was asked for in vain.
    std::string missing_file;

private:
    /// Renaming a model and its MTL together leaves the old name inside it.
    std::string stand_in_for_mtl(const char* name) const {
        const std::filesystem::path& model = folder_.model_file();
        if (std::optional<std::string> bytes = folder_.read(model.stem().string() + ".mtl")) {
            return *bytes;
        }
        warn("{}: the material file '{}' was not found; put it beside the model. Its materials are drawn "
             "plain",
             model.string(), name);
        return "";
    }

    const ModelFolder& folder_;
    bool is_obj_;
    std::map<std::string, std::string> files_;
};

glm::vec2 texture_place(const aiMesh& source, unsigned vertex, const GltfTexture& mapping) {
    const unsigned set = source.HasTextureCoords(mapping.uv_set) ? mapping.uv_set : 0;
    if (!source.HasTextureCoords(set)) {
        return glm::vec2(0);
    }
    const aiVector3D& stored = source.mTextureCoords[set][vertex];
    return mapping.uv_transform * glm::vec3(stored.x, 1 - stored.y, 1);
}

Mesh convert_mesh(const aiMesh& source, const MappedMaterial& material, const std::string& name) {
    Mesh mesh{.material = material.material};
    for (unsigned index = 0; index < source.mNumVertices; ++index) {
        MeshVertex& vertex = mesh.vertices.emplace_back();
        vertex.position = glm::make_vec3(&source.mVertices[index].x);
        if (!glm::all(glm::lessThan(glm::abs(vertex.position), glm::vec3(farthest_vertex)))) {
            throw InputError("{}: a vertex is not a number, or is over {} from the origin; export it again",
                             name, farthest_vertex);
        }
        if (source.HasNormals()) {
            vertex.normal = glm::make_vec3(&source.mNormals[index].x);
        }
        vertex.uv = texture_place(source, index, material.mappings[0]);
        vertex.metal_roughness_uv = texture_place(source, index, material.mappings[1]);
        vertex.normal_uv = texture_place(source, index, material.mappings[2]);
        vertex.glow_uv = texture_place(source, index, material.mappings[3]);
        if (source.HasVertexColors(0)) {
            vertex.color = glm::clamp(glm::make_vec3(&source.mColors[0][index].r), 0.0F, 1.0F);
        }
    }
    for (unsigned index = 0; index < source.mNumFaces; ++index) {
        if (const aiFace& face = source.mFaces[index]; face.mNumIndices == 3) {
            mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
        }
    }
    complete_normals(mesh);
    return mesh;
}

Model convert_nodes(const aiScene& scene, const std::vector<MappedMaterial>& materials,
                    const std::string& name) {
    Model model;
    std::size_t triangle_count = 0;
    std::vector<std::pair<const aiNode*, int>> queue{{scene.mRootNode, -1}};
    for (int index = 0; index < std::ssize(queue); ++index) {
        const aiNode& source = *queue[index].first;
        ModelNode node{.name = source.mName.C_Str(), .parent = queue[index].second};
        std::ranges::replace(node.name, space_in_name, ' ');
        node.model_from_node = (node.parent < 0 ? glm::dmat4(1) : model.nodes[node.parent].model_from_node) *
                               glm::dmat4(glm::transpose(glm::make_mat4(&source.mTransformation.a1)));
        // Animated files hide a node by scaling it to nothing.
        const bool shows = std::isnormal(glm::determinant(node.model_from_node));
        for (unsigned slot = 0; shows && slot < source.mNumMeshes; ++slot) {
            const aiMesh& mesh = *scene.mMeshes[source.mMeshes[slot]];
            if ((mesh.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0) {
                continue;
            }
            triangle_count += mesh.mNumFaces;
            if (triangle_count > most_model_triangles) {
                throw InputError("{}: the limit is {} triangles; simplify the model", name,
                                 most_model_triangles);
            }
            node.meshes.push_back(convert_mesh(mesh, materials[mesh.mMaterialIndex], name));
        }
        for (unsigned child = 0; child < source.mNumChildren; ++child) {
            queue.emplace_back(source.mChildren[child], index);
        }
        model.nodes.push_back(std::move(node));
    }
    if (triangle_count == 0) {
        throw InputError("{}: has no faces to draw; export it as a mesh", name);
    }
    return model;
}

bool has_model_extension(const std::filesystem::path& file) {
    return std::set<std::string>{".obj", ".gltf", ".glb"}.contains(lowercase_extension(file));
}

} // namespace

Model decode_model(std::string bytes, const ModelFolder& folder) {
    const std::string name = folder.model_file().string();
    const std::string extension = lowercase_extension(folder.model_file());
    const bool is_obj = extension == ".obj";
    bytes = without_byte_order_mark(std::move(bytes));
    require_whole_model(bytes, extension, name);
    const std::string plain_name = is_obj ? "model.obj" : "model.gltf";
    std::optional<GltfFile> gltf;
    std::map<std::string, std::string> prepared;
    if (is_obj) {
        protect_obj_names(bytes);
        prepared[plain_name] = tidied_obj_text(std::exchange(bytes, {}));
    } else {
        prepared =
            gltf.emplace(std::exchange(bytes, {}), extension == ".glb", folder).files_for_assimp(plain_name);
    }
    Assimp::Importer importer;
    auto* files = new ModelFileSystem(folder, is_obj, std::move(prepared));
    importer.SetIOHandler(files); // The importer owns it.
    const aiScene* scene =
        importer.ReadFile(plain_name, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (scene == nullptr && !files->missing_file.empty()) {
        throw InputError("{}: needs '{}', which was not found; put it beside the model", name,
                         files->missing_file);
    }
    if (scene == nullptr || scene->mRootNode == nullptr) {
        throw InputError("{}: cannot be read ({}); check that it is whole, or export it again", name,
                         importer.GetErrorString());
    }
    Model model = convert_nodes(*scene, read_materials(*scene, folder, gltf ? &*gltf : nullptr), name);
    read_animations(*scene, model);
    if (is_obj) {
        model.nodes.front().name.clear();
    }
    model.files.assign(folder.files_read().begin(), folder.files_read().end());
    return model;
}

Model read_model(const std::filesystem::path& file) {
    if (!has_model_extension(file)) {
        throw InputError("{}: models must be .obj, .gltf or .glb; export it as one of those", file.string());
    }
    return decode_model(read_file(file, most_model_bytes), ModelFolder(file));
}

} // namespace flyover
