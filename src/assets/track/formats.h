#pragma once

#include "assets/track/track.h"

// One reader for each format. `file` names the text in messages.

namespace flyover {

/// Tells GPX from KML by the root element.
Track parse_xml_track(std::string_view text, const std::filesystem::path& file);
Track parse_igc_track(std::string_view text, const std::filesystem::path& file);
Track parse_csv_track(std::string_view text, const std::filesystem::path& file, double metres_per_unit);

/// Refuses a point that is not on the Earth, or one too many. `line` is called only to write the message.
void add_track_point(Track& track, const TrackPoint& point, const std::filesystem::path& file,
                     const std::function<std::size_t()>& line);

/// For times of day with no date: adds a day wherever they step back by more than half of one.
void carry_past_midnight(std::vector<TrackPoint>& points);

} // namespace flyover
