#pragma once

#include "world/motion/trajectory.h"

namespace flyover {

class Ground;
struct Course;
struct Scene;

/// Flies by `[[flight.control]]`, directly or with physics. A crash ends the flight, and is noted in `course`
/// with any stalls.
Trajectory fly_controls(const Scene& scene, const Ground& ground, double duration_s, Course& course);

} // namespace flyover
