#pragma once

#include "world/motion/attitude.h"
#include "world/motion/course.h"
#include "world/space/sphere.h"
#include "world/world.h"

namespace flyover::testing {

/// The world of a scene's text, which need not give its version.
inline World motion_world(const std::string& text, const std::vector<std::string>& overrides = {}) {
    return World(parse_scene("version = 1\n" + text, "scene.toml", overrides));
}

inline Attitude camera_attitude(const World& world, double time_s) {
    return attitude_of(world.at(time_s).camera.pose.tangent_from_body);
}

inline glm::dvec3 camera_m(const World& world, double time_s) {
    return world.at(time_s).camera.pose.position_m;
}

/// From -1 to 1 across the frame.
inline glm::dvec2 on_screen(const World& world, double time_s, const glm::dvec3& place_m) {
    const CameraState camera = world.at(time_s).camera;
    const OutputSettings& output = world.scene().output;
    const glm::dvec3 seen_m =
        glm::conjugate(camera.pose.tangent_from_body) * tangent_offset_m(camera.pose.position_m, place_m);
    return glm::dvec2(seen_m.x * output.height_px / output.width_px, seen_m.y) / std::max(-seen_m.z, 1e-9) /
           std::tan(glm::radians(camera.vertical_fov_deg) / 2);
}

inline Pose subject_pose(const World& world, double time_s) {
    return world.at(time_s)
        .subject.value(); // NOLINT(bugprone-unchecked-optional-access): throws, failing the test
}

inline glm::dvec3 subject_m(const World& world, double time_s) {
    return subject_pose(world, time_s).position_m;
}

inline Attitude subject_attitude(const World& world, double time_s) {
    return attitude_of(subject_pose(world, time_s).tangent_from_body);
}

inline glm::dvec3 subject_velocity_m_s(const World& world, double time_s) {
    return (subject_m(world, time_s + 0.005) - subject_m(world, time_s - 0.005)) / 0.01;
}

} // namespace flyover::testing
