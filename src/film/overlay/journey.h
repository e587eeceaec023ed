#pragma once

#include "world/frame_state.h"

#include <vector>

namespace flyover {

class World;

/// What the overlays tell of: the subject, or the camera in a scene with none.
struct Traveller {
    Pose pose;
    Instruments instruments;
};

struct ProfilePoint {
    double distance_m = 0;
    double height_m = 0;
    /// Of the land or water below.
    double surface_m = 0;
};

/// The traveller's whole way through the film.
class Journey {
public:
    explicit Journey(const World& world);

    Traveller at(const FrameState& state) const;
    /// A few hundred points, evenly spaced in distance. Empty if nothing moves.
    std::vector<ProfilePoint> profile() const;

private:
    struct Milestone {
        glm::dvec3 position_m;
        double time_s;
        double distance_m;
    };

    /// Between the two milestones whose `key` encloses `value`.
    Milestone between(double Milestone::*key, double value) const;

    const World& world_;
    std::vector<Milestone> milestones_;
};

} // namespace flyover
