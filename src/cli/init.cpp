#include "cli/command.h"
#include "cli/print_json.h"
#include "core/files.h"
#include "core/log.h"
#include "fetch/data_folder.h"
#include "film/overlay/overlay.h"
#include "plan/findings.h"
#include "plan/first_scene.h"
#include "world/world.h"

#include <fmt/ranges.h>

namespace flyover {
namespace {

/// Heights join the user's own, where the finer wins. Their own imagery replaces ours, whose samples mean
/// something else.
void add_fetched_data(SceneRequest& request, const FetchedData& data) {
    request.dems.insert(request.dems.begin(), data.dems.begin(), data.dems.end());
    if (request.imagery.empty()) {
        request.imagery = data.imagery;
        request.imagery_is_reflectance = !data.imagery.empty();
    }
    request.land_cover.insert(request.land_cover.begin(), data.land_cover.begin(), data.land_cover.end());
    request.maps.insert(request.maps.begin(), data.maps.begin(), data.maps.end());
    request.credits = data.credits;
}

class InitCommand : public Command {
public:
    CommandHelp help() const override {
        return {"init",
                "Write a commented, working scene from a DEM, a track, a sky map or a template",
                {"flyover init --data data --track ride.gpx -o ride.toml",
                 "flyover init --dem N45E006.hgt --track flight.igc -o trip.toml",
                 "flyover init --dem fuji.tif --sky sunrise.hdr -o fuji.toml",
                 ("flyover init --dem alps.png --set terrain.extent=60000,60000 --set "
                  "terrain.heights=454,4810 -o alps.toml"),
                 "flyover init island --set sky.clouds=0.5 -o island.toml"}};
    }

    std::vector<Option> options() override {
        return {
            {"TEMPLATE", "", fmt::format("A shipped scene: {}", fmt::join(template_names(), ", ")),
             &template_name_},
            {"-o,--output", "SCENE", "The scene file to write", &scene_file_, true},
            {"--dem", "FILE", "Elevation data, or a folder of tiles; repeatable", &dems_},
            {"--track", "FILE",
             "A log to follow: GPX, FIT, TCX, IGC, KML, KMZ, GeoJSON, SRT or CSV; repeat it for companions",
             &tracks_},
            {"--map", "FILE", "An OpenStreetMap extract, GeoJSON or GeoPackage; repeatable", &maps_},
            {"--land-cover", "FILE", "A raster of WorldCover, CORINE or NLCD classes; repeatable",
             &land_cover_},
            {"--imagery", "FILE", "A picture of the ground, or a folder of tiles; repeatable", &imagery_},
            {"--data", "DIR", "Use all that `flyover fetch` has put in this folder", &data_},
            {"--sky", "FILE", "A sky map to light the scene", &sky_map_},
            {"--set", "KEY=VALUE", "Write this key into the scene; repeatable", &overrides_},
            {"--force", "", "Replace the scene file if it exists", &force_}};
    }

    ExitCode run(bool json) override {
        const std::filesystem::path file = scene_file_;
        if (lowercase_extension(file) != ".toml") {
            throw InputError("{}: a scene is a TOML file; end its name in .toml", scene_file_);
        }
        if (!force_ && std::filesystem::exists(std::filesystem::symlink_status(file))) {
            throw InputError("{}: exists already; choose another name, or add --force to replace it",
                             scene_file_);
        }
        // The names in the scene lead from its folder, so that must exist before they are followed.
        make_folder(file.parent_path());
        // Each draft would repeat the notes of the final reading.
        const bool quiet = is_quiet();
        set_quiet(true);
        SceneRequest request{file, template_name_, {dems_.begin(), dems_.end()}, {}, sky_map_, overrides_};
        if (!tracks_.empty()) {
            request.track = tracks_.front();
            request.companions.assign(tracks_.begin() + 1, tracks_.end());
        }
        request.imagery.assign(imagery_.begin(), imagery_.end());
        request.maps.assign(maps_.begin(), maps_.end());
        request.land_cover.assign(land_cover_.begin(), land_cover_.end());
        if (!data_.empty()) {
            add_fetched_data(request, find_fetched_data(data_));
        }
        const std::string text = write_first_scene(request);
        set_quiet(quiet);
        const World world(parse_scene(text, file));
        if (!template_name_.empty()) {
            unpack_template_files(world.scene());
        }
        try_drawing_inputs(world);
        const Overlay overlay(world); // Reads its font and pictures.
        const Inspection inspection = inspect(world, frames_to_inspect(world));
        write_file(file, text);

        for (const std::string& line : summarise_film(world, inspection, world.scene().output)) {
            note("{}", line);
        }
        const std::vector<std::string> problems = find_problems(world, inspection);
        for (const std::string& problem : problems) {
            warn("{}", problem);
        }
        note("wrote {}; see it with flyover preview, and film it with flyover render", scene_file_);
        if (json) {
            print_json({{"scene", scene_file_}, {"warnings", problems}});
        }
        return ExitCode::success;
    }

private:
    std::string template_name_;
    std::string scene_file_;
    std::vector<std::string> dems_;
    std::vector<std::string> tracks_;
    std::vector<std::string> imagery_;
    std::vector<std::string> maps_;
    std::vector<std::string> land_cover_;
    std::string data_;
    std::string sky_map_;
    std::vector<std::string> overrides_;
    bool force_ = false;
};

const Registration<InitCommand> init_command;

} // namespace
} // namespace flyover
