#include "plan/coverage.h"

#include "world/motion/attitude.h"
#include "world/motion/course.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace flyover {
namespace {

/// Tiles are named for their south-west corners.
std::pair<std::string, std::string> tile_corner(const GeoPoint& place) {
    const int latitude = static_cast<int>(std::floor(place.latitude_deg));
    const int longitude = static_cast<int>(std::floor(unwrapped_deg(place.longitude_deg, 0)));
    return {fmt::format("{}{:02}", latitude < 0 ? 'S' : 'N', std::abs(latitude)),
            fmt::format("{}{:03}", longitude < 0 ? 'W' : 'E', std::abs(longitude))};
}

/// Such as "N45E006".
std::string srtm_tile_name(const GeoPoint& place) {
    const auto [latitude, longitude] = tile_corner(place);
    return latitude + longitude;
}

std::string copernicus_tile_name(const GeoPoint& place) {
    const auto [latitude, longitude] = tile_corner(place);
    return fmt::format("Copernicus_DSM_COG_10_{}_00_{}_00_DEM.tif", latitude, longitude);
}

} // namespace

bool is_within(const Bounds& bounds, const glm::dvec3& position_m) {
    return bounds.nearest_m(xz(position_m)) == xz(position_m);
}

std::string advise_on_coverage(const World& world) {
    const std::optional<Bounds> bounds = world.ground().data_bounds();
    // A scene that names a kind of land means to invent it.
    if (!bounds &&
        (!world.scene().flight.has_track() || world.scene().summary.values.contains("terrain.kind"))) {
        return {};
    }
    const std::vector<RoutePoint>& route = world.course().route;
    std::vector<std::string> tiles;
    const RoutePoint* first = nullptr;
    double outside_m = 0;
    for (std::size_t i = 1; i < route.size(); ++i) {
        if (bounds && is_within(*bounds, route[i].position_m)) {
            continue;
        }
        first = first != nullptr ? first : &route[i];
        outside_m += route[i].distance_m - route[i - 1].distance_m;
        const std::string tile =
            srtm_tile_name(geo_from_world(world.ground().origin(), xz(route[i].position_m)));
        if (std::ranges::find(tiles, tile) == tiles.end()) {
            tiles.push_back(tile);
        }
    }
    if (first == nullptr) {
        return {};
    }
    const GeoPoint leaves = geo_from_world(world.ground().origin(), xz(first->position_m));
    const std::string problem =
        bounds ? fmt::format("the flight leaves the DEM at {:.2f} s (lat {:.4f}, lon {:.4f}), and {:.1f} km "
                             "of it are outside",
                             first->time_s, leaves.latitude_deg, leaves.longitude_deg, outside_m / 1000)
               : "the track has no DEM under it";
    return fmt::format(
        "{}; add the SRTM or Copernicus {} {} ({}.hgt or {}{}), or let `flyover fetch` find the data",
        problem, tiles.size() > 1 ? "tiles" : "tile", fmt::join(tiles, ", "), tiles.front(),
        copernicus_tile_name(leaves), tiles.size() > 1 ? ", and so on" : "");
}

} // namespace flyover
