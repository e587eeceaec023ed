#include "assets/map/map_formats.h"
#include "core/error.h"

#ifdef FLYOVER_GDAL

#include "assets/gdal/gdal_setup.h"

#include <ogrsf_frmts.h>

#include <algorithm>
#include <glm/common.hpp>

namespace flyover {
namespace {

Tags tags_in_fields(const OGRFeature& feature) {
    Tags tags;
    for (int field = 0; field < feature.GetFieldCount(); ++field) {
        if (!feature.IsFieldSetAndNotNull(field)) {
            continue;
        }
        const std::string_view key = feature.GetFieldDefnRef(field)->GetNameRef();
        if (key != "other_tags") {
            tags.add(key, feature.GetFieldAsString(field));
            continue;
        }
        // ogr2ogr and QGIS keep most of OSM's tags in this field, as "key"=>"value","key"=>"value".
        const CPLStringList words(
            CSLTokenizeString2(feature.GetFieldAsString(field), ",=>", CSLT_HONOURSTRINGS));
        for (int word = 0; word + 1 < words.size(); word += 2) {
            tags.add(words[word], words[word + 1]);
        }
    }
    return tags;
}

std::vector<glm::dvec2> points_of(const OGRSimpleCurve& curve) {
    std::vector<glm::dvec2> points;
    for (const OGRPoint& point : curve) {
        points.emplace_back(point.getX(), point.getY());
    }
    return points;
}

/// Nothing for a collection, or for a shape that is too small to be one.
MapElement element_of(const OGRGeometry& geometry, const Tags& tags) {
    MapElement element{tags};
    const OGRwkbGeometryType type = wkbFlatten(geometry.getGeometryType());
    if (type == wkbPoint) {
        element.parts = {{{geometry.toPoint()->getX(), geometry.toPoint()->getY()}}};
    } else if (type == wkbLineString) {
        element.parts = {points_of(*geometry.toLineString())};
        element.shape = geometry.toLineString()->get_IsClosed() != 0 && tags.name_an_area() ? MapShape::area
                                                                                            : MapShape::line;
    } else if (type == wkbPolygon) {
        // Exporters write a roundabout or an island's coast as a polygon too.
        element.shape = tags.name_an_area() || tags.match("aeroway=runway aeroway=taxiway highway=pedestrian")
                            ? MapShape::area
                            : MapShape::line;
        for (const OGRLinearRing* ring : *geometry.toPolygon()) {
            (element.parts.empty() ? element.parts : element.holes).push_back(points_of(*ring));
        }
    }
    return element;
}

void add_elements(const OGRGeometry& whole, const Tags& tags, const GeoWindow& window,
                  const std::filesystem::path& file, std::size_t& point_count, MapFile& map) {
    for (std::vector<const OGRGeometry*> waiting{&whole}; !waiting.empty();) {
        const OGRGeometry& geometry = *waiting.back();
        waiting.pop_back();
        if (OGR_GT_IsSubClassOf(geometry.getGeometryType(), wkbGeometryCollection) != 0) {
            waiting.insert(waiting.end(), geometry.toGeometryCollection()->begin(),
                           geometry.toGeometryCollection()->end());
            continue;
        }
        MapElement element = element_of(geometry, tags);
        if (geometry.IsEmpty() != 0 || element.parts.empty() || element.parts.front().empty()) {
            ++map.left_out;
            continue;
        }
        const std::vector<glm::dvec2>& outline = element.parts.front();
        if (!std::ranges::all_of(outline, [](const glm::dvec2& point) {
                return std::abs(point.x) <= 360 && std::abs(point.y) <= 90;
            })) {
            throw InputError("{}: its coordinates are not longitude and latitude, and it names no "
                             "projection; export it as EPSG:4326",
                             file.string());
        }
        OGREnvelope box;
        geometry.getEnvelope(&box);
        if (window.holds(glm::clamp(window.centre_deg, {box.MinX, box.MinY}, {box.MaxX, box.MaxY})) ||
            window.holds(outline.front())) {
            point_count += outline.size();
            for (const std::vector<glm::dvec2>& hole : element.holes) {
                point_count += hole.size();
            }
            require_few_points(point_count, file);
            map.elements.push_back(std::move(element));
        }
    }
}

} // namespace

MapFile read_vector_map(const std::filesystem::path& file, const GeoWindow& window) {
    const auto broken = [&] {
        const std::string complaint = gdal_complaint();
        return InputError(
            "{}: is cut short, or is not GeoJSON or a GeoPackage of features{}; export it again",
            file.string(), complaint.empty() ? "" : " (" + complaint + ")");
    };
    const GDALDatasetUniquePtr dataset = open_gdal_dataset(file, GDAL_OF_VECTOR);
    if (!dataset) {
        throw broken();
    }
    MapFile map;
    std::size_t point_count = 0;
    bool has_tags = false;
    const OGRSpatialReference degrees = longitude_latitude();
    for (OGRLayer* layer : dataset->GetLayers()) {
        const std::unique_ptr<OGRCoordinateTransformation> to_degrees(
            layer->GetSpatialRef() != nullptr
                ? OGRCreateCoordinateTransformation(layer->GetSpatialRef(), &degrees)
                : nullptr);
        CPLErrorReset();
        for (const OGRFeatureUniquePtr& feature : *layer) {
            const Tags tags = tags_in_fields(*feature);
            OGRGeometry* geometry = feature->GetGeometryRef();
            if (!tags.name_a_feature()) {
                continue;
            }
            has_tags = true;
            if (geometry == nullptr || (to_degrees && geometry->transform(to_degrees.get()) != OGRERR_NONE)) {
                ++map.left_out;
                CPLErrorReset();
                continue;
            }
            add_elements(*geometry, tags, window, file, point_count, map);
        }
        if (CPLGetLastErrorType() == CE_Failure) {
            throw broken();
        }
    }
    if (!has_tags) {
        throw InputError(
            R"({}: none of its features says what it is; give them OpenStreetMap's tags as properties, such as "natural": "glacier")",
            file.string());
    }
    return map;
}

} // namespace flyover

#else

namespace flyover {

MapFile read_vector_map(const std::filesystem::path& file, const GeoWindow& /*window*/) {
    throw InputError("{}: this flyover was built without GDAL; give it a .osm.pbf or .osm file",
                     file.string());
}

} // namespace flyover

#endif
