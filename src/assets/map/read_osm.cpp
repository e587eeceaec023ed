#include "assets/map/map_formats.h"
#include "core/error.h"
#include "core/files.h"

#include <osmium/io/any_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>

#include <algorithm>
#include <unordered_map>

namespace flyover {
namespace {

using Points = std::vector<glm::dvec2>;

/// On average, and far more than on a real map.
constexpr std::size_t most_ways_at_a_point = 2;

/// An absolute name, since libosmium would fetch one that looks like an address.
osmium::io::File osm_input(const std::filesystem::path& file) {
    const std::string extension = lowercase_extension(file);
    return osmium::io::File(std::filesystem::absolute(file).string(),
                            extension == ".pbf"                         ? "pbf"
                            : extension == ".gz" || extension == ".bz2" ? "osm" + extension
                                                                        : "osm");
}

template <typename Read>
auto with_osm_errors(const std::filesystem::path& file, const Read& read) {
    try {
        return read();
    } catch (const Error&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& failure) {
        throw InputError("{}: is cut short, or is not OpenStreetMap data of the kind that its name says "
                         "({}); download or export it again",
                         file.string(), failure.what());
    }
}

Tags tags_of(const osmium::OSMObject& object) {
    Tags tags;
    for (const osmium::Tag& tag : object.tags()) {
        tags.add(tag.key(), tag.value());
    }
    return tags;
}

/// libosmium's own assembler drops every area that an extract has cut, so outlines are handed on in pieces.
class OsmReader {
public:
    OsmReader(const std::filesystem::path& file, const GeoWindow& window) : file_(file), window_(window) {}

    MapFile read() && {
        each_buffer(osmium::osm_entity_bits::node | osmium::osm_entity_bits::relation);
        std::ranges::sort(nodes_, {}, &Node::id);
        each_buffer(osmium::osm_entity_bits::way);
        for (MapElement& area : areas_) {
            if (!area.parts.empty()) {
                map_.elements.push_back(std::move(area));
            } else if (!area.holes.empty()) {
                ++map_.left_out;
            }
        }
        return std::move(map_);
    }

private:
    struct Node {
        osmium::object_id_type id;
        osmium::Location location;
    };
    struct Membership {
        std::size_t area;
        bool is_hole;
    };

    void each_buffer(osmium::osm_entity_bits::type kinds) {
        osmium::io::Reader reader(osm_input(file_), kinds, osmium::io::read_meta::no);
        while (const osmium::memory::Buffer buffer = reader.read()) {
            for (const osmium::Node& node : buffer.select<osmium::Node>()) {
                add(node);
            }
            for (const osmium::Relation& relation : buffer.select<osmium::Relation>()) {
                add(relation);
            }
            for (const osmium::Way& way : buffer.select<osmium::Way>()) {
                add(way);
            }
            require_few_points(nodes_.size(), file_);
        }
        reader.close();
    }

    bool is_kept(const osmium::Location& location) const {
        return location.valid() && window_.holds({location.lon(), location.lat()});
    }

    void add(const osmium::Node& node) {
        if (!is_kept(node.location())) {
            return;
        }
        nodes_.push_back({node.id(), node.location()});
        if (Tags tags = tags_of(node); tags.name_a_feature()) {
            map_.elements.push_back(
                {std::move(tags), MapShape::point, {{{node.location().lon(), node.location().lat()}}}});
        }
    }

    void add(const osmium::Relation& relation) {
        Tags tags = tags_of(relation);
        if (!relation.tags().has_tag("type", "multipolygon") || !tags.name_a_feature()) {
            return;
        }
        for (const osmium::RelationMember& member : relation.members()) {
            if (member.type() == osmium::item_type::way) {
                memberships_.insert(
                    {member.ref(), {areas_.size(), std::string_view(member.role()) == "inner"}});
            }
        }
        areas_.push_back({std::move(tags), MapShape::area});
    }

    /// The unbroken runs of a way's nodes that are in the file and the window.
    std::vector<Points> runs_of(const osmium::Way& way) const {
        std::vector<Points> runs;
        bool is_unbroken = false;
        for (const osmium::NodeRef& reference : way.nodes()) {
            const auto node = std::ranges::lower_bound(nodes_, reference.ref(), {}, &Node::id);
            // Overpass and `osmium add-locations-to-ways` put the place in the way.
            const osmium::Location location =
                node != nodes_.end() && node->id == reference.ref() ? node->location : reference.location();
            const bool is_present = is_kept(location);
            if (is_present) {
                (is_unbroken ? runs.back() : runs.emplace_back())
                    .emplace_back(location.lon(), location.lat());
            }
            is_unbroken = is_present;
        }
        return runs;
    }

    void add(const osmium::Way& way) {
        std::vector<Points> runs = runs_of(way);
        if (runs.empty()) {
            return;
        }
        std::erase_if(runs, [](const Points& run) { return run.size() < 2; });
        // A way may carry its own places, and is copied into each of its relations.
        way_point_count_ += way.nodes().size() * std::max<std::size_t>(memberships_.count(way.id()), 1);
        require_few_points(way_point_count_ / most_ways_at_a_point, file_);
        for (auto [member, end] = memberships_.equal_range(way.id()); member != end; ++member) {
            MapElement& area = areas_[member->second.area];
            std::ranges::copy(runs, std::back_inserter(member->second.is_hole ? area.holes : area.parts));
        }
        Tags tags = tags_of(way);
        if (!tags.name_a_feature()) {
            return;
        }
        if (runs.empty()) {
            ++map_.left_out;
            return;
        }
        // Some extracts drop the missing nodes from the way too, which leaves a building open.
        const bool is_area =
            (way.is_closed() || tags.has("building") || tags.has("landuse") || tags.match("natural=water")) &&
            tags.name_an_area();
        map_.elements.push_back(
            {std::move(tags), is_area ? MapShape::area : MapShape::line, std::move(runs)});
    }

    const std::filesystem::path& file_;
    GeoWindow window_;
    std::vector<Node> nodes_;
    std::size_t way_point_count_ = 0;
    std::vector<MapElement> areas_;
    std::unordered_multimap<osmium::object_id_type, Membership> memberships_;
    MapFile map_;
};

} // namespace

std::optional<GeoWindow> osm_extent(const std::filesystem::path& file) {
    const osmium::Box box = with_osm_errors(file, [&] {
        return osmium::io::Reader(osm_input(file), osmium::osm_entity_bits::nothing).header().joined_boxes();
    });
    if (!box.valid()) {
        return std::nullopt;
    }
    const glm::dvec2 least_deg(box.bottom_left().lon(), box.bottom_left().lat());
    const glm::dvec2 most_deg(box.top_right().lon(), box.top_right().lat());
    return GeoWindow{(least_deg + most_deg) / 2.0, (most_deg - least_deg) / 2.0};
}

MapFile read_osm(const std::filesystem::path& file, const GeoWindow& window) {
    MapFile map = with_osm_errors(file, [&] { return OsmReader(file, window).read(); });
    map.extent = osm_extent(file);
    return map;
}

} // namespace flyover
