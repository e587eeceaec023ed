#include "render/water/extent.h"

#include "world/sphere.h"

#include <glm/geometric.hpp>

#include <array>

namespace flyover {
namespace {

/// Collects places in a picture, and gives the pixels around them.
class PixelHull {
public:
    void add(const glm::dvec2& place_px) {
        least_px_ = glm::min(least_px_, place_px);
        most_px_ = glm::max(most_px_, place_px);
    }

    WaterExtent extent(const View& view, const glm::dvec2& margin_px, double nearest_m) const {
        const glm::dvec2 size_px(view.width_px, view.height_px);
        return {glm::clamp(glm::floor(least_px_ - margin_px), glm::dvec2(0), size_px),
                glm::clamp(glm::ceil(most_px_ + margin_px), glm::dvec2(0), size_px), nearest_m};
    }

private:
    glm::dvec2 least_px_{1e30};
    glm::dvec2 most_px_{-1e30};
};

} // namespace

WaterExtent sea_extent(const View& view, double level_m, double crest_m) {
    constexpr int steps = 32;
    const double height_m = view.eye_m.y - level_m;
    if (height_m <= 0) {
        return {};
    }
    const double over_crests_m = std::max(height_m - crest_m, 0.0);
    const double dip_sine = std::sqrt(1 - std::pow(1 - over_crests_m / (earth_radius_m + view.eye_m.y), 2));
    // An eye among the crests sees some of them above the horizon.
    const double highest_sine = (over_crests_m > 0 ? -dip_sine : 0.5) + 2 * view.pixel_angle_rad;
    const glm::dvec2 step_px = glm::dvec2(view.width_px, view.height_px) / (1.0 * steps);
    const glm::dmat3 ray_from_pixel = view.ray_from_pixel();
    PixelHull hull;
    double steepest_sine = 0;
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            const glm::dvec2 place_px = glm::dvec2(column, row) * step_px;
            const double sine = glm::normalize(ray_from_pixel * glm::dvec3(place_px, 1)).y;
            if (sine < highest_sine) {
                hull.add(place_px);
                steepest_sine = std::max(steepest_sine, -sine);
            }
        }
    }
    return hull.extent(view, step_px, over_crests_m / (steepest_sine + 0.01));
}

WaterExtent lake_extent(const View& view, double level_m, const Bounds& bounds) {
    if (view.eye_m.y <= level_m) {
        return {};
    }
    const glm::dmat4 clip_from_tangent = view.clip_from_tangent();
    const auto offset_m = [&](const glm::dvec2& xz_m, double rise_m) {
        return tangent_offset_m(view.eye_m, {xz_m.x, level_m + rise_m, xz_m.y});
    };
    // The water bulges above the plane through its corners, so this is a box.
    const double bulge_m = glm::dot(bounds.size_m(), bounds.size_m()) / (8 * earth_radius_m);
    std::array<glm::dvec4, 8> corners{};
    for (int index = 0; index < 8; ++index) {
        const glm::dvec2 xz_m = bounds.least_m + bounds.size_m() * glm::dvec2(index & 1, index >> 1 & 1);
        corners[index] = clip_from_tangent * glm::dvec4(offset_m(xz_m, (index >> 2) * bulge_m), 1);
    }
    PixelHull hull;
    const auto add = [&](const glm::dvec4& clip) {
        hull.add((glm::dvec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 *
                 glm::dvec2(view.width_px, view.height_px));
    };
    for (const glm::dvec4& corner : corners) {
        if (corner.w < View::near_m) {
            continue;
        }
        add(corner);
        for (const glm::dvec4& other : corners) {
            if (other.w < View::near_m) {
                add(glm::mix(corner, other, (corner.w - View::near_m) / (corner.w - other.w)));
            }
        }
    }
    return hull.extent(view, glm::dvec2(1), glm::length(offset_m(bounds.nearest_m(xz(view.eye_m)), 0)));
}

} // namespace flyover
