#include "assets/model/gltf.h"

#include "assets/model/model_checks.h"
#include "core/error.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace flyover {

namespace {

using Json = nlohmann::json;

enum GltfComponentType {
    gltf_byte = 5120,
    gltf_unsigned_byte,
    gltf_short,
    gltf_unsigned_short,
    gltf_float = 5126
};
enum GltfWrapMode { gltf_clamp_to_edge = 33071, gltf_mirrored_repeat = 33648 };
constexpr const char* glb_buffer_name = "flyover-binary-chunk";
constexpr const char* float_buffer_name = "flyover-floats";
constexpr std::size_t most_converted_bytes = 1U << 30U;

/// What lies at a JSON pointer; an empty object if nothing does.
const Json& gltf_part(const Json& object, const std::string& path) {
    static const Json none = Json::object();
    const Json::json_pointer pointer(path);
    return object.contains(pointer) ? object.at(pointer) : none;
}

/// The numbers of an accessor, or of a part of a sparse one.
struct GltfNumbers {
    std::string_view bytes;
    int type = 0;
    bool normalized = false;

    std::size_t size_bytes() const {
        return type <= gltf_unsigned_byte ? 1 : type <= gltf_unsigned_short ? 2 : 4;
    }

    double at(std::size_t offset) const {
        switch (type) {
        case gltf_byte:
            return read<std::int8_t>(offset);
        case gltf_unsigned_byte:
            return read<std::uint8_t>(offset);
        case gltf_short:
            return read<std::int16_t>(offset);
        case gltf_unsigned_short:
            return read<std::uint16_t>(offset);
        default:
            return read<std::uint32_t>(offset);
        }
    }

private:
    template <typename Integer>
    double read(std::size_t offset) const {
        Integer value = 0;
        if (bytes.substr(offset).copy(reinterpret_cast<char*>(&value), sizeof value) != sizeof value) {
            throw std::out_of_range("an accessor overruns its view");
        }
        return normalized ? std::max(1.0 * value / std::numeric_limits<Integer>::max(), -1.0) : value;
    }
};

TextureWrap gltf_wrap(int code) {
    return code == gltf_clamp_to_edge     ? TextureWrap::clamp
           : code == gltf_mirrored_repeat ? TextureWrap::mirror
                                          : TextureWrap::repeat;
}

GltfTexture read_texture_info(const Json& gltf, const Json& info) {
    const Json& texture = gltf.at("textures").at(info.at("index").get<std::size_t>());
    GltfTexture result;
    // An extension's image is in a format such as WebP, and the plain source is its fallback.
    for (const Json& extension : gltf_part(texture, "/extensions")) {
        result.image =
            extension.contains("source") ? extension.at("source").get<std::size_t>() : result.image;
    }
    result.image = texture.contains("source") ? texture.at("source").get<std::size_t>() : result.image;
    if (texture.contains("sampler")) {
        const Json& sampler = gltf.at("samplers").at(texture.at("sampler").get<std::size_t>());
        result.wrap = {gltf_wrap(sampler.value("wrapS", 0)), gltf_wrap(sampler.value("wrapT", 0))};
    }
    const Json& change = gltf_part(info, "/extensions/KHR_texture_transform");
    result.uv_set = change.value("texCoord", info.value("texCoord", 0U));
    const std::array scale = change.value("scale", std::array{1.F, 1.F});
    const std::array offset = change.value("offset", std::array{0.F, 0.F});
    // Anticlockwise as seen, with v downwards.
    const float cosine = std::cos(change.value("rotation", 0.F));
    const float sine = std::sin(change.value("rotation", 0.F));
    result.uv_transform = {cosine * scale[0], -sine * scale[0], sine * scale[1],
                           cosine * scale[1], offset[0],        offset[1]};
    return result;
}

void remove_textures(Json& object) {
    for (auto member = object.begin(); object.is_object() && member != object.end();) {
        remove_textures(*member);
        member = member.key().ends_with("Texture") ? object.erase(member) : std::next(member);
    }
}

/// Turns the failures of a walk through the file into one message.
template <typename Walk>
auto as_valid_gltf(const ModelFolder& folder, Walk walk) {
    const auto invalid = [&] {
        return InputError(
            "{}: is not valid glTF, since it refers to something that it lacks; export it again",
            folder.model_file().string());
    };
    try {
        return walk();
    } catch (const Json::exception&) {
        throw invalid();
    } catch (const std::out_of_range&) {
        throw invalid();
    }
}

} // namespace

GltfFile::GltfFile(std::string_view bytes, bool is_binary, const ModelFolder& folder) : folder_(folder) {
    const std::string name = folder.model_file().string();
    const std::string_view text = is_binary ? json_of_glb(bytes, name) : bytes;
    json_ = parse_gltf(text, name);
    as_valid_gltf(folder, [&] {
        if (is_binary && !gltf_part(json_, "/buffers/0").empty() && !json_["buffers"].at(0).contains("uri")) {
            constexpr std::size_t chunk_header_bytes = 8;
            buffers_[0] = bytes.substr(text.data() + text.size() + chunk_header_bytes - bytes.data());
            json_["buffers"].at(0)["uri"] = glb_buffer_name;
        }
        gather_textures();
        make_vertices_floats();
    });
}

void GltfFile::gather_textures() {
    constexpr std::array<std::pair<TextureSlot, const char*>, 5> places{
        {{TextureSlot::color, "/pbrMetallicRoughness/baseColorTexture"},
         {TextureSlot::color, "/extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture"},
         {TextureSlot::metal_roughness, "/pbrMetallicRoughness/metallicRoughnessTexture"},
         {TextureSlot::normal, "/normalTexture"},
         {TextureSlot::glow, "/emissiveTexture"}}};
    for (std::size_t index = 0; index < gltf_part(json_, "/materials").size(); ++index) {
        Json& material = json_["materials"].at(index);
        for (const auto& [slot, path] : places) {
            if (const Json& info = gltf_part(material, path); !info.empty()) {
                textures_[{index, slot}] = read_texture_info(json_, info);
            }
        }
        remove_textures(material);
        material["name"] = std::to_string(index);
    }
}

void GltfFile::make_vertices_floats() {
    for (std::size_t mesh = 0; mesh < gltf_part(json_, "/meshes").size(); ++mesh) {
        for (Json& primitive : json_["meshes"].at(mesh).at("primitives")) {
            // Neither is drawn, and both may be quantised.
            primitive.erase("targets");
            Json& attributes = primitive.at("attributes");
            attributes.erase("TANGENT");
            for (const auto& attribute : attributes.items()) {
                if (attribute.key() == "POSITION" || attribute.key() == "NORMAL" ||
                    attribute.key().starts_with("TEXCOORD_")) {
                    convert_accessor(json_.at("accessors").at(attribute.value().get<std::size_t>()));
                }
            }
        }
    }
    if (!floats_.empty()) {
        json_["buffers"].push_back({{"uri", float_buffer_name}, {"byteLength", floats_.size()}});
    }
}

void GltfFile::convert_accessor(Json& accessor) {
    GltfNumbers numbers{{}, accessor.at("componentType"), accessor.value("normalized", false)};
    accessor["componentType"] = gltf_float;
    // With no view it is Draco's, which decodes to any type.
    if (numbers.type == gltf_float || !(accessor.contains("bufferView") || accessor.contains("sparse"))) {
        return;
    }
    const std::size_t count = accessor.at("count");
    const std::size_t width = accessor.at("type") == "VEC2" ? 2 : 3;
    if (count > (most_converted_bytes - floats_.size()) / width / sizeof(float)) {
        throw InputError("{}: its vertices take more than the limit of {} bytes; simplify the model",
                         folder_.model_file().string(), most_converted_bytes);
    }
    const auto bytes_of = [&](const Json& part) {
        return buffer_view(part.at("bufferView")).substr(part.value("byteOffset", std::size_t{0}));
    };
    std::vector<float> values;
    if (accessor.contains("bufferView")) {
        numbers.bytes = bytes_of(accessor);
        const std::size_t stride = json_["bufferViews"]
                                       .at(accessor["bufferView"].get<std::size_t>())
                                       .value("byteStride", std::size_t{0});
        for (std::size_t i = 0; i < count * width; ++i) {
            values.push_back(
                static_cast<float>(numbers.at(i / width * std::max(stride, width * numbers.size_bytes()) +
                                              i % width * numbers.size_bytes())));
        }
    }
    values.resize(count * width);
    if (const Json& sparse = gltf_part(accessor, "/sparse"); !sparse.empty()) {
        const GltfNumbers indices{bytes_of(sparse.at("indices")), sparse.at("indices").at("componentType")};
        numbers.bytes = bytes_of(sparse.at("values"));
        for (std::size_t i = 0; i / width < sparse.at("count").get<std::size_t>(); ++i) {
            const auto vertex =
                static_cast<std::size_t>(std::abs(indices.at(i / width * indices.size_bytes())));
            values.at(vertex * width + i % width) = static_cast<float>(numbers.at(i * numbers.size_bytes()));
        }
    }
    const std::size_t size_bytes = values.size() * sizeof(float);
    accessor = {{"bufferView", json_["bufferViews"].size()},
                {"componentType", gltf_float},
                {"count", count},
                {"type", width == 2 ? "VEC2" : "VEC3"}};
    json_["bufferViews"].push_back(
        {{"buffer", json_["buffers"].size()}, {"byteOffset", floats_.size()}, {"byteLength", size_bytes}});
    floats_.append(reinterpret_cast<const char*>(values.data()), size_bytes);
}

std::string_view GltfFile::buffer_view(std::size_t index) const {
    const Json& view = json_.at("bufferViews").at(index);
    const std::size_t buffer = view.at("buffer");
    if (!buffers_.contains(buffer)) {
        const std::string uri = json_.at("buffers").at(buffer).at("uri");
        std::optional<std::string> bytes = folder_.read_uri(uri);
        if (!bytes) {
            throw InputError("{}: needs '{}', which was not found; put it beside the model",
                             folder_.model_file().string(), uri);
        }
        buffers_[buffer] = std::move(*bytes);
    }
    return std::string_view(buffers_[buffer])
        .substr(view.value("byteOffset", std::size_t{0}), view.at("byteLength"));
}

std::map<std::string, std::string> GltfFile::files_for_assimp(const std::string& name) {
    std::map<std::string, std::string> files{{name, json_.dump()}};
    files[float_buffer_name] = std::move(floats_);
    if (gltf_part(json_, "/buffers/0/uri") == glb_buffer_name) {
        files[glb_buffer_name] = buffers_[0];
    }
    return files;
}

std::optional<GltfTexture> GltfFile::texture(std::size_t material, TextureSlot slot) const {
    const auto found = textures_.find({material, slot});
    return found == textures_.end() ? std::nullopt : std::optional(found->second);
}

std::string GltfFile::image_name(std::size_t image) const {
    const Json& uri =
        gltf_part(json_, fmt::format("/images/{}/uri", std::min<std::size_t>(image, INT32_MAX)));
    const bool is_file = uri.is_string() && !uri.get_ref<const std::string&>().starts_with("data:");
    return is_file ? uri.get<std::string>() : fmt::format("image {}", image);
}

std::string GltfFile::image_bytes(std::size_t image) const {
    return as_valid_gltf(folder_, [&] {
        const Json& entry = json_.at("images").at(image);
        std::optional<std::string> bytes = entry.contains("uri")
                                               ? folder_.read_uri(entry.at("uri"))
                                               : std::string(buffer_view(entry.at("bufferView")));
        if (!bytes) {
            throw InputError("the texture '{}' was not found; put it beside the model", image_name(image));
        }
        return std::move(*bytes);
    });
}

} // namespace flyover
