#pragma once

#include "assets/track/track.h"

#include <glm/vec3.hpp>

#include <array>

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
    /// Over any gain of `least_climb_m`; 0 if there is none.
    double fastest_climb_m_s = 0;
    /// Whether it stands still at its start, and at its end.
    std::array<bool, 2> at_rest{};
    std::optional<double> start_unix_s;
    std::vector<std::string> repairs;
};

/// More than a receiver's height wanders in a short time.
inline constexpr double least_climb_m = 15;

/// The log between its fixes, where one of their rising members has `value`.
LogFix fix_where(const TrackLog& log, double LogFix::*member, double value);

/// `file` names the track in messages.
TrackLog mend_track(const Track& track, const GeoPoint& origin, const std::filesystem::path& file);

/// A place in the midst of the track, whatever its spikes, and even across the 180th meridian.
GeoPoint middle_of(const Track& track);

} // namespace flyover
