#pragma once

#include "scene/camera_settings.h"

#include <glm/gtc/quaternion.hpp>

#include <optional>

namespace flyover {

/// Where something is and how it is turned. A body looks along its -Z, with +Y up and +X to its right.
struct Pose {
    /// In world coordinates.
    glm::dvec3 position_m{0};
    /// Into the tangent frame at `position_m`; the identity faces north, level.
    glm::dquat tangent_from_body{1, 0, 0, 0};
};

struct CameraState {
    Pose pose;
    double vertical_fov_deg = 45;
    Lens lens = Lens::perspective;
};

/// Where the camera and its subject are at one time.
struct FrameState {
    double time_s = 0;
    CameraState camera;
    /// The aircraft, or the head of a track.
    std::optional<Pose> subject;
};

} // namespace flyover
