#include "world/earth/earth_places.h"

#include "world/space/sphere.h"
#include "world/tiles/knots.h"

namespace flyover {

EarthPlaces earth_places(const GeoPoint& origin, const TileAddress& address) {
    std::vector<GeoPoint> exact;
    for (const glm::dvec2& xz_m : knot_positions_m(address)) {
        exact.push_back(geo_from_world(origin, xz_m));
    }
    return between_knots(exact, [](const GeoPoint& from, const GeoPoint& to, double share) {
        const double east_deg = to.longitude_deg - from.longitude_deg;
        const double shorter_deg = east_deg + (east_deg > 180 ? -360 : east_deg < -180 ? 360 : 0);
        return GeoPoint{from.latitude_deg + (to.latitude_deg - from.latitude_deg) * share,
                        from.longitude_deg + shorter_deg * share};
    });
}

} // namespace flyover
