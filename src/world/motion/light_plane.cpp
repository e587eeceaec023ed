#include "world/motion/light_plane.h"

#include "world/motion/trajectory.h"

#include <algorithm>

namespace flyover {
namespace {

constexpr double plane_mass_kg = 1000;
constexpr double wing_area_m2 = 16.2;
constexpr double lift_at_zero_attack = 0.3;
constexpr double lift_per_radian = 5;
constexpr double parasitic_drag = 0.03;
constexpr double induced_drag_per_lift2 = 0.055;
constexpr double side_force_per_radian = 0.6;
constexpr double static_thrust_n = 3200;
constexpr double propulsive_power_w = 115'000;

double relative_density(double height_m) {
    return std::exp(-height_m / 9500);
}

/// The force for a coefficient of 1.
double reference_force_n(double speed_m_s, double height_m) {
    return 0.5 * 1.225 * relative_density(height_m) * speed_m_s * speed_m_s * wing_area_m2;
}

double full_thrust_n(double speed_m_s, double height_m) {
    return relative_density(height_m) *
           std::min(static_thrust_n, propulsive_power_w / std::max(speed_m_s, 1.0));
}

double attached_lift(double attack_deg) {
    return lift_at_zero_attack + lift_per_radian * glm::radians(std::clamp(attack_deg, -plane_stall_angle_deg,
                                                                           plane_stall_angle_deg));
}

double attached_drag(double lift) {
    return parasitic_drag + induced_drag_per_lift2 * lift * lift;
}

} // namespace

double Airflow::speed_m_s() const {
    return glm::length(velocity_m_s);
}

double Airflow::attack_deg() const {
    return speed_m_s() > 0 ? glm::degrees(std::atan2(-velocity_m_s.y, -velocity_m_s.z)) : 0;
}

double Airflow::slip_deg() const {
    return glm::degrees(std::atan2(velocity_m_s.x, std::hypot(velocity_m_s.y, velocity_m_s.z)));
}

glm::dvec3 plane_acceleration_m_s2(const Airflow& air, double throttle, double separation) {
    const double speed_m_s = air.speed_m_s();
    const glm::dvec3 thrust_n(0, 0, -throttle * full_thrust_n(speed_m_s, air.height_m));
    if (speed_m_s < 1e-3) {
        return thrust_n / plane_mass_kg;
    }
    // A stalled wing acts as a flat plate.
    const double attack = glm::radians(air.attack_deg());
    const double attached = attached_lift(air.attack_deg());
    const double lift = glm::mix(attached, 1.3 * std::sin(2 * attack), separation);
    const double slip = air.velocity_m_s.x / speed_m_s;
    const double drag =
        attached_drag(attached) + separation * 1.5 * std::pow(std::sin(attack), 2) + 0.4 * slip * slip;

    // Lift and side force are square to the path, so only drag and thrust do work.
    const glm::dvec3 along = air.velocity_m_s / speed_m_s;
    const glm::dvec3 lifting = glm::cross(glm::dvec3(1, 0, 0), along);
    const glm::dvec3 coefficients =
        lift * lifting - drag * along - side_force_per_radian * slip * glm::cross(along, lifting);
    return (coefficients * reference_force_n(speed_m_s, air.height_m) + thrust_n) / plane_mass_kg;
}

double level_attack_deg(double speed_m_s, double height_m) {
    const double lift = plane_mass_kg * gravity_m_s2 / std::max(reference_force_n(speed_m_s, height_m), 1.0);
    return std::min(glm::degrees((lift - lift_at_zero_attack) / lift_per_radian), plane_stall_angle_deg - 3);
}

double steady_throttle(double speed_m_s, double height_m, double climb_deg) {
    const double drag_n = attached_drag(attached_lift(level_attack_deg(speed_m_s, height_m))) *
                          reference_force_n(speed_m_s, height_m);
    return (drag_n + plane_mass_kg * gravity_m_s2 * std::sin(glm::radians(climb_deg))) /
           full_thrust_n(speed_m_s, height_m);
}

} // namespace flyover
