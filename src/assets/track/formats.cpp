#include "assets/track/formats.h"

#include "assets/track/fields.h"
#include "core/error.h"

#include <algorithm>
#include <cmath>

namespace flyover {

namespace {

bool is_on_earth(const GeoPoint& place) {
    return std::abs(place.latitude_deg) <= 90 && std::abs(place.longitude_deg) <= 360;
}

/// Returns whether every time has a date.
bool read_names_as_times(std::vector<Marker>& markers) {
    bool dated = true;
    for (Marker& marker : markers) {
        if (const std::optional<Timestamp> stamp = time_in_name(marker.name)) {
            marker.name.clear();
            if (!marker.point.time_s) {
                const bool has_date = stamp->day_first_s && stamp->day_first_s == stamp->month_first_s;
                marker.point.time_s = stamp->time_of_day_s + (has_date ? *stamp->day_first_s : 0);
                dated = dated && has_date;
            }
        }
    }
    return dated;
}

} // namespace

void add_track_point(Track& track, const TrackPoint& point, const std::filesystem::path& file,
                     const std::function<std::size_t()>& line) {
    const auto where = [&] { return line ? fmt::format("{}:{}", file.string(), line()) : file.string(); };
    const bool has_height = std::abs(point.height_m.value_or(0)) <= 1e6;
    if (!point.valid && !(is_on_earth(point.place) && has_height)) {
        return;
    }
    if (!is_on_earth(point.place)) {
        throw InputError(
            "{}: latitude {} and longitude {} are not on the Earth; give both in decimal degrees", where(),
            point.place.latitude_deg, point.place.longitude_deg);
    }
    if (!has_height) {
        throw InputError("{}: the height {} m is past the limit of 1000 km; correct it", where(),
                         point.height_m.value_or(0));
    }
    if (track.points.size() == most_track_points) {
        throw InputError("{}: has more than the limit of {} points; thin or split it", file.string(),
                         most_track_points);
    }
    track.points.push_back(point);
}

void mark_piece_start(Track& track, std::size_t first) {
    if (first < track.points.size()) {
        track.points[first].starts_piece = true;
    }
}

void carry_past_midnight(std::vector<TrackPoint>& points) {
    std::optional<double> previous_s;
    for (TrackPoint& point : points) {
        if (point.time_s) {
            *point.time_s +=
                seconds_per_day *
                std::round((previous_s.value_or(*point.time_s) - *point.time_s) / seconds_per_day);
            previous_s = point.time_s;
        }
    }
}

void adopt_markers(Track& track, std::vector<Marker> markers, const std::filesystem::path& file) {
    const bool dated = read_names_as_times(markers);
    const auto is_timed = [](const TrackPoint& point) { return point.time_s.has_value(); };
    const std::size_t timed = std::ranges::count_if(markers, is_timed, &Marker::point);
    // A log may be drawn again as a line for each step, which has twice its points. A few timed markers along
    // a line are photographs or turn points.
    constexpr std::size_t fewest_beside_a_line = 10;
    const bool are_fixes =
        timed >= (track.points.empty() ? 2 : fewest_beside_a_line) && 3 * timed >= track.points.size();
    const bool are_the_track = are_fixes && std::ranges::none_of(track.points, is_timed);
    if (are_the_track) {
        track.points.clear();
        track.dated = dated;
    }
    for (Marker& marker : markers) {
        if (are_the_track && marker.point.time_s) {
            add_track_point(track, marker.point, file);
        } else if (!marker.name.empty() && !(are_fixes && marker.point.time_s) &&
                   is_on_earth(marker.point.place)) {
            track.waypoints.push_back({std::move(marker.name), marker.point.place, std::move(marker.symbol)});
        }
    }
    if (are_the_track && !dated) {
        carry_past_midnight(track.points);
    }
}

} // namespace flyover
