#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace flyover {

struct Scene;

/// What `flyover init` is given. File names are relative to the working folder.
struct SceneRequest {
    /// Where the scene will be saved, which the file names in it are relative to.
    std::filesystem::path file;
    /// The name of a shipped scene.
    std::string template_name;
    std::vector<std::filesystem::path> dems;
    std::filesystem::path track;
    std::filesystem::path sky_map;
    std::vector<std::string> overrides;
    /// Further tracks.
    std::vector<std::filesystem::path> companions;
    std::vector<std::filesystem::path> imagery;
    bool imagery_is_reflectance = false;
    std::vector<std::filesystem::path> land_cover;
    std::vector<std::filesystem::path> maps;
    std::vector<std::string> credits;

    bool describes_ground() const { return !imagery.empty() || !land_cover.empty() || !maps.empty(); }
    bool has_map_but_no_dem() const { return dems.empty() && !maps.empty(); }
};

std::vector<std::string> template_names();

/// A shipped scene, with the request's sky map and overrides.
std::string scene_from_template(const SceneRequest& request);

/// The text of a short, commented scene that reads without error.
std::string write_first_scene(const SceneRequest& request);

/// Writes the shipped sky map that a template's scene names, unless that file exists.
void unpack_template_files(const Scene& scene);

} // namespace flyover
