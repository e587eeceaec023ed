#include "world/motion/trajectory.h"

#include <algorithm>

namespace flyover {

FlightSample Trajectory::at(double time_s) const {
    const double place = std::clamp(time_s / step_s_, 0.0, static_cast<double>(samples_.size() - 1));
    const auto index = static_cast<std::size_t>(place);
    const double u = place - static_cast<double>(index);
    const FlightSample& from = samples_[index];
    const FlightSample& to = samples_[std::min(index + 1, samples_.size() - 1)];
    const auto mixed = [&](double Instruments::*reading) {
        return glm::mix(from.instruments.*reading, to.instruments.*reading, u);
    };
    const glm::dvec3 chord_m = to.pose.position_m - from.pose.position_m;
    const glm::dvec3 bow_m =
        (from.velocity_m_s * step_s_ - chord_m) * (1 - u) - (to.velocity_m_s * step_s_ - chord_m) * u;
    return {.pose = {from.pose.position_m + u * (chord_m + (1 - u) * bow_m),
                     glm::normalize(glm::slerp(from.pose.tangent_from_body, to.pose.tangent_from_body, u))},
            .velocity_m_s = glm::mix(from.velocity_m_s, to.velocity_m_s, u),
            .instruments = {mixed(&Instruments::speed_m_s), mixed(&Instruments::throttle),
                            mixed(&Instruments::distance_m), mixed(&Instruments::elapsed_s)}};
}

} // namespace flyover
