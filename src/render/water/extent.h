#pragma once

#include "render/view.h"
#include "world/bounds.h"

namespace flyover {

/// The part of a view that a body of water may cover.
struct WaterExtent {
    /// From the top left corner.
    glm::ivec2 least_px{0};
    glm::ivec2 most_px{0};
    /// None of the water that shows is nearer.
    double nearest_m = 0;

    bool empty() const { return least_px.x >= most_px.x || least_px.y >= most_px.y; }
};

/// `crest_m` is how far the waves that are drawn may rise above the level.
WaterExtent sea_extent(const View& view, double level_m, double crest_m);
WaterExtent lake_extent(const View& view, double level_m, const Bounds& bounds);

} // namespace flyover
