#pragma once

#include <glm/vec3.hpp>

// The aerodynamics of a four-seat single: it stalls near 25 m/s, cruises at 50 and glides about 12 to 1.

namespace flyover {

inline constexpr double plane_stall_speed_m_s = 25;
inline constexpr double plane_stall_angle_deg = 15;

/// How the air meets the aircraft.
struct Airflow {
    /// The aircraft's velocity through the air, in its own frame.
    glm::dvec3 velocity_m_s{0};
    double height_m = 0;

    double speed_m_s() const;
    /// Positive with the nose above the path.
    double attack_deg() const;
    /// Positive when slipping to the right.
    double slip_deg() const;
};

/// From lift, drag, side force and thrust, in the aircraft's frame. `separation` runs from 0, with the flow
/// attached to the wing, to 1 in a full stall.
glm::dvec3 plane_acceleration_m_s2(const Airflow& air, double throttle, double separation);

/// The angle of attack at which lift equals weight, or the greatest that is safe.
double level_attack_deg(double speed_m_s, double height_m);

/// The throttle that matches the drag of a steady climb at this angle.
double steady_throttle(double speed_m_s, double height_m, double climb_deg);

} // namespace flyover
