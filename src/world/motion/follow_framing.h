#pragma once

#include "world/motion/attitude.h"
#include "world/motion/pose.h"

#include <vector>

namespace flyover {

/// Of the box around them, so that a straggler counts for as much as the bunch.
glm::dvec3 middle_of_places_m(const std::vector<glm::dvec3>& places_m);

/// A camera on a boom: what it looks at, from which direction and how far.
struct Framing {
    glm::dvec3 focus_m{0};
    Attitude boom;
    double distance_m = 0;

    Pose eye() const;
};

/// How a following camera puts things in its frame.
class Composer {
public:
    Composer(double fov_deg, double aspect);

    /// Puts the focus below the middle of the frame, and lower still where that keeps the skyline in it.
    Pose composed(const Framing& view, double lift_m, double skyline_deg) const;
    /// From the same side as `near`, and just far enough to hold all of the route.
    Framing holding(const std::vector<glm::dvec3>& route_m, const Framing& near) const;
    /// The same from higher up, with the route centred and as large as the overlays leave room for.
    Framing filled_by(const std::vector<glm::dvec3>& route_m, const Framing& near) const;

    /// Half of the frame's shorter side, at a distance of 1.
    double half_side() const { return std::min(half_frame_.x, half_frame_.y); }

private:
    double fov_deg_;
    /// Half of the frame's width and height, at a distance of 1.
    glm::dvec2 half_frame_;
};

} // namespace flyover
