#pragma once

#include "render/sky/sky_passes.h"

namespace flyover {

/// The sea and the lakes.
class WaterPasses {
public:
    explicit WaterPasses(Studio&) {}

    /// Once for each time, before any of its views.
    void prepare(const FrameState&) {}
    /// Draws over the land and sky in `targets.surfaces`.
    void draw(const View&, const Targets&) {}
};

} // namespace flyover
