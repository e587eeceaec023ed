#pragma once

#include "world/motion/trajectory.h"

namespace flyover {

class Ground;
struct Course;
struct Scene;
struct Track;

/// Fits a track to the film's duration, on the ground or above it, and notes in `course` what it learnt.
Trajectory fly_track(const Scene& scene, const Ground& ground, const Track& track, double duration_s,
                     Course& course);

} // namespace flyover
