#pragma once

#include <glm/gtc/quaternion.hpp>

namespace flyover {

/// Heading runs clockwise from north, positive pitch looks up and positive roll lowers the right side. They
/// apply in that order.
struct Attitude {
    double heading_deg = 0;
    double pitch_deg = 0;
    double roll_deg = 0;
};

glm::dquat orientation_of(const Attitude& attitude);

/// Heading is in [0, 360). Straight up or down, where heading and roll are one turn, it is all heading.
Attitude attitude_of(const glm::dquat& orientation);

/// Faces along a direction of any length, with no roll.
Attitude attitude_toward(const glm::dvec3& direction);

/// `orientation` turned the shortest way until it faces along `direction`.
glm::dquat turned_toward(const glm::dquat& orientation, const glm::dvec3& direction);

/// The angle of the one rotation that takes `from` to `to`.
double turn_between_deg(const glm::dquat& from, const glm::dquat& to);

inline glm::dvec3 forward_of(const glm::dquat& orientation) {
    return orientation * glm::dvec3(0, 0, -1);
}

/// `angle_deg` plus the whole turns that bring it nearest to `near_deg`.
inline double unwrapped_deg(double angle_deg, double near_deg) {
    return near_deg + std::remainder(angle_deg - near_deg, 360.0);
}

} // namespace flyover
