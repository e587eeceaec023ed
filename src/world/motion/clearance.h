#pragma once

#include <glm/vec3.hpp>

namespace flyover {

class Ground;

/// The height of a point above the ground or water. The surface is read no more finely than the answer
/// needs, so a high or long path bakes few tiles: exactly near the ground, and to a few percent far above it.
double clearance_m(const Ground& ground, const glm::dvec3& position_m, double finest_m = 1);

/// How far `eye_m` must rise for the ground to leave `target_m` in sight; 0 or less if it already does.
/// `margin_m` is added to the answer.
double rise_to_see_m(const Ground& ground, const glm::dvec3& eye_m, const glm::dvec3& target_m, int samples,
                     double margin_m = 0);

} // namespace flyover
