#pragma once

#include "scene/position.h"

namespace flyover {

struct TrackPoint {
    GeoPoint place;
    std::optional<double> height_m;
    /// Seconds since 1970 UTC if the track is dated, else since any moment.
    std::optional<double> time_s;
};

struct NamedPlace {
    std::string name;
    GeoPoint place;
};

/// A track log as its file gives it, with its segments joined in order.
struct Track {
    std::vector<TrackPoint> points;
    std::vector<NamedPlace> waypoints;
    /// The title that the file gives it, if any.
    std::string name;
    /// Whether the times include the date.
    bool dated = true;
    /// Whether its format is one that only aircraft write.
    bool flown = false;
    bool heights_above_ground = false;
    /// What was left out or assumed, in words.
    std::vector<std::string> notes;
};

inline constexpr std::size_t most_track_points = 1'000'000;

/// Reads GPX, IGC, KML or CSV, giving at least two points. `metres_per_unit` applies to the heights of a CSV
/// whose header names no unit; 0 refuses such a file.
Track read_track(const std::filesystem::path& file, double metres_per_unit);

} // namespace flyover
