#include "film/scene_inputs.h"

#include "assets/camera/camera_file.h"
#include "assets/land/raster.h"
#include "scene/scene.h"
#include "world/models/instances.h"
#include "world/world.h"

#include <algorithm>

namespace flyover {

namespace {

namespace fs = std::filesystem;

bool names_raster(const std::string& key) {
    return key.starts_with("terrain.") && !key.ends_with(".texture");
}

} // namespace

std::vector<fs::path> files_read_with(const std::string& key, const fs::path& file_or_folder) {
    if (key.ends_with("camera.file")) {
        return read_camera_file(file_or_folder, 1).buffer_files;
    }
    std::vector<fs::path> files =
        names_raster(key) ? files_of_raster(file_or_folder) : std::vector<fs::path>();
    std::erase_if(files, [&](const fs::path& file) {
        std::error_code absent;
        return file == file_or_folder || fs::equivalent(file.parent_path(), file_or_folder, absent);
    });
    return files;
}

InputWatch watch_inputs(const Scene& scene) {
    InputWatch watch;
    for (const auto& [key, file] : scene.summary.files) {
        if (!fs::is_directory(file)) {
            watch.add(file);
        }
        if (names_raster(key)) {
            std::ranges::for_each(files_of_raster(file), [&](const fs::path& part) { watch.add(part); });
        } else if (fs::is_directory(file)) {
            for (const fs::directory_entry& entry : fs::directory_iterator(file)) {
                if (has_image_extension(entry)) {
                    watch.add(entry);
                }
            }
        }
    }
    return watch;
}

InputWatch with_model_parts(InputWatch watch, const World& world) {
    for (const auto& model : world.models().files) {
        std::ranges::for_each(model.second, [&](const fs::path& part) { watch.add(part); });
    }
    return watch;
}

} // namespace flyover
