#include "render/water/extent.h"

#include "core/parallel.h"
#include "world/space/sphere.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

namespace flyover {
namespace {

/// Lowers each of `rises_m` to the lowest point of one ray of a row: where it meets land, or else where it
/// passes nearest the Earth's centre.
FLYOVER_VECTORISED void lower_to_rays(glm::vec3 first_ray, glm::vec3 step, const float* land_depths_m,
                                      float eye_radius_m, std::vector<float>& rises_m) {
    const int count = static_cast<int>(rises_m.size());
    float* const rises = rises_m.data();
#pragma omp simd
    for (int column = 0; column < count; ++column) {
        const float x = first_ray.x + step.x * column;
        const float y = first_ray.y + step.y * column;
        const float z = first_ray.z + step.z * column;
        const float bend_per_m = (x * x + y * y + z * z) / eye_radius_m;
        const float closest_m = y < 0 ? -y / bend_per_m : 0;
        const float land_m = land_depths_m[column];
        const float depth_m = land_m > 0 && land_m < closest_m ? land_m : closest_m;
        const float rise_m = depth_m * (y + 0.5F * bend_per_m * depth_m);
        rises[column] = rise_m < rises[column] ? rise_m : rises[column];
    }
}

} // namespace

bool WaterExtent::holds(const PixelBox& block) const {
    return std::ranges::any_of(boxes, [&](const PixelBox& box) { return box.meets(block); });
}

LowestRays::LowestRays(const View& view, const Image& land_depth_m)
    : view_(view),
      rise_m_((view.width_px - 1) / pixel_block_px + 1, (view.height_px - 1) / pixel_block_px + 1, 1) {
    const glm::dmat3 ray_from_pixel = view.ray_from_pixel();
    const std::vector<float> no_land(view.width_px);
    std::vector<float> rises_m(view.width_px);
    for (int block_row = 0; block_row < rise_m_.height; ++block_row) {
        const int top = block_row * pixel_block_px;
        const int bottom = std::min(top + pixel_block_px, view.height_px) - 1;
        std::ranges::fill(rises_m, 0);
        const auto lower = [&](int row, const float* land_m, double nudge_px) {
            lower_to_rays(ray_from_pixel * glm::dvec3(0.5, row + 0.5 + nudge_px, 1), ray_from_pixel[0],
                          land_m, static_cast<float>(earth_radius_m + view.eye_m.y), rises_m);
        };
        const auto land_in = [&](int row) {
            return land_depth_m.empty() ? no_land.data() : land_depth_m.at(0, row);
        };
        // The soft horizon begins in the pixel above it.
        lower(top, land_in(top), -1);
        lower(bottom, land_in(bottom), 1);
        for (int row = top; row <= bottom && !land_depth_m.empty(); ++row) {
            lower(row, land_in(row), ray_from_pixel[1].y < 0 ? 1 : -1);
        }
        for (int column = 0; column < view.width_px; ++column) {
            float& rise_m = *rise_m_.at(column / pixel_block_px, block_row);
            rise_m = std::min(rise_m, rises_m[column]);
        }
    }
}

bool LowestRays::get_under(const PixelBox& block, double top_m) const {
    const double drop_m = view_.eye_m.y - top_m;
    if (drop_m <= 0) {
        // An eye among the crests sees some of them above the horizon.
        const glm::dvec2 middle_px = glm::dvec2(block.least_px + block.most_px) / 2.0;
        return glm::normalize(view_.ray_from_pixel() * glm::dvec3(middle_px, 1)).y <
               0.3 + pixel_block_px * view_.pixel_angle_rad;
    }
    return *rise_m_.at(block.least_px.x / pixel_block_px, block.least_px.y / pixel_block_px) <
           -drop_m * (1 - 1e-5 - drop_m / (2 * (earth_radius_m + view_.eye_m.y)));
}

WaterExtent gather_blocks(const View& view, const PixelBox& box, double top_m,
                          const std::function<bool(const PixelBox&)>& includes) {
    if (box.empty()) {
        return {};
    }
    const glm::dmat3 ray_from_pixel = view.ray_from_pixel();
    WaterExtent extent{.hull = {view.size_px(), {0, 0}}};
    double steepest_sine = -1;
    extent.boxes = join_blocks(view.size_px(), box, [&](const PixelBox& block) {
        if (!includes(block)) {
            return false;
        }
        extent.hull = extent.hull.joined(block);
        const glm::dvec2 middle_px = glm::dvec2(block.least_px + block.most_px) / 2.0;
        steepest_sine = std::max(steepest_sine, -glm::normalize(ray_from_pixel * glm::dvec3(middle_px, 1)).y);
        return true;
    });
    steepest_sine += pixel_block_px * view.pixel_angle_rad;
    extent.nearest_m = std::max(view.eye_m.y - top_m, 0.0) / std::clamp(steepest_sine, 1e-3, 1.0);
    return extent;
}

} // namespace flyover
