#pragma once

#include "world/motion/attitude.h"
#include "world/sky/almanac.h"

#include <string>
#include <vector>

namespace flyover {

class World;

/// Where the camera or the subject is in one frame.
struct BodyReport {
    glm::dvec3 position_m{0};
    Attitude attitude;
    /// Above the ground or water.
    double clearance_m = 0;
};

/// The subject or a companion.
struct TravellerReport : BodyReport {
    double speed_m_s = 0;
    bool in_frame = false;
    /// Behind the ground, whether or not in the frame.
    bool hidden = false;

    bool in_sight() const { return in_frame && !hidden; }
};

struct FrameReport {
    int index = 0;
    double time_s = 0;
    BodyReport camera;
    double fov_deg = 0;
    /// From this frame to the next.
    double turn_rate_deg_s = 0;
    bool horizon_in_frame = false;
    /// 0 for `[camera]`, and from 1 for each `[[shot]]`.
    int shot = 0;
    std::optional<TravellerReport> subject;
    std::vector<TravellerReport> companions;
    Bearing sun;
    Bearing moon;
    double moon_illuminated = 0;

    bool subject_in_sight() const { return subject && subject->in_sight(); }
};

/// What can be known of a film without drawing it.
struct Inspection {
    /// Never empty.
    std::vector<FrameReport> frames;
    double least_clearance_m = 0;
    double fastest_turn_deg_s = 0;
    /// Shares of the frames.
    double subject_in_sight = 0;
    double horizon_in_frame = 0;
};

/// Throws as a render would if a file that only drawing needs is missing, or a model or sky map is bad.
void try_drawing_inputs(const World& world);

/// `frames` are ascending, and there is at least one.
Inspection inspect(const World& world, const std::vector<int>& frames);

/// Every frame of an ordinary film, and an even spread of a very long one.
std::vector<int> frames_to_inspect(const World& world);

} // namespace flyover
