#pragma once

#include "render/sky/sky_passes.h"

#include <memory>

namespace flyover {

/// The sea and the lakes.
class WaterPasses {
public:
    explicit WaterPasses(Studio& studio);
    ~WaterPasses();

    /// Once for each time, before any of its views.
    void prepare(const FrameState& state) { time_s_ = state.time_s; }
    /// Draws over the land and sky in `targets.surfaces`.
    void draw(const View& view, const Targets& targets);

private:
    class Painter;
    /// Null in a scene with no water.
    std::unique_ptr<Painter> painter_;
    double time_s_ = 0;
};

} // namespace flyover
