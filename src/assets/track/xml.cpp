#include "assets/track/fields.h"
#include "assets/track/formats.h"
#include "core/error.h"

#include <pugixml.hpp>

#include <algorithm>

namespace flyover {
namespace {

/// Without any prefix such as "gx:".
std::string_view local_name(const pugi::xml_node& node) {
    const std::string_view name = node.name();
    return name.substr(name.find(':') + 1);
}

std::string_view child_text(const pugi::xml_node& parent, std::string_view name) {
    return trimmed(parent.find_child([&](const pugi::xml_node& child) { return local_name(child) == name; })
                       .text()
                       .get());
}

std::vector<pugi::xml_node> elements_named(const pugi::xml_node& root, std::string_view name) {
    std::vector<pugi::xml_node> found;
    root.find_node([&](const pugi::xml_node& node) {
        if (local_name(node) == name) {
            found.push_back(node);
        }
        return false;
    });
    return found;
}

std::optional<double> xml_time_s(std::string_view text) {
    const std::optional<Timestamp> stamp = parse_timestamp(text);
    return stamp && stamp->day_first_s ? std::optional(*stamp->day_first_s + stamp->time_of_day_s)
                                       : std::nullopt;
}

class XmlTrackReader {
public:
    XmlTrackReader(std::string_view text, const std::filesystem::path& file) : text_(text), file_(file) {}

    Track read() {
        pugi::xml_document document;
        if (const pugi::xml_parse_result result = document.load_buffer(text_.data(), text_.size()); !result) {
            throw InputError("{}:{}: is cut off or is not XML ({}); export or download it again",
                             file_.string(), line_at(result.offset), result.description());
        }
        const pugi::xml_node root = document.document_element();
        if (local_name(root) == "gpx") {
            read_gpx(root);
        } else if (local_name(root) == "kml") {
            read_kml(root);
        } else {
            throw InputError("{}: holds <{}>, not <gpx> or <kml>; export the track as GPX", file_.string(),
                             root.name());
        }
        return std::move(track_);
    }

private:
    std::size_t line_at(std::ptrdiff_t offset) const {
        return std::ranges::count(text_.substr(0, offset), '\n') + 1;
    }

    void add(const TrackPoint& point, const pugi::xml_node& node) {
        add_track_point(track_, point, file_, [&] { return line_at(node.offset_debug()); });
    }

    double number(std::string_view text, const pugi::xml_node& node) const {
        const std::optional<double> value =
            text.find(',') == std::string_view::npos ? parse_decimal(text) : std::nullopt;
        if (!value) {
            throw InputError("{}:{}: <{}> has '{:.40}' where a number belongs; write one such as 46.5",
                             file_.string(), line_at(node.offset_debug()), node.name(), text);
        }
        return *value;
    }

    GeoPoint gpx_place(const pugi::xml_node& node) const {
        return {number(node.attribute("lat").value(), node), number(node.attribute("lon").value(), node)};
    }

    /// A file with a recorded track and a planned route means the track.
    void read_gpx(const pugi::xml_node& root) {
        std::vector<pugi::xml_node> nodes = elements_named(root, "trkpt");
        const bool recorded = !nodes.empty();
        for (const pugi::xml_node& node : recorded ? nodes : elements_named(root, "rtept")) {
            const std::string_view height = child_text(node, "ele");
            add({gpx_place(node),
                 height.empty() || height == "NaN" ? std::nullopt : std::optional(number(height, node)),
                 xml_time_s(child_text(node, "time"))},
                node);
        }
        for (const pugi::xml_node& node : root.children()) {
            if (local_name(node) == "wpt" && !child_text(node, "name").empty()) {
                track_.waypoints.push_back({std::string(child_text(node, "name")), gpx_place(node)});
            } else if (local_name(node) == (recorded ? "trk" : "rte") && track_.name.empty()) {
                track_.name = child_text(node, "name");
            }
        }
    }

    /// Removes "lon,lat" or "lon,lat,height" from the start of `text`. A gx:coord has blanks for commas.
    TrackPoint take_coordinates(std::string_view& text, bool blank_separated,
                                const pugi::xml_node& node) const {
        std::array<std::optional<double>, 3> parts;
        for (std::optional<double>& part : parts) {
            const std::string_view digits = text.substr(0, text.find_first_of(", \t\r\n"));
            part = number(digits, node);
            text = trimmed(text.substr(digits.size()));
            if (text.starts_with(',')) {
                text = trimmed(text.substr(1));
            } else if ((text.empty() || !blank_separated) && parts[1]) {
                break;
            }
        }
        return {{*parts[1], *parts[0]}, parts[2]};
    }

    /// By default KML lays a line on the ground, whatever heights it has.
    void add_kml(TrackPoint point, std::string_view altitude_mode, const pugi::xml_node& node) {
        track_.heights_above_ground = track_.heights_above_ground || altitude_mode == "relativeToGround";
        if (altitude_mode != "absolute" && altitude_mode != "relativeToGround") {
            point.height_m.reset();
        }
        add(point, node);
    }

    void read_gx_track(const pugi::xml_node& line) {
        std::string_view mode = child_text(line, "altitudeMode");
        mode = mode.empty() ? child_text(line.parent(), "altitudeMode") : mode;
        const std::vector<pugi::xml_node> times = elements_named(line, "when");
        std::size_t index = 0;
        for (const pugi::xml_node& node : elements_named(line, "coord")) {
            if (std::string_view text = trimmed(node.text().get()); !text.empty()) {
                TrackPoint point = take_coordinates(text, true, node);
                point.time_s = index < times.size() ? xml_time_s(times[index].text().get()) : std::nullopt;
                add_kml(point, mode, node);
            }
            ++index;
        }
    }

    /// Exports often draw a timed track again as a plain line.
    void read_kml(const pugi::xml_node& root) {
        for (const pugi::xml_node& line : elements_named(root, "Track")) {
            read_gx_track(line);
        }
        if (track_.points.empty()) {
            for (const pugi::xml_node& line : elements_named(root, "LineString")) {
                const std::string_view mode = child_text(line, "altitudeMode");
                for (std::string_view text = child_text(line, "coordinates"); !text.empty();) {
                    add_kml(take_coordinates(text, false, line), mode, line);
                }
            }
        }
        for (const pugi::xml_node& point : elements_named(root, "Point")) {
            std::string_view text = child_text(point, "coordinates");
            if (const std::string_view name = child_text(point.parent(), "name");
                !name.empty() && !text.empty()) {
                track_.waypoints.push_back({std::string(name), take_coordinates(text, false, point).place});
            }
        }
        track_.name = child_text(root.first_child(), "name");
    }

    std::string_view text_;
    const std::filesystem::path& file_;
    Track track_;
};

} // namespace

Track parse_xml_track(std::string_view text, const std::filesystem::path& file) {
    return XmlTrackReader(text, file).read();
}

} // namespace flyover
