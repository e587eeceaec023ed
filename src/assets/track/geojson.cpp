#include "assets/track/fields.h"
#include "assets/track/formats.h"
#include "core/error.h"
#include "core/json_input.h"

#include <nlohmann/json.hpp>

#include <algorithm>

// RFC 7946. It has no times, so those are sought where the usual converters put them.

namespace flyover {
namespace {

/// The parsed document takes ten times as much.
constexpr std::size_t largest_geojson_bytes = 128U << 20U;
constexpr int deepest_geojson_nesting = 32;

/// The first of these members that an object has, else null.
const nlohmann::json& geojson_member(const nlohmann::json& object, std::initializer_list<const char*> names) {
    static const nlohmann::json none;
    for (const char* name : names) {
        if (const auto found = object.find(name); found != object.end() && !found->is_null()) {
            return *found;
        }
    }
    return none;
}

const nlohmann::json& geojson_item(const nlohmann::json& list, std::size_t index) {
    return list.is_array() && index < list.size() ? list[index] : geojson_member(list, {});
}

std::string geojson_text(const nlohmann::json& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

/// ISO 8601, or Unix seconds or milliseconds.
std::optional<double> geojson_time_s(const nlohmann::json& value) {
    if (!value.is_number()) {
        return unix_time_s(geojson_text(value));
    }
    const double number = value;
    return number > 1e8 && number < 1e14 ? std::optional(number > 1e11 ? number / 1000 : number)
                                         : std::nullopt;
}

class GeoJsonTrackReader {
public:
    explicit GeoJsonTrackReader(const std::filesystem::path& file) : file_(file) {}

    Track read(const nlohmann::json& document) {
        if (!geojson_member(document, {"type"}).is_string()) {
            throw InputError("{}: is JSON, but not GeoJSON; export the track as GPX", file_.string());
        }
        const std::string system = geojson_text(
            geojson_member(geojson_member(geojson_member(document, {"crs"}), {"properties"}), {"name"}));
        constexpr std::array in_degrees{"CRS84", "CRS84h", ":4326", ":4979", ":4258", ":4269"};
        if (!system.empty() &&
            std::ranges::none_of(in_degrees, [&](const char* code) { return system.ends_with(code); })) {
            throw InputError(
                "{}: is in {:.60}, not longitude and latitude; convert it with ogr2ogr -t_srs EPSG:4326",
                file_.string(), system);
        }
        read_object(document, {}, 0);
        adopt_markers(track_, std::move(markers_), file_);
        return std::move(track_);
    }

private:
    void read_object(const nlohmann::json& object, const nlohmann::json& properties, int depth) {
        if (depth > deepest_geojson_nesting) {
            throw InputError("{}: its collections nest over {} deep; export it again", file_.string(),
                             deepest_geojson_nesting);
        }
        const std::string type = geojson_text(geojson_member(object, {"type"}));
        const nlohmann::json& coordinates = geojson_member(object, {"coordinates"});
        const nlohmann::json& listed =
            geojson_member(geojson_member(properties, {"coordinateProperties"}), {"times", "time"});
        const nlohmann::json& times = listed.is_null()
                                          ? geojson_member(properties, {"coordTimes", "times", "timestamps",
                                                                        "time", "timestamp", "datetime"})
                                          : listed;
        const std::string name = geojson_text(geojson_member(properties, {"name", "Name", "title"}));
        if (type == "Feature") {
            read_object(geojson_member(object, {"geometry"}), geojson_member(object, {"properties"}),
                        depth + 1);
        } else if (type == "Point") {
            Marker& marker = markers_.emplace_back(
                Marker{name, read_position(coordinates, times),
                       geojson_text(geojson_member(properties, {"sym", "marker-symbol"}))});
            if (const nlohmann::json& height =
                    geojson_member(properties, {"ele", "elevation", "altitude", "alt"});
                height.is_number() && !marker.point.height_m) {
                marker.point.height_m = height.get<double>();
            }
        } else if (type == "LineString" || (type == "MultiPoint" && times.is_array())) {
            read_line(coordinates, times, name);
        } else if (type == "MultiLineString") {
            for (std::size_t line = 0; line < coordinates.size(); ++line) {
                read_line(geojson_item(coordinates, line), geojson_item(times, line), name);
            }
        }
        for (const nlohmann::json& member : geojson_member(object, {"features", "geometries"})) {
            read_object(member, properties, depth + 1);
        }
    }

    void read_line(const nlohmann::json& positions, const nlohmann::json& times, const std::string& name) {
        const std::size_t first = track_.points.size();
        for (std::size_t i = 0; i < positions.size(); ++i) {
            add_track_point(track_, read_position(geojson_item(positions, i), geojson_item(times, i)), file_);
        }
        mark_piece_start(track_, first);
        track_.name = track_.name.empty() ? name : track_.name;
    }

    TrackPoint read_position(const nlohmann::json& position, const nlohmann::json& time) const {
        if (!geojson_item(position, 0).is_number() || !geojson_item(position, 1).is_number()) {
            throw InputError(
                "{}: after {} points, a position is not [longitude, latitude] in numbers; correct it",
                file_.string(), track_.points.size());
        }
        const nlohmann::json& height = geojson_item(position, 2);
        return {{position[1].get<double>(), position[0].get<double>()},
                height.is_number() ? std::optional(height.get<double>()) : std::nullopt,
                geojson_time_s(time.is_null() ? geojson_item(position, 3) : time)};
    }

    const std::filesystem::path& file_;
    std::vector<Marker> markers_;
    Track track_;
};

} // namespace

Track parse_geojson_track(std::string_view text, const std::filesystem::path& file) {
    if (text.size() > largest_geojson_bytes) {
        throw InputError("{}: has {} bytes, and the limit for GeoJSON is {}; thin or split it", file.string(),
                         text.size(), largest_geojson_bytes);
    }
    try {
        return GeoJsonTrackReader(file).read(parse_json_within_limits(text, file.string()));
    } catch (const nlohmann::json::parse_error& error) {
        throw InputError("{}:{}: is cut off or is not JSON; export or download it again", file.string(),
                         std::ranges::count(text.substr(0, error.byte), '\n') + 1);
    } catch (const nlohmann::json::out_of_range&) {
        throw InputError("{}: holds a number that is too large; export it again", file.string());
    }
}

} // namespace flyover
