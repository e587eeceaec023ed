#include "render/land/land_lod.h"

#include "world/land/ground.h"
#include "world/space/sphere.h"
#include "world/tiles/noise.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace flyover {
namespace {

/// No dry land is lower, so none hides what stands above the horizon of a sphere at this height.
constexpr double lowest_land_m = -500;
/// Haze hides the peaks that stand farther beyond the horizon.
constexpr double beyond_horizon_m = 80e3;

double horizon_distance_m(double height_m) {
    return earth_radius_m *
           std::acos(earth_radius_m / (earth_radius_m + std::max(height_m, 0.0) - lowest_land_m));
}

struct Fineness {
    /// Tile samples, and mesh cells, in the width of a pixel, at the far end of a level.
    double samples_per_px;
    double cells_per_px;
    /// The most samples that a level may span in an ordinary view, which bounds the memory of large frames.
    double most_samples;
};

Fineness fineness_of(const View& view, Quality quality) {
    if (view.purpose != ViewPurpose::picture) {
        return {0.5, 0.09, 700};
    }
    return quality == Quality::high ? Fineness{1.1, 0.33, 1500} : Fineness{0.85, 0.18, 1250};
}

/// A long lens sees a narrow wedge, and one that looks down a small patch, so they can afford longer ranges.
double affordable_range(const View& view, double most_samples) {
    constexpr double ordinary_width = 1.45;
    constexpr double longest_span = 3300;
    const double width = view.pixel_angle_rad * std::max(view.width_px, view.height_px);
    const double depth_share =
        std::min(width / std::max(view.tangent_from_camera[2].y - width / 2, 1e-3), 1.0);
    return std::min(most_samples * std::sqrt(ordinary_width / (std::min(width, 3.0) * depth_share)),
                    longest_span / depth_share);
}

} // namespace

LandBox LandBox::around(const TileAddress& address, const Field& height_m, glm::ivec2 first, int cells) {
    float low_m = HUGE_VALF;
    float high_m = -HUGE_VALF;
    for (int row = first.y; row <= first.y + cells; ++row) {
        const float* heights_m = height_m[row] + first.x;
#pragma omp simd reduction(min : low_m) reduction(max : high_m)
        for (int column = 0; column <= cells; ++column) {
            low_m = land::at_most(low_m, heights_m[column]);
            high_m = land::at_least(high_m, heights_m[column]);
        }
    }
    const double room_m = std::min(1.2 * address.spacing_m(), 3000.0) + 0.05 * (high_m - low_m);
    return {{address.position_m(first.x, first.y), address.position_m(first.x + cells, first.y + cells)},
            low_m - room_m,
            high_m + room_m};
}

LandLod::LandLod(const View& view, Quality quality)
    : eye_m(view.eye_m), reach_m(horizon_distance_m(view.eye_m.y) + beyond_horizon_m),
      blur_per_m(std::exp(-std::max(view.eye_m.y, 0.0) / 14e3) / 80e3), view_(view),
      planet_eye_m_(planet_from_world(view.eye_m)),
      planet_from_tangent_(planet_from_tangent(xz(view.eye_m))) {
    const Fineness fineness = fineness_of(view, quality);
    texture_range = std::max(std::min(fineness.samples_per_px / view.pixel_angle_rad,
                                      affordable_range(view, fineness.most_samples)),
                             32.0);
    mesh_range = std::max(texture_range * fineness.cells_per_px / fineness.samples_per_px,
                          view.purpose == ViewPurpose::picture ? 50.0 : 25.0);
}

std::vector<TileAddress> LandLod::tiles_in_reach(int level) const {
    const TileAddress least = TileAddress::containing(xz(eye_m) - reach_m, level);
    const TileAddress most = TileAddress::containing(xz(eye_m) + reach_m, level);
    std::vector<TileAddress> tiles;
    for (int z = least.z; z <= most.z; ++z) {
        for (int x = least.x; x <= most.x; ++x) {
            if (const TileAddress tile{level, x, z}; sees({tile.bounds(), -11'000, 9000})) {
                tiles.push_back(tile);
            }
        }
    }
    return tiles;
}

int LandLod::outermost_level(double range) const {
    return std::clamp(level_for_spacing(std::hypot(reach_m, eye_m.y) / range) + 1, root_level + 1, top_level);
}

double LandLod::level_distance_m(const Bounds& bounds) const {
    return glm::distance(bounds.nearest_m(xz(eye_m)), xz(eye_m));
}

double LandLod::distance_m(const LandBox& box) const {
    return std::hypot(level_distance_m(box.bounds), eye_m.y - std::clamp(eye_m.y, box.low_m, box.high_m));
}

bool LandLod::sees(const LandBox& box) const {
    if (level_distance_m(box.bounds) >
        std::min(
            {reach_m, view_.hidden_beyond_m, reach_m - beyond_horizon_m + horizon_distance_m(box.high_m)})) {
        return false;
    }
    const glm::dvec2 middle_m = box.bounds.centre_m();
    const glm::dvec3 centre_m =
        planet_from_world({middle_m.x, (box.low_m + box.high_m) / 2, middle_m.y}) - planet_eye_m_;
    const double radius_m = 0.505 * glm::length(glm::dvec3(box.bounds.size_m(), box.high_m - box.low_m));
    return view_.sees(centre_m * planet_from_tangent_, radius_m);
}

double distance_to_cover_m(const View& view, const Ground& ground) {
    constexpr double widest_rad = 0.03;
    constexpr double spacing_m = 64;
    constexpr double farthest_m = 150e3;
    const double radius_rad = view.pixel_angle_rad * (std::hypot(view.width_px, view.height_px) / 2 + 2);
    if (radius_rad > widest_rad || !ground.has_land() ||
        view.eye_m.y < ground.land_height_m(xz(view.eye_m), spacing_m)) {
        return HUGE_VAL;
    }
    const glm::dvec3 eye_m = planet_from_world(view.eye_m);
    const glm::dvec3 ahead = planet_from_tangent(xz(view.eye_m)) * -view.tangent_from_camera[2];
    for (double along_m = spacing_m; along_m < farthest_m; along_m += spacing_m + along_m / 100) {
        const glm::dvec3 place_m = world_from_planet(eye_m + along_m * ahead);
        // Room for slopes of 2 across the view, and for the land as other levels draw it.
        const double room_m = 3 * radius_rad * along_m + spacing_m + along_m / 200;
        if (place_m.y < 9000 && place_m.y + room_m < ground.land_height_m(xz(place_m), spacing_m)) {
            return glm::distance(xz(place_m), xz(view.eye_m)) + room_m;
        }
    }
    return HUGE_VAL;
}

} // namespace flyover
