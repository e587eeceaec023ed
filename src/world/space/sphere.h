#pragma once

#include "scene/position.h"
#include "shaders/common/constants.h"

#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec3.hpp>

// Three frames meet here, all with X east, Y up and Z south at the origin.
//   world:   X and Z are azimuthal equidistant coordinates, and Y is height above sea level.
//   planet:  Cartesian, about the sea-level point of the origin. Compositors get the camera in this frame.
//   tangent: Cartesian, upright at some place, with its axes carried there along the great circle from the
//            origin. Orientations are given in it, and drawing happens in the one at the eye.

namespace flyover {

glm::dvec3 planet_from_world(const glm::dvec3& world_m);
glm::dvec3 world_from_planet(const glm::dvec3& planet_m);

/// Turns directions in the tangent frame at `xz_m` into the planet frame.
glm::dmat3 planet_from_tangent(const glm::dvec2& xz_m);

/// Where `target_m` lies in the tangent frame at `eye_m`. Both are world positions.
glm::dvec3 tangent_offset_m(const glm::dvec3& eye_m, const glm::dvec3& target_m);

glm::dvec2 world_from_geo(const GeoPoint& origin, const GeoPoint& point);
GeoPoint geo_from_world(const GeoPoint& origin, const glm::dvec2& xz_m);

/// X and Z of the unit vector that lies this far clockwise from north.
inline glm::dvec2 heading_direction(double heading_deg) {
    return {std::sin(glm::radians(heading_deg)), -std::cos(glm::radians(heading_deg))};
}

inline glm::dvec2 xz(const glm::dvec3& position) {
    return {position.x, position.z};
}

} // namespace flyover
