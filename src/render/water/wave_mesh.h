#pragma once

#include "render/common/by_size.h"
#include "render/common/render_context.h"
#include "render/common/targets.h"
#include "render/common/view.h"
#include "shaders/water/uniforms.h"

namespace flyover {

/// The waves near the eye as real geometry: rings about the point below it, whose cells grow with distance.
/// It is drawn with no shading, into a texture that tells `water/surface.glsl` what each pixel sees.
class WaveMesh {
public:
    WaveMesh(const RenderContext& context, double sea_level_m, double significant_height_m);

    /// From 1, where waves stand many pixels high, to 0, where the still surface will do in their place.
    double strength(const View& view) const;
    WaveMeshUniforms draw(const View& view, const gl::Uniforms& surface, const gl::Defines& variant);

private:
    struct Rings {
        /// Ring `i` has the radius scale_m * sinh(i * step_rad).
        double scale_m;
        double step_rad;
        int sectors;
        double reach_m;
    };

    /// The size of the cell at a distance, over that distance.
    double cell_angle_rad(const View& view) const;
    Rings rings_for(const View& view) const;
    std::vector<glm::vec2> patches_seen(const View& view, const Rings& rings) const;

    const RenderContext& context_;
    double sea_level_m_;
    double significant_height_m_;
    gl::Geometry patch_;
    BySize<DepthTestedTarget> targets_;
};

} // namespace flyover
