#pragma once

#include "world/motion/trajectory.h"

namespace flyover {

class Ground;
struct Course;
struct FlightSettings;

/// Flies through `[[flight.key]]`, pointing along the path and banked as a coordinated turn needs. A crash is
/// noted in `course`, and the flight goes on.
Trajectory fly_keys(const FlightSettings& settings, const Ground& ground, double duration_s, Course& course);

/// The roll that puts all the force felt on board along the aircraft's vertical: atan(v²/rg) in a level turn.
double coordinated_bank_deg(const glm::dquat& unbanked, const glm::dvec3& acceleration_m_s2);

} // namespace flyover
