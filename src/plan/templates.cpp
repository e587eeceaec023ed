#include "core/embedded.h"
#include "core/error.h"
#include "core/files.h"
#include "core/log.h"
#include "core/suggest.h"
#include "plan/first_scene.h"
#include "plan/scene_text.h"
#include "scene/scene.h"

#include <algorithm>

namespace flyover {

const EmbeddedFiles& shipped_scenes();

std::string scene_from_template(const SceneRequest& request) {
    const std::string name = request.template_name.empty() ? "island" : request.template_name;
    const auto shipped = shipped_scenes().find(name + ".toml");
    if (shipped == shipped_scenes().end()) {
        throw InputError("unknown template '{}'; {} (a file of your own goes after --dem, --track or --sky)",
                         name, suggest(name, template_names()));
    }
    if (!request.dems.empty() || !request.track.empty() || request.describes_ground()) {
        throw InputError(
            "the template '{}' has its own land and flight; give --dem, --track and other data without it",
            name);
    }
    std::vector<std::string> overrides = request.overrides;
    if (!request.sky_map.empty()) {
        overrides.insert(overrides.begin(),
                         {"sky.model=map", "sky.map=" + spell_file_name(request.sky_map, "scene.toml")});
    }
    return with_overrides(std::string(shipped->second), request.file, overrides);
}

std::vector<std::string> template_names() {
    std::vector<std::string> names;
    for (const auto& entry : shipped_scenes()) {
        if (const std::filesystem::path file = entry.first; file.extension() == ".toml") {
            names.push_back(file.stem().string());
        }
    }
    return names;
}

void unpack_template_files(const Scene& scene) {
    for (const auto& [name, bytes] : shipped_scenes()) {
        const std::filesystem::path file = scene.file.parent_path() / name;
        if (std::ranges::count(scene.sky.map.files, file) > 0 && !std::filesystem::exists(file)) {
            make_folder(file.parent_path());
            write_file(file, bytes);
            note("wrote {}", file.string());
        }
    }
}

} // namespace flyover
