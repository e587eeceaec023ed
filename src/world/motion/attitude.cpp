#include "world/motion/attitude.h"

namespace flyover {

glm::dquat orientation_of(const Attitude& attitude) {
    return glm::angleAxis(glm::radians(attitude.heading_deg), glm::dvec3(0, -1, 0)) *
           glm::angleAxis(glm::radians(attitude.pitch_deg), glm::dvec3(1, 0, 0)) *
           glm::angleAxis(glm::radians(attitude.roll_deg), glm::dvec3(0, 0, -1));
}

Attitude attitude_of(const glm::dquat& orientation) {
    const glm::dvec3 forward = forward_of(orientation);
    const glm::dvec3 right = orientation * glm::dvec3(1, 0, 0);
    const glm::dvec3 up = orientation * glm::dvec3(0, 1, 0);
    Attitude attitude = attitude_toward(forward);
    if (std::hypot(forward.x, forward.z) < 1e-6) {
        attitude.heading_deg = glm::degrees(std::atan2(right.z, right.x));
    } else {
        attitude.roll_deg = glm::degrees(std::atan2(-right.y, up.y));
    }
    // Rounding must not make north 359.999...
    attitude.heading_deg =
        attitude.heading_deg < -1e-9 ? attitude.heading_deg + 360 : std::abs(attitude.heading_deg);
    return attitude;
}

Attitude attitude_toward(const glm::dvec3& direction) {
    const double across = std::hypot(direction.x, direction.z);
    return {.heading_deg = across > 0 ? glm::degrees(std::atan2(direction.x, -direction.z)) : 0,
            .pitch_deg = glm::degrees(std::atan2(direction.y, across))};
}

glm::dquat turned_toward(const glm::dquat& orientation, const glm::dvec3& direction) {
    const double length = glm::length(direction);
    return length > 1e-9 ? glm::dquat(forward_of(orientation), direction / length) * orientation
                         : orientation;
}

double turn_between_deg(const glm::dquat& from, const glm::dquat& to) {
    const glm::dquat turn = glm::conjugate(from) * to;
    return glm::degrees(2 * std::atan2(std::hypot(turn.x, turn.y, turn.z), std::abs(turn.w)));
}

} // namespace flyover
