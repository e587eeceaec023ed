#include "assets/sky/cube.h"
#include "core/error.h"
#include "core/text.h"
#include "image/read.h"

#include <algorithm>
#include <cctype>

namespace flyover {
namespace {

using FaceNames = std::array<std::string_view, 6>;

constexpr std::array<FaceNames, 13> face_name_sets{{
    {"px", "nx", "py", "ny", "pz", "nz"},
    {"xp", "xn", "yp", "yn", "zp", "zn"},
    {"+x", "-x", "+y", "-y", "+z", "-z"},
    {"posx", "negx", "posy", "negy", "posz", "negz"},
    {"pos_x", "neg_x", "pos_y", "neg_y", "pos_z", "neg_z"},
    {"xpos", "xneg", "ypos", "yneg", "zpos", "zneg"},
    {"positivex", "negativex", "positivey", "negativey", "positivez", "negativez"},
    {"positive_x", "negative_x", "positive_y", "negative_y", "positive_z", "negative_z"},
    {"right", "left", "top", "bottom", "front", "back"},
    {"right", "left", "up", "down", "front", "back"},
    {"east", "west", "up", "down", "north", "south"},
    {"east", "west", "top", "bottom", "north", "south"},
    // Quake's skyboxes, whose top and bottom meet the sides only in this order.
    {"ft", "bk", "up", "dn", "rt", "lf"},
}};

bool is_named_face(const std::filesystem::path& file, std::string_view name) {
    return lowercase(file.stem().string()).ends_with(name);
}

std::vector<std::filesystem::path> pictures_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> pictures;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        if (has_image_extension(entry.path()) && !entry.path().filename().string().starts_with('.')) {
            pictures.push_back(entry.path());
        }
    }
    if (error) {
        throw InputError("{}: cannot list this folder: {}", folder.string(), error.message());
    }
    std::ranges::sort(pictures);
    return pictures;
}

} // namespace

std::vector<std::filesystem::path> find_cube_faces(const std::filesystem::path& folder) {
    const std::vector<std::filesystem::path> pictures = pictures_in(folder);
    std::vector<std::string_view> fewest_missing(face_name_sets[0].begin(), face_name_sets[0].end());
    for (const FaceNames& names : face_name_sets) {
        std::vector<std::filesystem::path> faces;
        std::vector<std::string_view> missing;
        for (const std::string_view name : names) {
            const std::size_t before = faces.size();
            std::ranges::copy_if(pictures, std::back_inserter(faces),
                                 [&](const auto& file) { return is_named_face(file, name); });
            if (faces.size() == before) {
                missing.push_back(name);
            }
        }
        if (missing.empty() && faces.size() > 6) {
            throw InputError(
                "{}: {} pictures here have the names of faces; list the six that you mean in sky.map, "
                "in the order +X -X +Y -Y +Z -Z",
                folder.string(), faces.size());
        }
        if (missing.empty()) {
            return faces;
        }
        if (missing.size() < fewest_missing.size()) {
            fewest_missing = missing;
        }
    }
    throw InputError(
        "{}: no picture here has a name that ends in \"{}\"; a cube needs six faces named like px nx py "
        "ny pz nz, posx negx ..., or right left top bottom front back, or else listed in sky.map",
        folder.string(), fewest_missing.front());
}

} // namespace flyover
