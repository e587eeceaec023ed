#include "render/panorama.h"

#include "core/parallel.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <numbers>

namespace flyover {
namespace {

/// Faces overlap by this much, so that filters near their edges have true neighbours.
constexpr int face_margin_px = 4;

std::array<glm::dmat3, 6> camera_from_faces() {
    const auto facing = [](const glm::dvec3& forward, const glm::dvec3& up) {
        return glm::dmat3(glm::cross(forward, up), up, -forward);
    };
    return {facing({1, 0, 0}, {0, 1, 0}),  facing({-1, 0, 0}, {0, 1, 0}), facing({0, 1, 0}, {0, 0, 1}),
            facing({0, -1, 0}, {0, 0, 1}), facing({0, 0, 1}, {0, 1, 0}),  facing({0, 0, -1}, {0, 1, 0})};
}

int face_towards(const glm::dvec3& direction) {
    const glm::dvec3 size = glm::abs(direction);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + (direction[axis] < 0 ? 1 : 0);
}

glm::dvec3 panorama_direction(const View& whole, int x, int y) {
    const double azimuth = ((x + 0.5 + whole.offset_px.x) / whole.width_px - 0.5) * 2 * std::numbers::pi;
    const double elevation = (0.5 - (y + 0.5 + whole.offset_px.y) / whole.height_px) * std::numbers::pi;
    return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
            -std::cos(azimuth) * std::cos(elevation)};
}

/// Colour is interpolated. Depth, normal and id would mean nothing if mixed, so they take the nearest pixel.
void copy_from_face(const Layers& face, const glm::dvec2& at_px, double ray_per_axis, Layers& whole, int x,
                    int y) {
    const glm::ivec2 corner(glm::floor(at_px - 0.5));
    const glm::vec2 t(at_px - 0.5 - glm::dvec2(corner));
    for (int channel = 0; channel < 4; ++channel) {
        const auto row = [&](int face_y) {
            return glm::mix(face.color.at(corner.x, face_y)[channel],
                            face.color.at(corner.x + 1, face_y)[channel], t.x);
        };
        whole.color.at(x, y)[channel] = glm::mix(row(corner.y), row(corner.y + 1), t.y);
    }
    if (!face.depth_m.empty()) {
        const glm::ivec2 nearest(at_px);
        *whole.depth_m.at(x, y) = *face.depth_m.at(nearest.x, nearest.y) * static_cast<float>(ray_per_axis);
        *whole.level.at(x, y) = *face.level.at(nearest.x, nearest.y);
        std::copy_n(face.normal_and_id.at(nearest.x, nearest.y), 4, whole.normal_and_id.at(x, y));
    }
}

} // namespace

Layers draw_panorama(const View& whole, const std::function<Layers(const View&)>& draw_face) {
    View view = whole;
    view.offset_px = {0, 0};
    view.pixel_angle_rad = std::numbers::pi / std::max(whole.width_px / 2.0, 1.0 * whole.height_px);
    view.width_px = view.height_px =
        static_cast<int>(std::ceil(2 / view.pixel_angle_rad)) + 2 * face_margin_px;

    Layers panorama{.color = Image(whole.width_px, whole.height_px, 4)};
    const std::array<glm::dmat3, 6> camera_from_face = camera_from_faces();
    for (int index = 0; index < 6; ++index) {
        view.tangent_from_camera = whole.tangent_from_camera * camera_from_face[index];
        const Layers face = draw_face(view);
        if (!face.depth_m.empty() && panorama.depth_m.empty()) {
            panorama.depth_m = panorama.level = Image(whole.width_px, whole.height_px, 1);
            panorama.normal_and_id = Image(whole.width_px, whole.height_px, 4);
        }
        parallel_for(whole.height_px, [&](int y) {
            for (int x = 0; x < whole.width_px; ++x) {
                const glm::dvec3 direction = panorama_direction(whole, x, y);
                if (face_towards(direction) == index) {
                    const glm::dvec3 ray = direction * camera_from_face[index];
                    const glm::dvec2 at_px =
                        glm::dvec2(ray.x, -ray.y) / (-ray.z * view.pixel_angle_rad) + view.width_px / 2.0;
                    copy_from_face(face, at_px, -1 / ray.z, panorama, x, y);
                }
            }
        });
    }
    return panorama;
}

} // namespace flyover
