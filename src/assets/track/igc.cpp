#include "assets/track/fields.h"
#include "assets/track/formats.h"
#include "core/progress.h"
#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>

// The records are those of the FAI's Technical Specification for GNSS Flight Recorders, appendix A.

namespace flyover {
namespace {

std::optional<int> igc_number(std::string_view line, std::size_t start, std::size_t length) {
    return start <= line.size() && length <= line.size() - start
               ? parse_number<int>(line.substr(start, length))
               : std::nullopt;
}

/// DDMMmmmN DDDMMmmmE, with no space.
std::optional<GeoPoint> igc_place(std::string_view line, std::size_t start) {
    const std::optional<int> latitude = igc_number(line, start, 7);
    const std::optional<int> longitude = igc_number(line, start + 8, 8);
    if (!latitude || !longitude || line.size() < start + 17) {
        return std::nullopt;
    }
    const auto degrees = [](int packed, bool negative) {
        const int whole = packed / 100'000;
        return (whole + packed % 100'000 / 60'000.0) * (negative ? -1 : 1);
    };
    return GeoPoint{degrees(*latitude, line[start + 7] == 'S'), degrees(*longitude, line[start + 16] == 'W')};
}

/// HFDTEDDMMYY, or HFDTEDATE:DDMMYY,NN.
std::optional<double> igc_date_s(std::string_view line) {
    const int packed = igc_number(line, line.find_first_of("0123456789"), 6).value_or(0);
    return midnight_unix_s(full_year(packed % 100), packed / 100 % 100, packed / 10'000);
}

/// A declared task lists its take-off and landing too, often at 0 N 0 E, and may name a turn point twice.
void add_turn_point(Track& track, std::string_view line) {
    const std::optional<GeoPoint> place = igc_place(line, 1);
    if (!place || (line[8] != 'N' && line[8] != 'S') || place->latitude_deg == 0 ||
        std::abs(place->latitude_deg) > 90) {
        return;
    }
    const std::string name(trimmed(line.substr(18)));
    constexpr std::size_t most_turn_points = 100;
    if (!name.empty() && track.waypoints.size() < most_turn_points &&
        std::ranges::find(track.waypoints, name, &NamedPlace::name) == track.waypoints.end()) {
        track.waypoints.push_back({name, *place, "flag"});
    }
}

} // namespace

Track parse_igc_track(std::string_view text, const std::filesystem::path& file) {
    Track track{.flown = true};
    std::optional<double> date_s;
    std::vector<std::optional<double>> pressure_heights_m;
    std::size_t damaged = 0;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = trimmed(take_line(text));
        if (line.starts_with("HFDTE")) {
            date_s = igc_date_s(line);
        } else if (line.starts_with('H') && line.find("SIT") == 2 &&
                   line.find(':') != std::string_view::npos) {
            const std::string_view site = trimmed(line.substr(line.find(':') + 1));
            track.name = site == "None" || site == "?" ? "" : site;
        } else if (line.starts_with('C')) {
            add_turn_point(track, line);
        } else if (line.starts_with('B')) {
            const auto clock = igc_number(line, 1, 6);
            const auto place = igc_place(line, 7);
            const auto pressure_m = igc_number(line, 25, 5);
            const auto satellite_m = igc_number(line, 30, 5);
            if (!clock || !place || !pressure_m || !satellite_m) {
                ++damaged;
                continue;
            }
            const int time_s = *clock / 10'000 * 3600 + *clock / 100 % 100 * 60 + *clock % 100;
            // A height that the recorder lacks is written as zero.
            add_track_point(track,
                            {*place, *satellite_m != 0 ? satellite_m : std::nullopt,
                             time_s + date_s.value_or(0), line[24] != 'V'},
                            file, [&] { return number; });
            pressure_heights_m.resize(track.points.size(), *pressure_m != 0 ? pressure_m : std::nullopt);
        }
    }
    if (std::ranges::none_of(track.points,
                             [](const TrackPoint& point) { return point.height_m.has_value(); })) {
        for (std::size_t i = 0; i < track.points.size(); ++i) {
            track.points[i].height_m = pressure_heights_m[i];
        }
    }
    if (damaged > 0) {
        track.notes.push_back(fmt::format("left out {}", counted(damaged, "damaged or cut-off record")));
    }
    track.dated = date_s.has_value();
    carry_past_midnight(track.points);
    return track;
}

} // namespace flyover
