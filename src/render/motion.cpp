#include "render/motion.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "core/vector_math.h"
#include "world/models/instances.h"
#include "world/motion/planet_pose.h"
#include "world/world.h"

#include <glm/gtc/matrix_inverse.hpp>

#include <numbers>

namespace flyover {

namespace {

/// A point that passes behind the camera has no place in the picture. It goes this far the way that it left.
constexpr float most_motion_px = 1e5F;

/// Takes a ray, with the nearness of a point on it as W, to the ray through that point later.
using RayMotion = glm::dmat4x3;

/// For all that holds still, and then for each instance; from the camera's frame to its later one.
std::vector<RayMotion> ray_motions(const World& world, const FrameState& from, const FrameState& to) {
    const glm::dmat4 later_from_planet = glm::affineInverse(planet_from_body(to.camera.pose));
    std::vector<glm::dmat4> moves{glm::dmat4(1)};
    for (const Instance& instance : world.models().instances) {
        moves.push_back(planet_from_body(instance.pose(to.time_s, to.subject)) *
                        glm::affineInverse(planet_from_body(instance.pose(from.time_s, from.subject))));
    }
    std::vector<RayMotion> motions;
    for (const glm::dmat4& move : moves) {
        motions.emplace_back(later_from_planet * move * planet_from_body(from.camera.pose))[3] /=
            View::near_m;
    }
    return motions;
}

FLYOVER_VECTORISED void project_run(const glm::mat4x3& motion, int first_x, int end_x, int y, float scale,
                                    const float* nearness, float* motions_px) {
    const float down_px = static_cast<float>(y) + 0.5F;
    const glm::vec3 row = motion[1] * down_px + motion[2];
    const glm::vec3 across = motion[0];
    const glm::vec3 shift = motion[3];
    const auto bounded = [=](float px) {
        return vector_math::at_most(vector_math::at_least(px * scale, -most_motion_px), most_motion_px);
    };
#pragma omp simd
    for (int x = first_x; x < end_x; ++x) {
        const float across_px = static_cast<float>(x) + 0.5F;
        const float later_x = row.x + across.x * across_px + shift.x * nearness[x];
        const float later_y = row.y + across.y * across_px + shift.y * nearness[x];
        const float later_w = row.z + across.z * across_px + shift.z * nearness[x];
        const float per_w = 1 / vector_math::at_least(later_w, 1e-6F);
        float* motion_of_pixel = motions_px + std::ptrdiff_t{2} * x;
        motion_of_pixel[0] = bounded((later_x - across_px * later_w) * per_w);
        motion_of_pixel[1] = bounded((later_y - down_px * later_w) * per_w);
    }
}

glm::dvec2 panorama_motion_px(const RayMotion& motion, const glm::dvec2& size_px, const glm::dvec2& at_px,
                              float nearness) {
    const glm::dvec2 rad_per_px = std::numbers::pi * glm::dvec2(2, -1) / size_px;
    const glm::dvec2 angles = (at_px - size_px / 2.0) * rad_per_px;
    const double level = std::cos(angles.y);
    const glm::dvec3 ray = motion * glm::dvec4(level * std::sin(angles.x), std::sin(angles.y),
                                               -level * std::cos(angles.x), nearness);
    return glm::dvec2(std::remainder(std::atan2(ray.x, -ray.z) - angles.x, 2 * std::numbers::pi),
                      std::atan2(ray.y, std::hypot(ray.x, ray.z)) - angles.y) /
           rad_per_px;
}

glm::dmat3 camera_ray_from_pixel(const CameraState& camera, const Image& picture) {
    View view = camera_view(camera, picture.width, picture.height);
    view.tangent_from_camera = glm::dmat3(1);
    return view.ray_from_pixel();
}

} // namespace

View camera_view(const CameraState& camera, int width_px, int height_px) {
    return {.eye_m = camera.pose.position_m,
            .tangent_from_camera = glm::mat3_cast(camera.pose.tangent_from_body),
            .width_px = width_px,
            .height_px = height_px,
            .pixel_angle_rad = 2 * std::tan(glm::radians(camera.vertical_fov_deg) / 2) / height_px};
}

Image motion_px(const World& world, const FrameState& from, const FrameState& to, const Image& nearness,
                const Image& mesh_index, double scale) {
    const StageTimer timer("motion vectors");
    const std::vector<RayMotion> motions = ray_motions(world, from, to);
    const glm::dmat4 ray_from_pixel(camera_ray_from_pixel(from.camera, nearness));
    const glm::dmat3 pixel_from_ray = glm::inverse(camera_ray_from_pixel(to.camera, nearness));
    Image result(nearness.width, nearness.height, 2);
    parallel_for(result.height, [&](int y) {
        const float* indices = mesh_index.empty() ? nullptr : mesh_index.at(0, y);
        for (int x = 0, end_x = 0; x < result.width; x = end_x) {
            const float index = indices != nullptr ? indices[x] : 0;
            end_x = indices != nullptr ? x + 1 : result.width;
            while (end_x < result.width && indices[end_x] == index) {
                ++end_x;
            }
            const RayMotion& motion = motions.at(std::max(static_cast<int>(index), 0));
            if (from.camera.projection != Projection::equirect) {
                project_run(pixel_from_ray * motion * ray_from_pixel, x, end_x, y, static_cast<float>(scale),
                            nearness.at(0, y), result.at(0, y));
                continue;
            }
            for (; x < end_x; ++x) {
                const glm::vec2 moved_px = scale * panorama_motion_px(motion, {result.width, result.height},
                                                                      {x + 0.5, y + 0.5}, *nearness.at(x, y));
                result.at(x, y)[0] = moved_px.x;
                result.at(x, y)[1] = moved_px.y;
            }
        }
    });
    return result;
}

} // namespace flyover
