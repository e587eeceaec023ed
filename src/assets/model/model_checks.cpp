#include "assets/model/model_checks.h"

#include "core/error.h"
#include "core/json_input.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>
#include <set>
#include <sstream>

namespace flyover {
namespace {

constexpr std::size_t most_gltf_nodes = 100'000;
/// assimp follows nodes by recursion.
constexpr int deepest_gltf_nesting = 256;

struct Signature {
    std::string_view start;
    /// The extension that such a file should have, if it is a model that we read.
    std::string_view extension;
    std::string_view diagnosis;
};

void require_no_other_signature(std::string_view bytes, const std::string& extension,
                                const std::string& name) {
    constexpr std::array<Signature, 11> signatures{{
        {"glTF", ".glb", "is a binary glTF file; rename it to end in .glb"},
        {"{", ".gltf", "is JSON; if it is glTF, rename it to end in .gltf"},
        {"\xFF\xFE", "", "is UTF-16 text; save it as UTF-8"},
        {"\xFE\xFF", "", "is UTF-16 text; save it as UTF-8"},
        {"version https://git-lfs", "", "is a Git LFS pointer; fetch the model with `git lfs pull`"},
        {"<", "", "is a web page or XML; download the raw model, or export it as OBJ or glTF"},
        {"PK\x03\x04", "", "is a zip archive; unpack it"},
        {"ply", "", "is a PLY file; export it as OBJ or glTF"},
        {"solid", "", "is an STL file; export it as OBJ or glTF"},
        {"Kaydara", "", "is an FBX file; export it as OBJ or glTF"},
        {"BLENDER", "", "is a Blender file; export it as OBJ or glTF"},
    }};
    const std::size_t first = bytes.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) {
        throw InputError("{}: is empty; copy or export it again", name);
    }
    for (const Signature& signature : signatures) {
        if (bytes.substr(first).starts_with(signature.start) && signature.extension != extension) {
            throw InputError("{}: {}", name, signature.diagnosis);
        }
    }
}

/// OBJ has no end mark, so only a cut in the middle of a face or a vertex can be seen.
void require_whole_obj(std::string_view text, const std::string& name) {
    if (text.substr(0, 4096).find('\0') != std::string_view::npos) {
        throw InputError("{}: is not OBJ text; export it as OBJ or glTF", name);
    }
    std::istringstream last_line(std::string(text.substr(text.find_last_of("\r\n") + 1)));
    std::vector<std::string> words;
    for (std::string word; last_line >> word && !word.starts_with('#');) {
        words.push_back(word);
    }
    if (words.empty() || (words[0] != "f" && words[0] != "v" && words[0] != "vn")) {
        return;
    }
    if (words.size() < 4 || std::ranges::count(words.back(), '/') != std::ranges::count(words[1], '/') ||
        words.back().ends_with('/')) {
        throw InputError("{}:{}: is cut short in the middle of this line; copy or export it again", name,
                         std::ranges::count(text, '\n') + 1);
    }
}

void require_readable_extensions(const nlohmann::json& gltf, const std::string& name) {
    for (const std::string extension : gltf.value("extensionsRequired", nlohmann::json::array())) {
        // A texture in a format that we do not read only leaves its material plain.
        if (!extension.starts_with("KHR_materials_") && extension.find("_texture_") == std::string::npos &&
            extension != "KHR_lights_punctual" && extension != "KHR_mesh_quantization" &&
            extension != "KHR_draco_mesh_compression") {
            throw InputError("{}: needs the glTF extension {}, which is not read; export it without", name,
                             extension);
        }
    }
}

void require_node_tree(const nlohmann::json& gltf, const std::string& name) {
    const nlohmann::json nodes = gltf.value("nodes", nlohmann::json::array());
    if (nodes.size() > most_gltf_nodes) {
        throw InputError("{}: the limit is {} nodes; join some meshes", name, most_gltf_nodes);
    }
    std::vector<int> parents(nodes.size(), -1);
    for (int parent = 0; parent < std::ssize(nodes); ++parent) {
        for (const std::size_t child : nodes.at(parent).value("children", nlohmann::json::array())) {
            if (child >= nodes.size() || std::exchange(parents[child], parent) >= 0) {
                throw InputError("{}: node {} is missing or has two parents; export it again", name, child);
            }
        }
    }
    for (int ancestor : parents) {
        for (int depth = 1; ancestor >= 0; ++depth, ancestor = parents[ancestor]) {
            if (depth == deepest_gltf_nesting) {
                throw InputError("{}: its nodes form a loop, or nest over {} deep; flatten them", name,
                                 deepest_gltf_nesting);
            }
        }
    }
}

/// The library casts any number to an integer, in range or not, but throws on null.
void blank_impossible_integers(nlohmann::json& value, bool is_integer) {
    static const std::set<std::string> integer_keys{
        "attributes", "buffer",   "bufferView",    "byteLength", "byteOffset", "byteStride",
        "camera",     "children", "componentType", "count",      "index",      "input",
        "output",     "sampler",  "source",        "texCoord",   "wrapS",      "wrapT"};
    if (value.is_structured()) {
        for (auto part = value.begin(); part != value.end(); ++part) {
            blank_impossible_integers(*part,
                                      is_integer || (value.is_object() && integer_keys.contains(part.key())));
        }
    } else if (is_integer && value.is_number_float() && (value < 0 || value > INT32_MAX)) {
        value = nullptr;
    }
}

} // namespace

std::string_view json_of_glb(std::string_view bytes, const std::string& name) {
    if (!bytes.starts_with("glTF")) {
        throw InputError("{}: is not a binary glTF file; give it the extension of its format", name);
    }
    struct {
        std::uint32_t magic, version, file_bytes, json_bytes, json_magic;
    } header{};
    std::memcpy(&header, bytes.data(), std::min(sizeof header, bytes.size()));
    if (bytes.size() < std::max<std::size_t>(header.file_bytes, sizeof header + header.json_bytes)) {
        throw InputError("{}: is cut short at {} bytes; copy or export it again", name, bytes.size());
    }
    return bytes.substr(sizeof header, header.json_bytes);
}

nlohmann::json parse_gltf_json(std::string_view text, const std::string& name) {
    nlohmann::json gltf = parse_json_within_limits(text, name);
    blank_impossible_integers(gltf, false);
    return gltf;
}

nlohmann::json parse_gltf(std::string_view text, const std::string& name) {
    try {
        nlohmann::json gltf = parse_gltf_json(text, name);
        if (const std::string version = gltf.at("asset").at("version"); !version.starts_with('2')) {
            throw InputError("{}: is glTF {}; export it as glTF 2.0", name, version);
        }
        require_readable_extensions(gltf, name);
        require_node_tree(gltf, name);
        return gltf;
    } catch (const nlohmann::json::parse_error& error) {
        throw InputError(
            "{}: is cut short, or is not glTF: its JSON fails at byte {}; copy or export it again", name,
            error.byte);
    } catch (const nlohmann::json::exception&) {
        throw InputError("{}: is JSON, but not valid glTF; export it as glTF 2.0", name);
    }
}

void require_whole_model(std::string_view bytes, const std::string& extension, const std::string& name) {
    require_no_other_signature(bytes, extension, name);
    if (extension == ".obj") {
        require_whole_obj(bytes, name);
    }
}

} // namespace flyover
