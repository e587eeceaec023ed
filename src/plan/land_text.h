#pragma once

#include "plan/first_scene.h"
#include "plan/survey.h"

namespace flyover {

class World;

/// Whether `--set` says what the land is.
bool is_land_overridden(const SceneRequest& request);

/// The `[terrain]` and `[map]` of a first scene, whose draft has this `ground`. With none it is for the
/// draft, which needs only heights.
std::string terrain_section(const SceneRequest& request, bool has_earth_under_track,
                            const Ground* ground = nullptr);

std::string water_section(const SceneRequest& request, const World& draft, const Survey& survey);

} // namespace flyover
