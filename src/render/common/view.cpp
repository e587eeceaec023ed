#include "render/common/view.h"

#include "world/space/sphere.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <array>

namespace flyover {

glm::dmat4 View::clip_from_tangent() const {
    const glm::dvec2 half_size_px(width_px / 2.0, height_px / 2.0);
    glm::dmat4 clip_from_camera(0);
    clip_from_camera[0][0] = 1 / (half_size_px.x * pixel_angle_rad);
    clip_from_camera[1][1] = 1 / (half_size_px.y * pixel_angle_rad);
    clip_from_camera[2] = {offset_px.x / half_size_px.x, -offset_px.y / half_size_px.y, 0, -1};
    clip_from_camera[3][2] = near_m;
    return clip_from_camera * glm::dmat4(glm::transpose(tangent_from_camera));
}

glm::dmat3 View::ray_from_pixel() const {
    const glm::dvec2 corner = (offset_px - glm::dvec2(width_px, height_px) / 2.0) * pixel_angle_rad;
    return tangent_from_camera *
           glm::dmat3({pixel_angle_rad, 0, 0}, {0, -pixel_angle_rad, 0}, {corner.x, -corner.y, -1});
}

bool View::sees(const glm::dvec3& centre_m, double radius_m) const {
    const glm::dvec3 in_camera_m = centre_m * tangent_from_camera;
    for (const double side : {-1.0, 1.0}) {
        const glm::dvec2 slope =
            (glm::dvec2(width_px, height_px) / 2.0 + 2.0 + side * glm::dvec2(offset_px.x, -offset_px.y)) *
            pixel_angle_rad;
        const glm::dvec2 outside_m =
            (side * glm::dvec2(in_camera_m) + slope * in_camera_m.z) / glm::sqrt(1.0 + slope * slope);
        if (outside_m.x > radius_m || outside_m.y > radius_m) {
            return false;
        }
    }
    return true;
}

ViewUniforms View::uniforms() const {
    return {.clip_from_tangent = clip_from_tangent(),
            .ray_from_pixel = ray_from_pixel(),
            .view_size_px = size_px(),
            .pixel_angle_rad = pixel_angle_rad,
            .footprint_angle_rad = pixel_angle_rad * footprint_px,
            .near_m = near_m,
            .eye_altitude_m = eye_m.y,
            .eye_xz_rad = xz(eye_m) / earth_radius_m,
            .planet_from_tangent = planet_from_tangent(xz(eye_m))};
}

PixelBox View::pixels_of(const Bounds& bounds, double low_m, double high_m) const {
    const glm::dmat4 to_clip = clip_from_tangent();
    const glm::dvec2 whole_px(size_px());
    // The Earth bulges above the plane through the corners.
    const double bulge_m = glm::dot(bounds.size_m(), bounds.size_m()) / (8 * earth_radius_m);
    std::array<glm::dvec4, 8> corners{};
    for (int index = 0; index < 8; ++index) {
        const glm::dvec2 xz_m = bounds.least_m + bounds.size_m() * glm::dvec2(index & 1, index >> 1 & 1);
        const glm::dvec3 corner_m(xz_m.x, index < 4 ? low_m : high_m + bulge_m, xz_m.y);
        corners[index] = to_clip * glm::dvec4(tangent_offset_m(eye_m, corner_m), 1);
    }
    glm::dvec2 least_px(HUGE_VAL);
    glm::dvec2 most_px(-HUGE_VAL);
    const auto add = [&](const glm::dvec4& clip) {
        const glm::dvec2 place_px = (glm::dvec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * whole_px;
        least_px = glm::min(least_px, place_px - 1.0);
        most_px = glm::max(most_px, place_px + 2.0);
    };
    for (const glm::dvec4& corner : corners) {
        if (corner.w < near_m) {
            continue;
        }
        add(corner);
        for (const glm::dvec4& other : corners) {
            if (other.w < near_m) {
                add(glm::mix(corner, other, (corner.w - near_m) / (corner.w - other.w)));
            }
        }
    }
    return {glm::clamp(least_px, glm::dvec2(0), whole_px), glm::clamp(most_px, glm::dvec2(0), whole_px)};
}

} // namespace flyover
