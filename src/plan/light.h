#pragma once

#include "plan/survey.h"
#include "scene/land_settings.h"

// Choosing the hour of a film. Times are Unix seconds.

namespace flyover {

/// What a film's light has to suit.
struct Views {
    const Ground& ground;
    GeoPoint place;
    /// Where the camera looks during the film.
    std::vector<double> headings_deg;
    /// Places that should not lie in the shadow of a hill.
    std::vector<glm::dvec3> sunlit_m;
};

/// The midnights of some days that suit the land: when its summit wears a cap of snow, else in summer.
std::vector<double> flattering_days(const TerrainSettings& terrain, double latitude_deg,
                                    const std::optional<Normals>& normals, const Survey& survey);

/// A morning or evening of one of `days`, with a low sun to one side of every view.
double flattering_time(const Views& views, const std::vector<double>& days);

/// The best such light between two times; none if the sun is never well up.
std::optional<double> flattering_time_between(const Views& views, double first, double last);

/// As TOML, to the minute, in the time zone that the longitude suggests.
std::string spell_local_time(double unix_s, double longitude_deg);

/// Such as "1 July 2019", in the same zone.
std::string spell_local_date(double unix_s, double longitude_deg);

} // namespace flyover
