#pragma once

#include "scene/camera_settings.h"

#include <glm/gtc/quaternion.hpp>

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
    Projection projection = Projection::perspective;
};

/// What the subject's instruments would show. For a track these are the log's, not the film's.
struct Instruments {
    /// Through the air with physics, else over the ground. 0 for a track with no times.
    double speed_m_s = 0;
    /// From 0 to 1.
    double throttle = 0;
    /// Travelled since the start.
    double distance_m = 0;
    /// Since the start, stops included; `Course::log_start_unix_s` makes it a time of day.
    double elapsed_s = 0;
};

} // namespace flyover
