#pragma once

#include "scene/scene.h"
#include "world/frame_state.h"
#include "world/land/ground.h"

namespace flyover {

/// A scene made ready to answer questions about any time, in any order and from any thread.
class World {
public:
    explicit World(Scene scene);
    ~World();

    const Scene& scene() const { return scene_; }
    const Ground& ground() const { return ground_; }

    /// The film's length: the scene's, else up to the last key, else 0 for a single frame.
    double duration_s() const;
    int frame_count() const;
    /// Defined for any time; before 0 and after the end, things hold still.
    FrameState at(double time_s) const;

private:
    Scene scene_;
    Ground ground_;
};

} // namespace flyover
