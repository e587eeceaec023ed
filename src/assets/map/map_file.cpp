#include "assets/map/map_file.h"

#include "assets/map/map_formats.h"
#include "core/error.h"
#include "core/files.h"
#include "core/profile.h"

#include <algorithm>
#include <cmath>

namespace flyover {

namespace {

bool is_osm(const std::filesystem::path& file) {
    require_regular_file(file);
    const std::string extension = lowercase_extension(file);
    if (extension == ".geojson" || extension == ".json" || extension == ".gpkg") {
        return false;
    }
    if (extension != ".pbf" && extension != ".osm" && extension != ".xml" && extension != ".gz" &&
        extension != ".bz2") {
        throw InputError(
            "{}: is no kind of map that flyover reads; give it a .osm.pbf, .osm, .geojson or .gpkg file",
            file.string());
    }
    return true;
}

} // namespace

bool GeoWindow::holds(const glm::dvec2& point_deg) const {
    const double east_deg = std::abs(point_deg.x - centre_deg.x);
    return std::abs(point_deg.y - centre_deg.y) <= half_size_deg.y &&
           std::min(east_deg, std::abs(360 - east_deg)) <= half_size_deg.x;
}

void require_few_points(std::size_t count, const std::filesystem::path& file) {
    if (count > most_map_points) {
        throw InputError("{}: has more than the limit of {} points near the film; cut a smaller extract, as "
                         "with `osmium extract`",
                         file.string(), most_map_points);
    }
}

MapFile read_map(const std::filesystem::path& file, const GeoWindow& window) {
    const StageTimer timer("read map");
    return is_osm(file) ? read_osm(file, window) : read_vector_map(file, window);
}

GeoPoint map_centre(const std::filesystem::path& file) {
    if (const std::optional<GeoWindow> extent = is_osm(file) ? osm_extent(file) : std::nullopt) {
        return {extent->centre_deg.y, extent->centre_deg.x};
    }
    std::vector<glm::dvec2> points_deg;
    for (const MapElement& element : read_map(file, {}).elements) {
        points_deg.push_back(element.parts.front().front());
    }
    if (points_deg.empty()) {
        throw InputError(
            "{}: holds nothing to draw; its features need OpenStreetMap's tags, such as building or highway",
            file.string());
    }
    const auto median = [&](int axis) {
        const auto middle = points_deg.begin() + std::ssize(points_deg) / 2;
        std::ranges::nth_element(points_deg, middle, {},
                                 [axis](const glm::dvec2& point) { return point[axis]; });
        return (*middle)[axis];
    };
    return {median(1), median(0)};
}

} // namespace flyover
