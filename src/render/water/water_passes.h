#pragma once

#include "render/sky/sky_passes.h"

#include <functional>
#include <memory>

namespace flyover {

/// Draws the land above `lowest_m` as `mirrored` sees it, and then makes ready to go on with `view`.
using DrawMirroredLand =
    std::function<void(const View& view, const View& mirrored, const Targets& targets, double lowest_m)>;

/// The sea and the lakes.
class WaterPasses {
public:
    WaterPasses(Studio& studio, DrawMirroredLand draw_land);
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
