#include "plan/land_text.h"

#include "assets/earth/earth.h"
#include "plan/scene_text.h"
#include "world/cover/climate.h"
#include "world/motion/course.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <fmt/format.h>

#include <algorithm>

namespace flyover {

namespace {

/// Whether the Earth has any sea within sight of the data or the route.
bool sees_real_sea(const World& draft) {
    constexpr double sight_m = 200e3;
    constexpr int across = 40;
    double reach_m = glm::length(draft.ground().data_bounds().value_or(Bounds()).size_m()) / 2;
    for (const auto& point : draft.course().route) {
        reach_m = std::max(reach_m, glm::length(xz(point.position_m)));
    }
    EarthReader earth;
    for (int i = 0; i < across * across; ++i) {
        const glm::dvec2 share = glm::dvec2(glm::ivec2(i % across, i / across)) * (2.0 / (across - 1)) - 1.0;
        if (glm::length(share) < 1 &&
            earth.at(EarthLayer::land_coarsest,
                     geo_from_world(draft.ground().origin(), share * (reach_m + sight_m))) < 0.9F) {
            return true;
        }
    }
    return false;
}

/// The lights of the night say how many people live there. Imagery and land cover show where they do.
std::string life_lines(const SceneRequest& request, const std::optional<Normals>& normals) {
    if (!normals || !request.imagery.empty() || !request.land_cover.empty()) {
        return {};
    }
    const std::string towns =
        commented(fmt::format("towns = {:.2f}", std::min(0.1 + 1.2 * normals->lights, 1.0)),
                  "invented, where no map covers the land");
    return (normals->lights > 0.004F ? towns : "") + (normals->moisture() > 0.7F ? "rivers = 0.25\n" : "");
}

/// The end of `[terrain]`, and `[map]`.
std::string ground_lines(const SceneRequest& request) {
    std::string text = files_line("land_cover", request.land_cover, request.file) +
                       files_line("imagery", request.imagery, request.file);
    text += request.imagery_is_reflectance ? "imagery_kind = \"reflectance\"\n" : "";
    return request.maps.empty() ? text
                                : text + "\n[map]\n" + files_line("file", request.maps, request.file) +
                                      "labels = [\"peak\", \"place\"]\n";
}

} // namespace

bool is_land_overridden(const SceneRequest& request) {
    return std::ranges::any_of(request.overrides, [](const std::string& given) {
        return std::ranges::any_of(
            std::array{"source", "center", "lift", "mountain", "kind", "height="},
            [&](const char* key) { return given.starts_with(std::string("terrain.") + key); });
    });
}

std::string terrain_section(const SceneRequest& request, bool has_earth_under_track, const Ground* ground) {
    std::string text = "\n[terrain]\n";
    const bool is_mapped_flat = request.has_map_but_no_dem();
    const bool is_earth =
        request.dems.empty() ? has_earth_under_track : ground != nullptr && ground->normals();
    if (!request.dems.empty()) {
        text += files_line("file", request.dems, request.file);
    } else if (!is_earth || is_land_overridden(request)) {
        text += commented(request.track.empty() && !is_mapped_flat ? "source = \"procedural\""
                                                                   : "source = \"flat\"",
                          "for real land, put file = \"DEM\" in its place");
        text += is_mapped_flat ? commented("height = 3", "clear of the sea") : "";
    }
    if (is_earth && !is_land_overridden(request)) {
        text += commented("surroundings = \"earth\"", request.dems.empty()
                                                          ? "coarse; add file = \"DEM\" for the true land"
                                                          : "real coasts and heights past the data");
    }
    if (ground == nullptr) {
        return text;
    }
    const Climate climate({}, ground->origin().latitude_deg, std::nullopt, ground->normals());
    return text +
           commented(fmt::format("forest = {:.2f}", climate.forest),
                     "the share of suitable ground that is wooded") +
           fmt::format("farmland = {:.2f}\n", climate.farmland) + life_lines(request, ground->normals()) +
           commented("# rock = \"limestone\"", "or granite, sandstone, volcanic") + ground_lines(request);
}

std::string water_section(const SceneRequest& request, const World& draft, const Survey& survey) {
    if (survey.has_sea && !request.dems.empty()) {
        return "\n[water]\n" + commented("level = 0", "the DEM reaches the sea");
    }
    if (request.has_map_but_no_dem() || (draft.ground().normals() && sees_real_sea(draft))) {
        return "\n[water]\n";
    }
    return request.dems.empty() ? "" : "\n[water]\n" + commented("sea = false", "only the DEM's lakes");
}

} // namespace flyover
