#pragma once

#include "assets/track/track.h"

#include <glm/vec3.hpp>

namespace flyover {

struct LogFix {
    /// Y is 0 in a log with no heights.
    glm::dvec3 position_m{0};
    /// The time since the start with stops and gaps taken out, which the film follows.
    double moving_s = 0;
    double elapsed_s = 0;
    double distance_m = 0;
};

/// A track in world coordinates, without its spikes, stops and holes.
struct TrackLog {
    /// At least two, with every member but the position rising.
    std::vector<LogFix> fixes;
    bool has_heights = false;
    /// Whether the times are the track's own; if not, it moves at 1 m/s.
    bool timed = false;
    /// Half of the distance is covered faster than this.
    double typical_speed_m_s = 1;
    std::optional<double> start_unix_s;
    std::vector<std::string> repairs;
};

/// `file` names the track in messages.
TrackLog mend_track(const Track& track, const GeoPoint& origin, const std::filesystem::path& file);

/// A place in the midst of the track, whatever its spikes, and even across the 180th meridian.
GeoPoint middle_of(const Track& track);

} // namespace flyover
