#pragma once

#include "render/land/land_passes.h"
#include "render/mesh/mesh_passes.h"
#include "render/sky/sky_passes.h"
#include "render/water/water_passes.h"

namespace flyover {

/// Runs the passes in order: prepares a time once, then draws any number of views of it.
class ViewPainter {
public:
    ViewPainter(Studio& studio, bool with_aovs);

    void prepare(const FrameState& state);
    /// The result is valid until the next view of the same size.
    const Targets& draw(const View& view);
    void foresee(const View& view) { land_.foresee(view); }
    const SkyPasses& sky() const { return sky_; }

private:
    void draw_mirrored_land(const View& view, const View& mirrored, const Targets& targets, double lowest_m);
    Targets& targets_for(const View& view);

    Studio& studio_;
    bool with_aovs_;
    SkyPasses sky_;
    LandPasses land_;
    WaterPasses water_;
    MeshPasses meshes_;
    std::map<std::pair<int, int>, Targets> targets_by_size_;
};

} // namespace flyover
