#include "world/motion/course.h"

#include "core/error.h"
#include "scene/flight_settings.h"
#include "world/land/ground.h"
#include "world/motion/attitude.h"
#include "world/motion/trajectory.h"
#include "world/space/sphere.h"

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

Passing find_passing(const std::vector<RoutePoint>& route, const glm::dvec2& xz_m, double after_m) {
    // Two passes along one road differ by a receiver's error.
    constexpr double as_near_m = 30;
    std::vector<Passing> passings{
        {route.front().distance_m, glm::distance(xz(route.front().position_m), xz_m)}};
    for (std::size_t i = 1; i < route.size(); ++i) {
        const glm::dvec2 from_m = xz(route[i - 1].position_m);
        const glm::dvec2 run_m = xz(route[i].position_m) - from_m;
        const double share =
            std::clamp(glm::dot(xz_m - from_m, run_m) / std::max(glm::dot(run_m, run_m), 1e-12), 0.0, 1.0);
        passings.push_back({std::lerp(route[i - 1].distance_m, route[i].distance_m, share),
                            glm::distance(from_m + share * run_m, xz_m)});
    }
    const double reach_m = std::ranges::min(passings, {}, &Passing::aside_m).aside_m + as_near_m;
    const auto is_near = [&](const Passing& passing) { return passing.aside_m <= reach_m; };
    std::optional<Passing> first;
    for (auto begin = std::ranges::find_if(passings, is_near); begin != passings.end();) {
        const auto end = std::find_if_not(begin, passings.end(), is_near);
        const Passing nearest = *std::ranges::min_element(begin, end, {}, &Passing::aside_m);
        if (nearest.distance_m >= after_m) {
            return nearest;
        }
        first = first.value_or(nearest);
        begin = std::find_if(end, passings.end(), is_near);
    }
    return first.value_or(Passing{});
}

double distance_along_m(const std::vector<RoutePoint>& route, const TrackPlace& place, const Ground& ground,
                        double after_m) {
    const double length_m = route.back().distance_m;
    if (!place.at) {
        // A race's stated length is seldom quite that of its log.
        const double distance_m = place.distance_m.value_or(0);
        if (distance_m > 1.03 * length_m) {
            throw InputError("{}: {:.0f} m is past the end of the track, which is {:.0f} m long; give a "
                             "distance in metres along it",
                             place.origin, distance_m, length_m);
        }
        return std::min(distance_m, length_m);
    }
    const glm::dvec2 xz_m = place.at->geo ? world_from_geo(ground.origin(), *place.at->geo) : place.at->xz_m;
    const Passing passing = find_passing(route, xz_m, after_m);
    if (passing.aside_m > std::max(5000.0, length_m / 10)) {
        throw InputError(
            "{}: is {:.1f} km from the track; give a place on it, and check that lat and lon are not swapped",
            place.origin, passing.aside_m / 1000);
    }
    return passing.distance_m;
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
