#pragma once

#include "assets/track/track.h"

// One reader for each format. `file` names the text in messages.

namespace flyover {

/// Tells GPX, TCX and KML apart by the root element.
Track parse_xml_track(std::string_view text, const std::filesystem::path& file);
Track parse_igc_track(std::string_view text, const std::filesystem::path& file);
Track parse_csv_track(std::string_view text, const std::filesystem::path& file, double metres_per_unit);
Track parse_fit_track(std::string_view bytes, const std::filesystem::path& file);
Track parse_geojson_track(std::string_view text, const std::filesystem::path& file);
Track parse_srt_track(std::string_view text, const std::filesystem::path& file);

bool is_fit(std::string_view bytes);

/// Refuses a point that is not on the Earth, or one too many. `line` is called only to write the message, and
/// is null for a format that has no lines.
void add_track_point(Track& track, const TrackPoint& point, const std::filesystem::path& file,
                     const std::function<std::size_t()>& line = nullptr);

/// Makes the point at `first`, if there is one, the start of a piece.
void mark_piece_start(Track& track, std::size_t first);

/// For times of day with no date: adds a day wherever they step back by more than half of one.
void carry_past_midnight(std::vector<TrackPoint>& points);

/// A point that stands by itself in a file: a waypoint, or one fix of a log that is stored point by point.
struct Marker {
    std::string name;
    TrackPoint point;
    std::string symbol;
};

/// Takes the markers that have times as the track, if they are no fewer than a third of its points and it
/// has no times itself. The other named ones become waypoints, unless their names are times.
void adopt_markers(Track& track, std::vector<Marker> markers, const std::filesystem::path& file);

} // namespace flyover
