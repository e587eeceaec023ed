#pragma once

#include "render/water/extent.h"
#include "render/water/water_passes.h"

namespace flyover {

/// Draws the land from the eye's mirror image under the water, for `water/land_mirror.glsl`.
class LandMirror {
public:
    LandMirror(Studio& studio, DrawMirroredLand draw_land)
        : studio_(studio), draw_land_(std::move(draw_land)) {}

    /// For the water in `box`, with a `strength` from 0 to 1. Says whether there is any reflection to show.
    bool draw(const View& view, const PixelBox& box, double level_m, double strength);

private:
    struct Picture {
        Picture(int width_px, int height_px);
        Targets targets;
        gl::Texture with_mipmaps;
    };

    Studio& studio_;
    DrawMirroredLand draw_land_;
    std::map<std::pair<int, int>, Picture> pictures_by_size_;
};

} // namespace flyover
