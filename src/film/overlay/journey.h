#pragma once

#include "scene/symbol.h"
#include "world/frame_state.h"

#include <vector>

namespace flyover {

class World;

/// What the overlays tell of: the subject, or the camera in a scene with none.
struct Traveller {
    Pose pose;
    Instruments instruments;
    /// The sum of its climbs so far.
    double gained_m = 0;
};

struct ProfilePoint {
    double distance_m = 0;
    double height_m = 0;
    /// Of the land or water below.
    double surface_m = 0;
};

struct ProfileMarker {
    double distance_m = 0;
    double height_m = 0;
    Symbol symbol = Symbol::dot;
};

struct Profile {
    /// A few hundred, evenly spaced in distance. Empty if nothing moves.
    std::vector<ProfilePoint> points;
    /// The stops, and then the waypoints that lie on the way.
    std::vector<ProfileMarker> markers;
};

/// The traveller's whole way through the film.
class Journey {
public:
    explicit Journey(const World& world);

    Traveller at(const FrameState& state) const;
    Profile profile() const;

private:
    struct Milestone {
        glm::dvec3 position_m;
        double time_s;
        double distance_m;
        double gained_m = 0;
    };

    void trace_camera();
    void sum_climbs();

    /// Between the two milestones whose `key` encloses `value`.
    Milestone between(double Milestone::*key, double value) const;

    const World& world_;
    std::vector<Milestone> milestones_;
};

} // namespace flyover
