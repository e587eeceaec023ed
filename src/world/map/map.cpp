#include "world/map/map.h"

#include "core/log.h"
#include "core/parallel.h"
#include "world/features/feature_index.h"
#include "world/map/rings.h"
#include "world/space/sphere.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <set>

namespace flyover {

namespace {

/// Boathouses stand in water, but a mended outline around more buildings than this has taken in dry land.
constexpr int most_buildings_in_water = 3;

glm::dvec2 projected_m(const Georeference& georeference, const glm::dvec2& point_deg) {
    return georeference.anchor_xz_m + world_from_geo(georeference.anchor, {point_deg.y, point_deg.x});
}

GeoWindow window_around(const Georeference& georeference, const Bounds& bounds) {
    const GeoPoint centre = geo_from_world(georeference.anchor, bounds.centre_m() - georeference.anchor_xz_m);
    const glm::dvec2 half_deg = glm::degrees(bounds.size_m() / (2 * earth_radius_m));
    return {{centre.longitude_deg, centre.latitude_deg},
            {half_deg.x / std::max(std::cos(glm::radians(centre.latitude_deg)), 1e-3), half_deg.y}};
}

void project(const Georeference& georeference, std::vector<Path>& paths) {
    for (Path& path : paths) {
        for (glm::dvec2& point : path) {
            point = projected_m(georeference, point);
        }
        path.erase(std::unique(path.begin(), path.end()), path.end());
    }
}

Bounds extent_of(const MapFile& file, const Georeference& georeference) {
    if (file.extent) {
        const GeoWindow& extent = *file.extent;
        const glm::dvec2 across_deg(extent.half_size_deg.x, -extent.half_size_deg.y);
        return bounds_of(Path{projected_m(georeference, extent.centre_deg - extent.half_size_deg),
                              projected_m(georeference, extent.centre_deg + extent.half_size_deg),
                              projected_m(georeference, extent.centre_deg - across_deg),
                              projected_m(georeference, extent.centre_deg + across_deg)});
    }
    Bounds bounds = bounds_of({});
    for (const MapElement& element : file.elements) {
        for (const Path& part : element.parts) {
            bounds = bounds.joined(bounds_of(part));
        }
    }
    return bounds;
}

/// Returns the places in `map.features` of the areas that had to be mended.
std::vector<std::size_t> add_features(std::vector<MapElement> elements, const Bounds& extent, Map& map) {
    std::vector<std::size_t> mended;
    for (MapElement& element : elements) {
        if (element.shape != MapShape::area) {
            for (Path& part : element.parts) {
                if (element.shape == MapShape::point || part.size() > 1) {
                    map.features.push_back({element.tags, element.shape, std::move(part)});
                }
            }
            continue;
        }
        Rings outlines = close_rings(std::move(element.parts), extent);
        Area area(std::move(outlines.closed), close_rings(std::move(element.holes), extent).closed);
        if (!(area.size_m2 > 0)) {
            ++map.left_out;
            continue;
        }
        if (outlines.were_mended) {
            mended.push_back(map.features.size());
        }
        map.features.push_back({std::move(element.tags), MapShape::area, {}, std::move(area)});
    }
    return mended;
}

void drop_floods(const std::vector<std::size_t>& mended, Map& map) {
    for (const std::size_t index : mended) {
        MapFeature& water = map.features[index];
        const auto is_flooded = [&](const MapFeature& other) {
            return other.shape == MapShape::area && water.area.contains(other.area.bounds.centre_m()) &&
                   other.tags.has("building");
        };
        if (water.tags.match("natural=water waterway=riverbank waterway=dock landuse=reservoir") &&
            std::ranges::count_if(map.features, is_flooded) > most_buildings_in_water) {
            water.tags = {};
            ++map.left_out;
        }
    }
}

/// Neighbouring extracts both hold what crosses their border.
void drop_repeats(std::vector<MapFeature>& features) {
    std::set<std::tuple<double, double, double, double, std::size_t, double, std::size_t>> seen;
    std::erase_if(features, [&](const MapFeature& feature) {
        const Bounds box = feature.shape == MapShape::area ? feature.area.bounds : bounds_of(feature.path);
        return !feature.tags.has("building:part") &&
               !seen.emplace(box.least_m.x, box.least_m.y, box.most_m.x, box.most_m.y, feature.path.size(),
                             feature.area.size_m2, feature.tags.hash())
                    .second;
    });
}

} // namespace

Map load_map(const std::vector<std::filesystem::path>& files, const Georeference& georeference,
             const Bounds& wanted) {
    Map map;
    for (const std::filesystem::path& name : files) {
        MapFile file = read_map(name, window_around(georeference, wanted));
        map.left_out += file.left_out;
        if (file.elements.empty()) {
            continue;
        }
        parallel_for(static_cast<int>(file.elements.size()), [&](int index) {
            project(georeference, file.elements[index].parts);
            project(georeference, file.elements[index].holes);
        });
        Bounds extent = extent_of(file, georeference);
        extent = {wanted.nearest_m(extent.least_m), wanted.nearest_m(extent.most_m)};
        map.bounds = map.bounds.joined(extent);
        drop_floods(add_features(std::move(file.elements), extent, map), map);
    }
    if (!files.empty() && map.features.empty()) {
        warn("{}: nothing in it can be drawn near the film; check that it is of this place, and that its "
             "coordinates are numbers, with longitude first",
             files.front().string());
    }
    if (files.size() > 1) {
        drop_repeats(map.features);
    }
    return map;
}

} // namespace flyover
