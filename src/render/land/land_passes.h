#pragma once

#include "render/sky/sky_passes.h"

#include <optional>

namespace flyover {

/// The land, with its shadows and trees. In a scene with no land every call does nothing.
class LandPasses {
public:
    LandPasses(Studio& studio, bool with_aovs);
    ~LandPasses();

    /// Names a view that is likely to come next, so that its land can be found on another thread.
    void foresee(const View& view);
    /// Loads the view's tiles, and sets what `land/ground.glsl` reads.
    void prepare_view(const View& view, const KeyLight& light);
    /// Into `targets.surfaces` and `targets.land_depth_m`, which must be clear. A view mirrored in water
    /// leaves out the land below `lowest_m`.
    void draw(const View& view, const Targets& targets, std::optional<double> lowest_m = std::nullopt);
    /// `behind_clouds` says that this view's clouds have been drawn, and may veil the trees.
    void draw_trees(const View& view, const Targets& targets, bool behind_clouds);
    /// Smooths the skylines. Whatever lies behind them must be drawn.
    void smooth_edges(const View& view, const Targets& targets);
    /// Gives the trees within a distance their depth, normal and id. It leaves the colour alone.
    void solidify_trees(const Targets& targets, double within_m);

private:
    class Painter;
    std::unique_ptr<Painter> painter_;
};

} // namespace flyover
