#include "world/motion/course.h"

#include "scene/flight_settings.h"
#include "world/land/ground.h"
#include "world/motion/attitude.h"
#include "world/motion/trajectory.h"

#include <algorithm>

namespace flyover {
namespace {

constexpr std::size_t most_route_points = 20'000;

double time_nearest(const Trajectory& flight, const glm::dvec3& place_m) {
    const auto& samples = flight.samples();
    const auto nearest = std::ranges::min_element(samples, {}, [&](const FlightSample& sample) {
        return glm::distance(sample.pose.position_m, place_m);
    });
    return static_cast<double>(nearest - samples.begin()) * flight.step_s();
}

/// The first time that the flight crosses the ring's plane inside it, in either direction.
std::optional<double> time_through(const Trajectory& flight, const Checkpoint& ring) {
    const auto& samples = flight.samples();
    const glm::dvec3 axis = forward_of(ring.pose.tangent_from_body);
    for (std::size_t i = 0; i + 1 < samples.size(); ++i) {
        const glm::dvec3 from_m = samples[i].pose.position_m - ring.pose.position_m;
        const glm::dvec3 to_m = samples[i + 1].pose.position_m - ring.pose.position_m;
        const double before_m = glm::dot(from_m, axis);
        const double after_m = glm::dot(to_m, axis);
        if (before_m * after_m <= 0 && before_m != after_m) {
            const double share = before_m / (before_m - after_m);
            if (glm::length(glm::mix(from_m, to_m, share)) <= ring.radius_m) {
                return (static_cast<double>(i) + share) * flight.step_s();
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<RoutePoint> trace_route(const Trajectory& flight) {
    const auto& samples = flight.samples();
    const std::size_t stride = samples.size() / most_route_points + 1;
    std::vector<RoutePoint> route;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const glm::dvec3& position_m = samples[i].pose.position_m;
        if ((i % stride == 0 || i + 1 == samples.size()) &&
            (route.empty() || glm::distance(route.back().position_m, position_m) > 0.01)) {
            route.push_back(
                {position_m, static_cast<double>(i) * flight.step_s(), samples[i].instruments.distance_m});
        }
    }
    return route;
}

std::vector<Checkpoint> place_checkpoints(const FlightSettings& settings, const Trajectory& flight,
                                          const Ground& ground) {
    std::vector<Checkpoint> rings;
    for (const CheckpointSettings& given : settings.checkpoints) {
        Checkpoint& ring = rings.emplace_back();
        ring.radius_m = given.radius_m;
        ring.pose.position_m =
            given.position ? ground.resolve(*given.position) : flight.at(*given.time_s).pose.position_m;
        const FlightSample nearest =
            flight.at(given.time_s ? *given.time_s : time_nearest(flight, ring.pose.position_m));
        ring.pose.tangent_from_body =
            orientation_of(given.heading_deg ? Attitude{.heading_deg = *given.heading_deg}
                                             : attitude_toward(nearest.velocity_m_s));
        ring.passed_s = time_through(flight, ring);
    }
    return rings;
}

} // namespace flyover
