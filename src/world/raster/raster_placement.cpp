#include "world/raster/raster_placement.h"

#include "core/error.h"
#include "world/space/sphere.h"
#include "world/tiles/knots.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace flyover {

RasterPlacement::RasterPlacement(const Raster& raster, const GeoPoint& anchor, const glm::dvec2& anchor_xz_m)
    : raster_(raster), anchor_(anchor), anchor_xz_m_(anchor_xz_m) {
    const auto world_m = [&](const glm::dvec2& pixel) {
        return anchor_xz_m + world_from_geo(anchor, raster.geo_from_pixel(pixel));
    };
    const glm::dvec2 size(raster.width, raster.height);
    const glm::dvec2 middle_m = world_m(size / 2.0);
    const glm::dmat2 cell_m(world_m(size / 2.0 + glm::dvec2(1, 0)) - middle_m,
                            world_m(size / 2.0 + glm::dvec2(0, 1)) - middle_m);
    cell_size_m_ = {glm::length(cell_m[0]), glm::length(cell_m[1])};
    pixels_per_metre_ = glm::inverse(cell_m);
    bounds_ = {middle_m, middle_m};
    for (int point = 0; point < 25; ++point) {
        const glm::dvec2 xz_m = world_m(size * glm::dvec2(glm::ivec2(point % 5, point / 5)) / 4.0);
        bounds_ = bounds_.joined({xz_m, xz_m});
    }
    constexpr double farthest_m = 3e6;
    if (!(glm::length(middle_m) < farthest_m && glm::length(bounds_.size_m()) < 2 * farthest_m &&
          std::abs(glm::determinant(cell_m)) > 1e-6)) {
        throw InputError("{}: must lie within 3000 km of the world's origin; crop it, leave out tiles that "
                         "are far apart, or remove any world.latitude and world.longitude",
                         raster.name);
    }
}

RasterPlacement::RasterPlacement(const Raster& raster, const Bounds& bounds)
    : raster_(raster), bounds_(bounds),
      cell_size_m_(bounds.size_m() / glm::dvec2(raster.width, raster.height)),
      pixels_per_metre_(1 / cell_size_m_.x, 0, 0, 1 / cell_size_m_.y) {}

void RasterPlacement::convert_to_pixels(std::vector<glm::dvec2>& points) const {
    const glm::dvec2 middle = glm::dvec2(raster_.width, raster_.height) / 2.0;
    const auto affine = [&](const glm::dvec2& xz_m) {
        return middle + pixels_per_metre_ * (xz_m - bounds_.centre_m());
    };
    if (!anchor_) {
        std::ranges::transform(points, points.begin(), affine);
        return;
    }
    // Projections fail far from home, so they are asked only near the raster.
    const Bounds near = bounds_.grown(0.05 * glm::length(bounds_.size_m()));
    std::vector<glm::dvec2> projected;
    for (const glm::dvec2& xz_m : points) {
        const GeoPoint geo = geo_from_world(*anchor_, near.nearest_m(xz_m) - anchor_xz_m_);
        projected.emplace_back(geo.longitude_deg, geo.latitude_deg);
    }
    raster_.pixels_from_geo(projected);
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = std::isfinite(projected[i].x + projected[i].y)
                        ? projected[i] + pixels_per_metre_ * (points[i] - near.nearest_m(points[i]))
                        : affine(points[i]);
    }
}

PixelField RasterPlacement::pixels(const TileAddress& address) const {
    std::vector<glm::dvec2> knots = knot_positions_m(address);
    convert_to_pixels(knots);
    return between_knots(knots, [](const glm::dvec2& from, const glm::dvec2& to, double share) {
        return glm::mix(from, to, share);
    });
}

double RasterPlacement::inside_m(const glm::dvec2& pixel) const {
    const glm::dvec2 to_edge_m =
        glm::min(pixel, glm::dvec2(raster_.width, raster_.height) - pixel) * cell_size_m_;
    return to_edge_m.x < 0 && to_edge_m.y < 0 ? -glm::length(to_edge_m) : std::min(to_edge_m.x, to_edge_m.y);
}

int RasterPlacement::mip_for(double spacing_m) const {
    return std::max(std::ilogb(spacing_m / std::sqrt(cell_size_m_.x * cell_size_m_.y)), 0);
}

} // namespace flyover
