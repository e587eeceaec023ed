#include "world/motion/keyed_flight.h"

#include "scene/flight_settings.h"
#include "world/land/ground.h"
#include "world/motion/attitude.h"
#include "world/motion/clearance.h"
#include "world/motion/course.h"
#include "world/motion/curve.h"
#include "world/motion/series.h"

namespace flyover {
namespace {

constexpr double rolling_reach_s = 0.6;

/// A key on the ground stands the aircraft on its wheels.
SpaceCurve flight_path(const FlightSettings& settings, const Ground& ground) {
    std::vector<Knot<glm::dvec3>> places;
    for (const PoseKey& key : settings.keys) {
        glm::dvec3 place_m = ground.resolve(*key.position);
        if (const double height_m = clearance_m(ground, place_m); height_m > -0.5) {
            place_m.y += std::max(settings.gear_height_m - height_m, 0.0);
        }
        places.push_back({key.when, place_m});
    }
    return SpaceCurve(places);
}

Curve<double> extra_roll_deg(const FlightSettings& settings) {
    std::vector<Knot<double>> rolls_deg;
    for (const PoseKey& key : settings.keys) {
        rolls_deg.push_back({key.when, key.roll_deg.value_or(0)});
    }
    return Curve<double>(rolls_deg);
}

/// Positions, speeds and unbanked orientations. Each orientation is the last one turned to the new direction,
/// which carries the aircraft through the vertical, where heading means nothing.
std::vector<FlightSample> follow_path(const SpaceCurve& path, const TimeGrid& grid, double first_s,
                                      double last_s) {
    glm::dvec3 first_direction(0);
    for (std::size_t i = 0; i < grid.count && glm::length(first_direction) < 1e-6; ++i) {
        first_direction = path.motion(grid.time_s(i)).rate;
    }
    glm::dquat orientation = orientation_of(attitude_toward(first_direction));
    std::vector<FlightSample> samples;
    double distance_m = 0;
    for (std::size_t i = 0; i < grid.count; ++i) {
        const double time_s = grid.time_s(i);
        const Kinematics<glm::dvec3> state = path.motion(time_s);
        const bool under_way = time_s >= first_s && time_s <= last_s + 1e-9;
        const glm::dvec3 velocity_m_s = under_way ? state.rate : glm::dvec3(0);
        const double speed_m_s = glm::length(velocity_m_s);
        orientation = glm::normalize(turned_toward(orientation, velocity_m_s));
        distance_m += samples.empty() ? 0 : glm::distance(samples.back().pose.position_m, state.value);
        const double effort =
            glm::dot(state.acceleration / gravity_m_s2 + glm::dvec3(0, 1, 0), forward_of(orientation));
        samples.push_back(
            {{state.value, orientation},
             velocity_m_s,
             {speed_m_s, std::clamp(speed_m_s / 80 + 3 * effort, 0.1, 1.0), distance_m, time_s}});
    }
    return samples;
}

} // namespace

double coordinated_bank_deg(const glm::dquat& unbanked, const glm::dvec3& acceleration_m_s2) {
    const glm::dvec3 felt = glm::conjugate(unbanked) * (acceleration_m_s2 + glm::dvec3(0, gravity_m_s2, 0));
    return glm::degrees(std::atan2(felt.x, felt.y));
}

Trajectory fly_keys(const FlightSettings& settings, const Ground& ground, double duration_s, Course& course) {
    const SpaceCurve path = flight_path(settings, ground);
    const double last_s = settings.keys.back().when.time_s;
    // The grid ends on the last key, so that the flight does not depend on how much of it is filmed.
    const TimeGrid grid = TimeGrid::spanning(last_s, 1.0 / 120, 200'000);
    std::vector<FlightSample> samples = follow_path(path, grid, settings.keys.front().when.time_s, last_s);

    std::vector<double> banks_deg;
    for (std::size_t i = 0; i < grid.count; ++i) {
        const Pose& pose = samples[i].pose;
        const double height_m = clearance_m(ground, pose.position_m);
        if (height_m < 0 && !course.crash && grid.time_s(i) <= duration_s) {
            course.crash = {grid.time_s(i), pose.position_m, "the aircraft hits the ground"};
        }
        // Wheels keep the wings level, and pushing over a crest is no reason to roll upside down.
        glm::dvec3 acceleration_m_s2 = path.motion(grid.time_s(i)).acceleration *
                                       glm::smoothstep(0.2, 5.0, std::abs(height_m - settings.gear_height_m));
        const glm::dvec3 up = pose.tangent_from_body * glm::dvec3(0, 1, 0);
        if (up.y > 0) {
            acceleration_m_s2.y = std::max(acceleration_m_s2.y, -0.7 * gravity_m_s2);
        }
        const double bank_deg = coordinated_bank_deg(pose.tangent_from_body, acceleration_m_s2);
        banks_deg.push_back(unwrapped_deg(bank_deg, banks_deg.empty() ? 0 : banks_deg.back()));
    }
    const Series<double> bank_deg = Series(grid.step_s, std::move(banks_deg)).smoothed(rolling_reach_s);
    const Curve<double> extra_deg = extra_roll_deg(settings);
    for (std::size_t i = 0; i < grid.count; ++i) {
        samples[i].pose.tangent_from_body *=
            orientation_of({.roll_deg = bank_deg.values()[i] + extra_deg(grid.time_s(i))});
    }
    return {grid.step_s, std::move(samples)};
}

} // namespace flyover
