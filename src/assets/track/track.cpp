#include "assets/track/fields.h"
#include "assets/track/formats.h"
#include "core/error.h"
#include "core/files.h"
#include "core/progress.h"

#include <cmath>

namespace flyover {
namespace {

constexpr std::uintmax_t largest_track_bytes = 512U << 20U;

Track parse_any_track(std::string_view text, const std::filesystem::path& file, double metres_per_unit) {
    const std::string extension = lowercase_extension(file);
    if (extension == ".gpx" || extension == ".kml" || extension == ".xml") {
        return parse_xml_track(text, file);
    }
    if (extension == ".kmz") {
        throw InputError("{}: is a zipped KML; unzip it and name the doc.kml inside", file.string());
    }
    if (extension != ".igc" && extension != ".csv" && extension != ".tsv" && extension != ".txt") {
        throw InputError("{}: a track must be a .gpx, .igc, .kml or .csv file; export or convert it to GPX",
                         file.string());
    }
    if (text.find('\0') != std::string_view::npos) {
        throw InputError("{}: is UTF-16, or is not text at all; save it as UTF-8", file.string());
    }
    text.remove_prefix(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
    return extension == ".igc" ? parse_igc_track(text, file) : parse_csv_track(text, file, metres_per_unit);
}

} // namespace

void add_track_point(Track& track, const TrackPoint& point, const std::filesystem::path& file,
                     const std::function<std::size_t()>& line) {
    if (!(std::abs(point.place.latitude_deg) <= 90 && std::abs(point.place.longitude_deg) <= 360)) {
        throw InputError(
            "{}:{}: latitude {} and longitude {} are not on the Earth; give both in decimal degrees",
            file.string(), line(), point.place.latitude_deg, point.place.longitude_deg);
    }
    if (point.height_m && std::abs(*point.height_m) > 1e6) {
        throw InputError("{}:{}: the height {} m is past the limit of 1000 km; correct it", file.string(),
                         line(), *point.height_m);
    }
    if (track.points.size() == most_track_points) {
        throw InputError("{}: has more than the limit of {} points; thin or split it", file.string(),
                         most_track_points);
    }
    track.points.push_back(point);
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

Track read_track(const std::filesystem::path& file, double metres_per_unit) {
    Track track = parse_any_track(read_file(file, largest_track_bytes), file, metres_per_unit);
    // Loggers write zeros until they have a fix.
    const std::size_t unfixed = std::erase_if(track.points, [](const TrackPoint& point) {
        return point.place.latitude_deg == 0 && point.place.longitude_deg == 0;
    });
    if (unfixed > 0 && track.points.size() >= 2) {
        track.notes.push_back(
            fmt::format("left out {} at 0 N 0 E, recorded with no fix", counted(unfixed, "point")));
    }
    if (track.points.size() < 2) {
        throw InputError("{}: holds {} track points, and a route needs two; export the track itself, not "
                         "only its waypoints",
                         file.string(), track.points.size());
    }
    return track;
}

} // namespace flyover
