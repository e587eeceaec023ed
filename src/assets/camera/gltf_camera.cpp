#include "assets/camera/gltf_camera.h"

#include "assets/model/model_checks.h"
#include "assets/model/model_folder.h"
#include "core/bytes.h"
#include "core/error.h"
#include "core/log.h"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>
#include <map>

namespace flyover {

namespace {

class GltfCameraReader {
public:
    using Json = nlohmann::json;

    GltfCameraReader(const std::filesystem::path& file, std::string_view bytes) : file_(file), folder_(file) {
        if (bytes.starts_with("glTF")) {
            std::string_view chunks = bytes.substr(std::min<std::size_t>(12, bytes.size()));
            bytes = take_chunk(chunks);
            if (!chunks.empty()) {
                buffers_[0] = take_chunk(chunks);
            }
        }
        document_ = parse_gltf_json(bytes, file.string());
    }

    CameraFile read() {
        const std::size_t first = camera_node();
        const std::size_t lens = item("nodes", first).at("camera");
        require(item("cameras", lens).contains("perspective"),
                "its camera is orthographic; make it perspective");
        CameraFile camera;
        camera.fov_rad.values = {
            glm::dvec4(item("cameras", lens).at("perspective").at("yfov").get<double>())};
        animate({{"pointer", fmt::format("/cameras/{}/perspective/yfov", lens)}}, 1, camera.fov_rad);
        for (std::optional<std::size_t> index = first; index; index = parent_of(*index)) {
            constexpr std::size_t most_parents = 100;
            require(camera.nodes.size() <= most_parents, "its camera has over 100 parents; bake its motion");
            camera.nodes.push_back(read_node(*index));
        }
        camera.buffer_files.assign(folder_.files_read().begin(), folder_.files_read().end());
        return camera;
    }

private:
    void require(bool holds, std::string_view problem = "is damaged or cut short; export it again") const {
        if (!holds) {
            throw InputError("{}: {}", file_.string(), problem);
        }
    }

    std::string_view take_chunk(std::string_view& chunks) const {
        const std::size_t length = whole_number_at(chunks, 0, 4, false);
        require(8 + length <= chunks.size());
        const std::string_view chunk = chunks.substr(8, length);
        chunks.remove_prefix(8 + chunk.size());
        return chunk;
    }

    const Json& item(const char* list, std::size_t index) const { return document_.at(list).at(index); }

    std::size_t camera_node() {
        std::vector<std::size_t> found;
        for (std::size_t index = 0; index < document_["nodes"].size(); ++index) {
            if (item("nodes", index).contains("camera")) {
                found.push_back(index);
            }
        }
        require(!found.empty(), "has no camera; in Blender's exporter, tick Include > Data > Cameras");
        if (found.size() > 1) {
            warn("{}: has {} cameras, and the first is flown; export only the one that you want",
                 file_.string(), found.size());
        }
        return found.front();
    }

    std::optional<std::size_t> parent_of(std::size_t child) const {
        for (std::size_t index = 0; index < document_.at("nodes").size(); ++index) {
            if (std::ranges::count(item("nodes", index).value("children", std::vector<std::size_t>()),
                                   child) > 0) {
                return index;
            }
        }
        return std::nullopt;
    }

    CameraFile::Node read_node(std::size_t index) {
        const Json& source = item("nodes", index);
        CameraFile::Node node;
        if (source.contains("matrix")) {
            node.matrix = glm::make_mat4(source["matrix"].get<std::array<double, 16>>().data());
        }
        const auto read_property = [&](const char* name, int parts, KeyChannel& channel) {
            for (int part = 0; part < parts && source.contains(name); ++part) {
                channel.values.front()[part] = source[name].at(part);
            }
            animate({{"node", index}, {"path", name}}, parts, channel);
        };
        read_property("translation", 3, node.translation);
        read_property("rotation", 4, node.rotation);
        read_property("scale", 3, node.scale);
        return node;
    }

    /// Replaces a constant with the first channel of any animation that has the `wanted` target.
    void animate(const Json& wanted, int parts, KeyChannel& channel) {
        const Json::json_pointer pointer("/extensions/KHR_animation_pointer/pointer");
        for (const Json& animation : document_["animations"]) {
            for (const Json& candidate : animation.at("channels")) {
                const Json& target = candidate.at("target");
                Json found;
                if (target.contains("node")) {
                    found = {{"node", target["node"]}, {"path", target.at("path")}};
                } else {
                    found = {{"pointer", target.value(pointer, "")}};
                }
                if (found == wanted) {
                    channel = read_sampler(
                        animation.at("samplers").at(candidate.at("sampler").get<std::size_t>()), parts);
                    return;
                }
            }
        }
    }

    KeyChannel read_sampler(const Json& sampler, int parts) {
        using Interpolation = KeyChannel::Interpolation;
        const std::string kind = sampler.value("interpolation", "LINEAR");
        KeyChannel channel{{},
                           read_accessor(sampler.at("output"), parts),
                           kind == "STEP"          ? Interpolation::step
                           : kind == "CUBICSPLINE" ? Interpolation::cubic
                                                   : Interpolation::linear};
        for (const glm::dvec4& time_s : read_accessor(sampler.at("input"), 1)) {
            require(channel.times_s.empty() || time_s.x > channel.times_s.back());
            channel.times_s.push_back(time_s.x);
        }
        require(channel.values.size() ==
                channel.times_s.size() * (channel.interpolation == Interpolation::cubic ? 3 : 1));
        return channel;
    }

    std::vector<glm::dvec4> read_accessor(std::size_t index, int parts) {
        constexpr int float_type = 5126;
        const Json& accessor = item("accessors", index);
        require(accessor.at("componentType") == float_type && !accessor.contains("sparse"),
                "its animation is compressed; export it without that");
        const Json& view = item("bufferViews", accessor.at("bufferView"));
        const std::string& bytes = buffer(view.at("buffer"));
        // In 32 bits each, their sum and product cannot overflow.
        const std::uint64_t start =
            std::uint64_t{view.value("byteOffset", 0U)} + accessor.value("byteOffset", 0U);
        const std::uint64_t count = accessor.value("count", 0U);
        const std::size_t size = parts * sizeof(float);
        require(count > 0 && start + count * size <= bytes.size());
        std::vector<glm::dvec4> values;
        for (std::uint64_t key = 0; key < count; ++key) {
            glm::vec4 value(0);
            std::memcpy(glm::value_ptr(value), &bytes[start + key * size], size);
            require(std::isfinite(value.x + value.y + value.z + value.w));
            values.emplace_back(value);
        }
        return values;
    }

    const std::string& buffer(std::size_t index) {
        if (!buffers_.contains(index)) {
            const std::string uri = item("buffers", index).at("uri");
            const std::optional<std::string> bytes = folder_.read_uri(uri);
            require(bytes.has_value(), fmt::format("needs {:.200}; put that beside it", uri));
            buffers_[index] = *bytes;
        }
        return buffers_.at(index);
    }

    const std::filesystem::path& file_;
    ModelFolder folder_;
    Json document_;
    std::map<std::size_t, std::string> buffers_;
};

} // namespace

CameraFile read_gltf_camera(const std::filesystem::path& file, std::string_view bytes) try {
    return GltfCameraReader(file, bytes).read();
} catch (const nlohmann::json::exception&) {
    throw InputError("{}: is not a whole glTF 2.0 file; export it again", file.string());
}

} // namespace flyover
